"""From a list of terms to their taxonomy."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from harld.hierarchy.contrast import levels_of, untangle
from harld.hierarchy.graphs import graph_of
from harld.lexicon.induced import Resource
from harld.lexicon.model import Lexicon
from harld.taxonomies.hints import Hints, probabilities
from harld.taxonomies.terms import Terms

Edge = tuple[str, str]  # a term and its hypernym

# An edge that is less likely than this costs more precision than it adds recall.
_LEAST_CHANCE = 0.3


class Taxonomy(NamedTuple):
    root: str  # as the list spells it
    edges: list[Edge]
    unplaced: list[str]  # these have no edge, and nothing lies under them

    def attached(self) -> "Taxonomy":
        """The same with the unplaced terms under the root."""
        edges = sorted([*self.edges, *((term, self.root) for term in self.unplaced)])
        return Taxonomy(self.root, edges, [])


def induce(resource: Resource, wordnet: Lexicon, listed: Iterable[str], root: str) -> Taxonomy:
    terms = Terms(listed, root, wordnet)
    hints = Hints(resource, wordnet, terms)
    edges = hints.table.with_columns(weight=probabilities(hints.table, hints.weights))
    noisy = graph_of(edges["child"], edges["parent"], len(terms), edges["weight"])
    levels = levels_of(noisy, hints.reference.taxonomy, hints.reference.links())
    # Every term has an edge to the root, so with the root on top none is left out.
    levels[0] = np.inf
    parents = untangle(edges, levels)
    child, parent = pl.col("child"), pl.col("parent")
    kept = edges.filter(parent == pl.lit(parents).gather("child"))
    # The root is where a term ends up for want of hints, unless its spelling or WordNet says so.
    is_meant = (parent != 0) | (pl.col("head") > 0) | child.is_in(hints.reference.tops())
    is_sure = (pl.col("weight") >= _LEAST_CHANCE) & is_meant
    placed = _with_ancestors(kept.filter(is_sure)["child"].to_numpy(), parents)
    names = terms.names
    return Taxonomy(
        names[0],
        [(names[term], names[parents[term]]) for term in range(1, len(terms)) if placed[term]],
        [names[term] for term in range(1, len(terms)) if not placed[term]],
    )


def _with_ancestors(terms: np.ndarray, parents: np.ndarray) -> np.ndarray:
    """Whether each term is one of these or lies above one, and so must stay to hold the tree."""
    is_reached = np.zeros(len(parents), bool)
    while len(terms):
        is_reached[terms] = True
        terms = parents[terms[terms > 0]]
        terms = np.unique(terms[~is_reached[terms]])
    return is_reached
