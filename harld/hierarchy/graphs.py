"""Hypernym graphs as sparse matrices: the cell (child, parent) holds the edge's weight."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.core.matrices import binary, steps_from, to_matrix
from harld.lexicon.model import Lexicon


def graph_of(
    children: pl.Series, parents: pl.Series, size: int, weights: pl.Series | None = None
) -> csr_array:
    """Repeated edges add up, and loops are left out."""
    kept = children != parents
    values = None if weights is None else weights.filter(kept)
    return to_matrix(children.filter(kept), parents.filter(kept), values, (size, size))


def taxonomy_of(lexicon: Lexicon) -> csr_array:
    return graph_of(lexicon.parents["source"], lexicon.parents["target"], len(lexicon.synsets))


def ancestors(graph: csr_array, nodes: np.ndarray) -> csr_array:
    """For each of the nodes, how many steps up each of its ancestors is."""
    return steps_from(binary(graph[nodes]), graph)


def fan_out(graph: csr_array) -> np.ndarray:
    """Each node's number of children."""
    return np.bincount(graph.indices, minlength=graph.shape[1])
