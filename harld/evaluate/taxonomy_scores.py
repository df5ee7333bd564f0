"""Comparing a taxonomy with a gold one: by edges, and by Cumulative Fowlkes & Mallows."""

import math
from collections import Counter
from collections.abc import Iterable

from harld.core.errors import HarldError
from harld.evaluate.figures import Figure

Edge = tuple[str, str]  # a term and its hypernym

_MOST_STEPS = 5_000_000


def score(
    test: str, system: str, edges: Iterable[Edge], gold: Iterable[Edge], root: str
) -> list[Figure]:
    """Letter case is ignored, and a repeated edge counts once."""
    ours, theirs = ({(a.lower(), b.lower()) for a, b in given} for given in (edges, gold))
    shared = len(ours & theirs)
    values = {
        "edge precision": shared / max(len(ours), 1),
        "edge recall": shared / max(len(theirs), 1),
        "edge F1": 2 * shared / max(len(ours) + len(theirs), 1),
        "CF&M": fowlkes_mallows(ours, theirs, root.lower()),
    }
    return [Figure(test, measure, system, value) for measure, value in values.items()]


def fowlkes_mallows(edges: Iterable[Edge], gold: Iterable[Edge], root: str) -> float:
    """How alike the two group their leaves at each depth, the upper depths weighing more."""
    gold_paths = _paths(gold, root)
    leaves, depth = {path[-1] for path in gold_paths}, max(map(len, gold_paths)) - 1
    paths, total = _paths(edges, root), 0.0
    for level in range(depth):
        ours, theirs = _clusters(paths, level, leaves), _clusters(gold_paths, level, set())
        both = {
            leaf: {(a, b) for a in ours[leaf] for b in theirs[leaf]}
            for leaf in ours.keys() & theirs.keys()
        }
        total += _pairs(both) / math.sqrt(_pairs(ours) * _pairs(theirs) or 1) / (level + 1)
    return total / sum(1 / (level + 1) for level in range(depth)) if depth else 0.0


def _paths(edges: Iterable[Edge], root: str) -> list[tuple[str, ...]]:
    """The simple paths from the root to a leaf."""
    children: dict[str, set[str]] = {}
    for term, hypernym in edges:
        children.setdefault(hypernym, set()).add(term)
    paths: list[tuple[str, ...]] = []
    waiting: list[tuple[str, ...]] = [(root,)]
    steps = 0
    while waiting:
        path = waiting.pop()
        if (steps := steps + len(path)) > _MOST_STEPS:
            raise HarldError("The taxonomy has too many paths to compare. Remove its cycles.")
        if path[-1] not in children:
            paths.append(path)
        waiting += [(*path, child) for child in children.get(path[-1], ()) if child not in path]
    return paths or [(root,)]


def _clusters(paths: list[tuple[str, ...]], level: int, also: set[str]) -> dict[str, set[str]]:
    """For each leaf, and each inner node among `also`, the nodes of that level above it."""
    clusters: dict[str, set[str]] = {}
    for path in paths:
        if len(path) > level:
            for member in (path[-1], *also.intersection(path[level + 1 :])):
                clusters.setdefault(member, set()).add(path[level])
    return clusters


def _pairs(clusters: dict[str, set]) -> int:
    """How many pairs share a cluster. Members of the same clusters are counted together."""
    groups = Counter(map(frozenset, clusters.values()))
    holders: dict[object, list[frozenset]] = {}
    for group in groups:
        for cluster in group:
            holders.setdefault(cluster, []).append(group)
    ordered = sum(
        size * (sum(groups[g] for g in {g for cluster in group for g in holders[cluster]}) - 1)
        for group, size in groups.items()
    )
    return ordered // 2
