"""ContrastMedium: pruning a noisy hypernym graph by the levels of a reference (section 7.1).

A level is the logarithm of an amount of medium, since amounts shrink by a factor at each step.
"""

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from harld.core.matrices import binary, row_numbers, to_table
from harld.hierarchy.graphs import ancestors, fan_out, graph_of

# A node keeps a little back, so that an only child lies below its parent.
_PASSED_ON = 0.9
_DEEPEST = 100
# An edge that the reference confirms may be this many times weaker than the others must be.
_CONFIRMATION = 5


def contrast_medium(
    noisy: csr_array, reference: csr_array, links: np.ndarray, least_weight: float = 0.0
) -> np.ndarray:
    """The one parent that each node keeps, or -1 for a root. There is never a cycle.

    `links` holds each node's place in the reference, or -1. An edge that has less than
    `least_weight` of the weight of its node's strongest may carry the medium, but is not kept.
    """
    levels = levels_of(noisy, reference, links)
    # A mean of general and specific parents would lift a leaf above the specific ones.
    levels[(links < 0) & (fan_out(noisy) == 0)] = -np.inf
    edges = to_table(noisy, "child", "parent", "weight").with_columns(
        confirmed=confirms(reference, links[row_numbers(noisy)], links[noisy.indices])
    )
    least = least_weight * pl.when("confirmed").then(1 / _CONFIRMATION).otherwise(1)
    weight = pl.col("weight")
    return stretch(edges.filter(weight >= least * weight.max().over("child")), levels)


def levels_of(noisy: csr_array, reference: csr_array, links: np.ndarray) -> np.ndarray:
    """The reference's levels, copied along the links and shaken through the noisy graph."""
    linked = np.flatnonzero(links >= 0)
    levels = np.full(len(links), np.nan)
    levels[linked] = inject(reference)[links[linked]]
    return shake(noisy, levels)


def inject(reference: csr_array) -> np.ndarray:
    """Pour 1 into each root, and let each node share what it gets equally among its children."""
    flow = binary(reference).astype(np.float64)
    share = _PASSED_ON / np.maximum(fan_out(reference), 1)
    total = wave = (np.diff(reference.indptr) == 0).astype(np.float64)
    for _ in range(_DEEPEST):
        wave = flow @ (wave * share)
        if not wave.any():
            break
        total = total + wave
    return np.log(np.where(total > 0, total, np.nan))


def shake(noisy: csr_array, levels: np.ndarray) -> np.ndarray:
    """Give the dry nodes (NaN) a level, by shaking the graph down, up and down.

    Each takes the weighted mean of what its wet neighbours imply: a parent holds as much as all
    its children. Linked nodes hold still.
    """
    children, parents, size = row_numbers(noisy), noisy.indices, len(levels)
    trust = noisy.data / np.bincount(children, noisy.data, size)[children]
    drop = np.log1p(np.bincount(parents, trust, size))
    down, up = (parents, children, -drop[parents]), (children, parents, drop[parents])
    is_free, levels = np.isnan(levels), levels.copy()
    totals, weights = np.zeros(size), np.zeros(size)
    for source, target, change in (down, up, down):
        is_unused = is_free[target]
        while (flows := is_unused & ~np.isnan(levels[source])).any():
            implied = levels[source[flows]] + change[flows]
            totals += np.bincount(target[flows], trust[flows] * implied, size)
            weights += np.bincount(target[flows], trust[flows], size)
            np.divide(totals, weights, out=levels, where=weights > 0)
            is_unused &= ~flows
    # Where no medium came, the nodes with more children are taken to be the higher.
    return np.where(np.isnan(levels), drop + np.nanmin(levels, initial=0), levels)


def stretch(edges: pl.DataFrame, levels: np.ndarray) -> np.ndarray:
    """Of each node's edges that lead upward, keep the nearest that the reference confirms.

    Failing that, keep the strongest, and of equals the nearest.
    """
    # A strict order of the nodes is what rules out cycles.
    height = pl.lit(pl.Series(levels).rank("ordinal"))
    rise = height.gather("parent").cast(pl.Int64) - height.gather("child")
    strength = pl.when("confirmed").then(np.inf).otherwise("weight")
    upward = edges.with_columns(rise=rise).filter(pl.col("rise") > 0)
    return _parents(upward.sort(-strength, "rise").unique("child", keep="first"), len(levels))


def untangle(edges: pl.DataFrame, levels: np.ndarray) -> np.ndarray:
    """Keep each node's strongest edge, unless it leads downward and closes a cycle.

    This is `stretch` for edges whose weights are surer than the levels are.
    """
    height = pl.lit(pl.Series(levels).rank("ordinal"))
    edges = edges.sort(-pl.col("weight"), "parent").with_row_index("edge")
    while True:
        kept = edges.unique("child", keep="first")
        graph = graph_of(kept["child"], kept["parent"], len(levels))
        cycle = pl.lit(pl.Series(connected_components(graph, connection="strong")[1]))
        faulty = kept.filter(
            cycle.gather("child") == cycle.gather("parent"),
            height.gather("parent") < height.gather("child"),
        )
        if faulty.is_empty():
            return _parents(kept, len(levels))
        edges = edges.join(faulty, on="edge", how="anti", maintain_order="left")


def _parents(kept: pl.DataFrame, size: int) -> np.ndarray:
    parents = np.full(size, -1)
    parents[kept["child"].to_numpy()] = kept["parent"].to_numpy()
    return parents


def confirms(reference: csr_array, below: np.ndarray, above: np.ndarray) -> np.ndarray:
    """For pairs of places in the reference, or -1: whether the second is over the first."""
    confirmed: np.ndarray = (below >= 0) & (above >= 0)
    if confirmed.any():
        nodes, rows = np.unique(below[confirmed], return_inverse=True)
        confirmed[confirmed] = ancestors(reference, nodes)[rows, above[confirmed]] > 0
    return confirmed
