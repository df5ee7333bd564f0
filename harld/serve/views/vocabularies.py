"""The ontology, the shapes and the VoID description. Their terms are hash IRIs, so no 303."""

from functools import lru_cache
from typing import Any

import pyoxigraph as ox

from harld.core.resources import ONTOLOGY, SHAPES, turtle_of
from harld.publish.description import METADATA, Dump
from harld.serve.documents import FORMATS, OFFERED, document_path, with_links
from harld.serve.messages import Reply, Request, Route
from harld.serve.negotiation import negotiate
from harld.serve.site import Site
from harld.serve.syntaxes import graph_reply, parse_turtle
from harld.serve.views.dumps import whole_dump

VOID = ".well-known/void"
_NAME = r"(?P<name>ontology|shapes|\.well-known/void)"
_HEADINGS = {"ontology": "Vocabulary", "shapes": "Shapes", VOID: "Metadata"}


def negotiated(site: Site, request: Request, name: str) -> Reply:
    format = negotiate(request, *OFFERED)
    reply = document(site, request, name, format)
    reply.headers["content-location"] = f"{document_path(site, name)}.{format}"
    return reply


def document(site: Site, request: Request, name: str, format: str) -> Reply:
    made = _document(site, name, format)
    return with_links(site, Reply(made.content, made.media_type), name, format)


@lru_cache(15)
def _document(site: Site, name: str, format: str) -> Reply:
    if name == VOID:
        metadata = Dump(
            site.release.dumps / METADATA, site.release.dump_checksums().get(METADATA, "")
        )
        turtle = whole_dump(site, metadata).read_bytes()
    else:
        turtle = site.iris.localize(turtle_of(ONTOLOGY if name == "ontology" else SHAPES)).encode()
    if format != "html":
        return graph_reply(turtle, format, site.iris)
    return site.page("graph.html", name=name, heading=_HEADINGS[name], nodes=_nodes(site, turtle))


def _nodes(site: Site, turtle: bytes) -> dict[str, dict[str, list[Any]]]:
    """Each named subject's properties, with blank nodes nested in place and lists unrolled."""
    properties: dict[Any, dict[str, list[Any]]] = {}
    for subject, predicate, value, _ in parse_turtle(turtle):
        properties.setdefault(subject, {}).setdefault(predicate.value, []).append(value)
    first, rest = site.iris.expand("rdf:first"), site.iris.expand("rdf:rest")

    def nested(node: Any) -> dict[str, list[Any]]:
        found = properties.get(node, {})
        return {key: [one for value in found[key] for one in unrolled(value)] for key in found}

    def unrolled(value: Any) -> list[Any]:
        if not isinstance(value, ox.BlankNode):
            return [value]
        found = properties.get(value, {})
        if first not in found:
            return [nested(value)]
        tail = found[rest][0]
        return unrolled(found[first][0]) + (unrolled(tail) if tail in properties else [])

    named = [node for node in properties if isinstance(node, ox.NamedNode)]
    named.sort(key=lambda node: not node.value.endswith(f"{VOID}#dataset"))
    return {node.value: nested(node) for node in named}


ROUTES = [Route(_NAME, negotiated), Route(rf"doc/{_NAME}\.{FORMATS}", document)]
