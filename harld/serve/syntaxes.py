"""Writing graphs and query results."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

import pyoxigraph as ox

from harld.core.iris import VOCABULARIES, Iris
from harld.serve.messages import Reply
from harld.serve.negotiation import MEDIA_TYPES
from harld.sparql.xml import well_formed

_TYPE = ox.NamedNode(VOCABULARIES["rdf"] + "type")
_STRING = ox.NamedNode(VOCABULARIES["xsd"] + "string")


def parse_turtle(turtle: bytes) -> Iterable[ox.Quad]:
    """The triples of Turtle that harld wrote, and has validated."""
    return ox.parse(turtle, ox.RdfFormat.TURTLE, lenient=True)


def graph_reply(turtle: bytes, format: str, iris: Iris) -> Reply:
    if format == "ttl":
        return data_reply(turtle, format)
    if format == "jsonld":
        return data_reply(json_ld(parse_turtle(turtle), iris).encode(), format)
    syntax = ox.RdfFormat.from_extension(format)
    prefixes = iris.prefixes if format == "rdf" else None
    return data_reply(ox.serialize(parse_turtle(turtle), None, syntax, prefixes=prefixes), format)


def json_ld(quads: Iterable[Any], iris: Iris) -> str:
    """Compact JSON-LD. Oxigraph writes only the expanded form, and rdflib is too slow."""
    context: dict[str, str] = {}
    prefixes = {namespace: prefix for prefix, namespace in iris.prefixes.items()}

    @cache
    def short(iri: str) -> str:
        cut = max(iri.rfind("#"), iri.rfind("/")) + 1
        if prefix := prefixes.get(iri[:cut]):
            context[prefix] = iri[:cut]
        return f"{prefix}:{iri[cut:]}" if prefix else iri

    def spelt(term: Any) -> Any:
        if not isinstance(term, ox.Literal):
            return {"@id": _id_of(term)}
        if term.language:
            return {"@value": term.value, "@language": term.language}
        return (
            term.value
            if term.datatype == _STRING
            else {"@value": term.value, "@type": short(term.datatype.value)}
        )

    nodes: dict[str, dict[str, list[Any]]] = {}
    for quad in quads:
        node, predicate = nodes.setdefault(_id_of(quad.subject), {}), quad.predicate
        if predicate == _TYPE:
            node.setdefault("@type", []).append(short(_id_of(quad.object)))
        else:
            node.setdefault(short(predicate.value), []).append(spelt(quad.object))
    graph = [
        {"@id": subject}
        | {key: values if values[1:] else values[0] for key, values in node.items()}
        for subject, node in nodes.items()
    ]
    return json.dumps({"@context": context, "@graph": graph}, ensure_ascii=False)


def _id_of(node: ox.NamedNode | ox.BlankNode) -> str:
    return node.value if isinstance(node, ox.NamedNode) else str(node)


def data_reply(content: bytes | None, format: str) -> Reply:
    assert content is not None
    return Reply(well_formed(content) if format in ("rdf", "srx") else content, MEDIA_TYPES[format])
