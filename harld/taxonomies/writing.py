"""A taxonomy as SKOS, and as a tree to look at."""

from collections.abc import Iterator, Sequence

import pyoxigraph as ox

from harld.core.iris import VOCABULARIES
from harld.core.names import slug
from harld.taxonomies.induce import Edge, Taxonomy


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


def skos(taxonomy: Taxonomy, base: str, language: str) -> bytes:
    """Turtle. The scheme is `<base>taxonomy/<root>`, and its concepts are fragments of that.

    An unplaced term is a concept with nothing above it.
    """
    root, edges, unplaced = taxonomy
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
        ox.Triple(concept(root), named("topConceptOf"), scheme),
    ]
    for term in (root, *(term for term, _ in edges), *unplaced):
        triples += [
            ox.Triple(concept(term), is_a, named("Concept")),
            ox.Triple(concept(term), named("prefLabel"), ox.Literal(term, language=language)),
            ox.Triple(concept(term), named("inScheme"), scheme),
        ]
    triples += [ox.Triple(concept(a), named("broader"), concept(b)) for a, b in edges]
    return ox.serialize(triples, format=ox.RdfFormat.TURTLE, prefixes=prefixes) or b""
