"""The IRIs that harld mints, and the vocabularies that it uses."""

from dataclasses import dataclass

from harld.core.names import entry_path, sense_path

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
        return self.base + entry_path(lemma, pos)

    def sense(self, lemma: str, pos: str, cid: int) -> str:
        return self.base + sense_path(lemma, pos, cid)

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
