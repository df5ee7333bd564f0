"""Writing annotations as JSON Lines and as NIF."""

import json
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import BinaryIO

import pyoxigraph as ox

from harld.core.iris import VOCABULARIES
from harld.disambiguation.disambiguator import Annotation

_PREFIXES = {
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    "itsrdf": "http://www.w3.org/2005/11/its/rdf#",
    **{name: VOCABULARIES[name] for name in ("rdf", "rdfs", "xsd")},
}


def json_line(annotation: Annotation, **more: str) -> bytes:
    return json.dumps(more | vars(annotation), ensure_ascii=False).encode() + b"\n"


def write_nif(text: str, annotations: Iterable[Annotation], stream: BinaryIO) -> None:
    """NIF 2.0 in Turtle. The text is named by its checksum, so that two texts' graphs can merge."""
    ox.serialize(_triples(text, annotations), stream, ox.RdfFormat.TURTLE, prefixes=_PREFIXES)


def _triples(text: str, annotations: Iterable[Annotation]) -> Iterator[ox.Triple]:
    name = f"urn:sha256:{sha256(text.encode()).hexdigest()}"

    def about(start: int, end: int, *facts: tuple[str, ox.NamedNode | ox.Literal]) -> Iterator:
        offsets = (
            (predicate, ox.Literal(str(offset), datatype=_term("xsd:nonNegativeInteger")))
            for predicate, offset in (("nif:beginIndex", start), ("nif:endIndex", end))
        )
        for predicate, value in (("rdf:type", _term("nif:RFC5147String")), *facts, *offsets):
            yield ox.Triple(ox.NamedNode(f"{name}#char={start},{end}"), _term(predicate), value)

    yield from about(
        0, len(text), ("rdf:type", _term("nif:Context")), ("nif:isString", ox.Literal(text))
    )
    for word in annotations:
        meanings = [
            ("itsrdf:taIdentRef", word.sense or word.synset_uri),
            ("itsrdf:taClassRef", word.sense and (word.synset_uri or word.type)),
        ]
        yield from about(
            word.start,
            word.end,
            ("rdf:type", _term("nif:Phrase" if len(word.text.split()) > 1 else "nif:Word")),
            ("nif:referenceContext", ox.NamedNode(f"{name}#char=0,{len(text)}")),
            ("nif:anchorOf", ox.Literal(word.text)),
            ("nif:lemma", ox.Literal(word.lemma)),
            *((predicate, ox.NamedNode(iri)) for predicate, iri in meanings if iri),
            ("itsrdf:taConfidence", ox.Literal(word.confidence)),
            *(("rdfs:comment", ox.Literal(f"clue: {clue}")) for clue in word.clues),
        )


def _term(name: str) -> ox.NamedNode:
    prefix, _, local = name.partition(":")
    return ox.NamedNode(_PREFIXES[prefix] + local)
