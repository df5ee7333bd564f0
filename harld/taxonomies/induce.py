"""From a list of terms to their taxonomy."""

from collections.abc import Iterable

import numpy as np

from harld.hierarchy.contrast import levels_of, untangle
from harld.hierarchy.graphs import graph_of
from harld.lexicon.induced import Resource
from harld.lexicon.model import Lexicon
from harld.taxonomies.hints import WEIGHTS, Hints, probabilities
from harld.taxonomies.terms import Terms

Edge = tuple[str, str]  # a term and its hypernym


def induce(resource: Resource, wordnet: Lexicon, listed: Iterable[str], root: str) -> list[Edge]:
    terms = Terms(listed, root, wordnet)
    hints = Hints(resource, wordnet, terms)
    edges = hints.table.select("child", "parent").with_columns(
        weight=probabilities(hints.table, WEIGHTS.values())
    )
    noisy = graph_of(edges["child"], edges["parent"], len(terms), edges["weight"])
    levels = levels_of(noisy, hints.reference.taxonomy, hints.reference.links())
    # Every term has an edge to the root, so with the root on top none is left out.
    levels[0] = np.inf
    parents = untangle(edges, levels)
    return [(terms.names[term], terms.names[parents[term]]) for term in range(1, len(terms))]
