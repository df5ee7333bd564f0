"""A taxonomy as SKOS, and as a tree to look at."""

from collections.abc import Iterator, Sequence

import pyoxigraph as ox

from harld.core.iris import VOCABULARIES
from harld.core.names import slug
from harld.taxonomies.induce import Edge


def tree(edges: Sequence[Edge], root: str) -> Iterator[str]:
    children: dict[str, list[str]] = {}
    for term, hypernym in edges:
        children.setdefault(hypernym, []).append(term)
    waiting = [(root, "", "")]
    while waiting:
        term, branch, indent = waiting.pop()
        yield branch + term
        for place, child in enumerate(reversed(children.get(term, []))):
            fork, stem = ("├── ", "│   ") if place else ("└── ", "    ")
            waiting.append((child, indent + fork, indent + stem))


def skos(edges: Sequence[Edge], root: str, base: str, language: str) -> bytes:
    """Turtle. The scheme is `<base>taxonomy/<root>`, and its concepts are fragments of that."""
    scheme = ox.NamedNode(f"{base}taxonomy/{slug(root)}")
    prefixes = {"skos": VOCABULARIES["skos"]}
    is_a = ox.NamedNode(VOCABULARIES["rdf"] + "type")

    def concept(term: str) -> ox.NamedNode:
        return ox.NamedNode(f"{scheme.value}#{slug(term)}")

    def named(name: str) -> ox.NamedNode:
        return ox.NamedNode(prefixes["skos"] + name)

    triples = [
        ox.Triple(scheme, is_a, named("ConceptScheme")),
        ox.Triple(scheme, named("hasTopConcept"), concept(root)),
    ]
    for term, hypernym in [(root, None), *edges]:
        place = ("broader", concept(hypernym)) if hypernym else ("topConceptOf", scheme)
        triples += [
            ox.Triple(concept(term), is_a, named("Concept")),
            ox.Triple(concept(term), named("prefLabel"), ox.Literal(term, language=language)),
            ox.Triple(concept(term), named("inScheme"), scheme),
            ox.Triple(concept(term), named(place[0]), place[1]),
        ]
    return ox.serialize(triples, format=ox.RdfFormat.TURTLE, prefixes=prefixes) or b""
