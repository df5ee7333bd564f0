"""The IRIs that harld mints, and the vocabularies that it uses."""

import re
import unicodedata
from dataclasses import dataclass

SUFFIX_OF_TAG = {"NN": "n", "NP": "pn", "VB": "v", "JJ": "a", "RB": "r", "": "x"}

VOCABULARIES = {
    "bn-lemon": "http://babelnet.org/model/babelnet#",
    "dcat": "http://www.w3.org/ns/dcat#",
    "dcmitype": "http://purl.org/dc/dcmitype/",
    "dct": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "frac": "http://www.w3.org/ns/lemon/frac#",
    "ili": "http://ili.globalwordnet.org/ili/",
    "lexinfo": "http://www.lexinfo.net/ontology/3.0/lexinfo#",
    "lime": "http://www.w3.org/ns/lemon/lime#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "pwn30": "http://wordnet-rdf.princeton.edu/wn30/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "sh": "http://www.w3.org/ns/shacl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "vartrans": "http://www.w3.org/ns/lemon/vartrans#",
    "void": "http://rdfs.org/ns/void#",
    "wn": "https://globalwordnet.github.io/schemas/wn#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

_ESCAPES = re.compile(r"(?:~[0-9A-F]{2})+")


def slug(lemma: str) -> str:
    """A lemma as a path segment without `%`, which proxies and servers would decode.

    >>> slug("New York"), slug("AC/DC"), slug("naïve")
    ('New_York', 'AC~2FDC', 'naïve')
    """
    if lemma.isalpha() and lemma.isascii():
        return lemma
    return "".join(map(_spell, unicodedata.normalize("NFC", lemma)))


def _spell(character: str) -> str:
    category = unicodedata.category(character)
    # Plane 14 has marks, but no IRI may hold it.
    if (category[0] in "LM" or category == "Nd" or character == "-") and character < "\U000e0000":
        return character
    return "_" if character == " " else "".join(f"~{byte:02X}" for byte in character.encode())


def lemma_of(segment: str) -> str:
    """The inverse of `slug`."""
    return _ESCAPES.sub(
        lambda m: bytes.fromhex(m[0].replace("~", "")).decode(errors="replace"),
        segment.replace("_", " "),
    )


def word_name(lemma: str, pos: str) -> str:
    """What follows `entry/`; a sense adds `-` and its number."""
    return f"{slug(lemma)}-{SUFFIX_OF_TAG[pos]}"


@dataclass(frozen=True)
class Iris:
    """One site's names."""

    base: str
    namespace: str

    @classmethod
    def of(cls, base: str, namespace: str | None = None) -> "Iris":
        return cls(base, namespace or f"{base}ontology#")

    @property
    def prefixes(self) -> dict[str, str]:
        return {**VOCABULARIES, "har": self.namespace}

    def expand(self, name: str) -> str:
        """The IRI of a prefixed name such as `har:related`."""
        prefix, _, local = name.partition(":")
        return self.prefixes[prefix] + local

    def entry(self, lemma: str, pos: str) -> str:
        return f"{self.base}entry/{word_name(lemma, pos)}"

    def sense(self, lemma: str, pos: str, cid: int) -> str:
        return f"{self.base}sense/{word_name(lemma, pos)}-{cid}"

    def localize(self, document: str) -> str:
        """A shipped ontology, shapes or query file, with this site's absolute IRIs."""
        absolute = {
            "<ontology#>": self.namespace,
            "<ontology>": self.namespace.removesuffix("#"),
            "<shapes#>": f"{self.base}shapes#",
            "<shapes>": f"{self.base}shapes",
        }
        for relative, iri in absolute.items():
            document = document.replace(relative, f"<{iri}>")
        return document
