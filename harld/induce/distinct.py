"""Reducing a word's clusters to its distinct meanings.

A cluster's *support* is the part of the word's own features that it explains better than the
other clusters do or, without features, its part of the neighbours' weight. The *nearness* of two
clusters is the weight of the edges between them, as a cosine. A second meaning needs much
support, or to be far from the stronger ones.
"""

import numba
import numpy as np

from harld.induce.overlap import own_features
from harld.induce.rows import Rows

_PULL_POWER = 3  # a member counts by its similarity to the word, to this power
_FEWEST_TO_MERGE = 3
_SAME_MEANING = 0.25  # clusters this near are always merged
_RELATED_MEANING = 0.1  # a weak cluster this near a stronger one joins it; any other is dropped
_CHANCE_NEARNESS = 0.02
_SUPPORT_POWER = 1.5
# The credit of every cluster where there are no features.
_WEIGHT_CREDIT = 0.5
# A cluster that explains only this many features gets a quarter of the credit.
_FEW_FEATURES = 8.0


@numba.njit(nogil=True, cache=True)
def keep_distinct(
    thesaurus: Rows,
    vectors: Rows,
    features: int,
    labels: np.ndarray,
    first: int,
    stop: int,
    min_size: int,
    min_distinctness: float,
) -> np.ndarray:
    """Merge or drop (as -1) the `labels` of words `first` to `stop`. Returns each row's support."""
    starts, neighbours, scores = thesaurus
    supports = np.zeros(len(labels), np.float32)
    node_of = np.full(len(starts) - 1, -1, np.int16)
    slot_of = np.zeros(features, np.uint16)
    for word in range(first, stop):
        rows = slice(starts[word] - starts[first], starts[word + 1] - starts[first])
        cluster_of = labels[rows]
        clusters = _renumber(cluster_of, min(min_size, _FEWEST_TO_MERGE))
        if clusters == 0:
            continue
        members = neighbours[starts[word] : starts[word + 1]]
        pulls = (scores[starts[word] : starts[word + 1]] / scores[starts[word]]) ** _PULL_POWER
        edges = _edges_between(thesaurus, members, pulls, cluster_of, clusters, node_of)
        own = vectors.values[vectors.starts[word] : vectors.starts[word + 1]] ** 2
        held = np.zeros((clusters, 0), np.float32)
        if features:
            held = own_features(vectors, word, members, pulls, cluster_of, clusters, slot_of)
        support = _reduce(cluster_of, pulls, edges, held, own, min_size, min_distinctness)
        supports[rows] = support[cluster_of]
    return supports


@numba.njit(nogil=True, cache=True)
def _renumber(labels: np.ndarray, fewest: int) -> int:
    """Number the clusters of at least `fewest` members from 0, and count them."""
    sizes = np.bincount(labels + 1, minlength=1)
    number = np.full(len(sizes), -1)
    clusters = 0
    for node, label in enumerate(labels):
        if label >= 0 and sizes[label + 1] >= fewest and number[label + 1] < 0:
            number[label + 1], clusters = clusters, clusters + 1
        labels[node] = number[label + 1]
    return clusters


@numba.njit(nogil=True, cache=True)
def _edges_between(
    thesaurus: Rows,
    members: np.ndarray,
    pulls: np.ndarray,
    labels: np.ndarray,
    clusters: int,
    node_of: np.ndarray,
) -> np.ndarray:
    starts, neighbours, scores = thesaurus
    edges = np.zeros((clusters, clusters))
    nodes = np.flatnonzero(labels >= 0)
    for node in nodes:
        node_of[members[node]] = node
    # The last cell takes the edges that leave the clusters.
    toward = np.zeros(len(members) + 1, np.float32)
    for node in nodes:
        toward[:] = 0
        for i in range(starts[members[node]], starts[members[node] + 1]):
            toward[node_of[neighbours[i]]] = scores[i]
        for other in nodes:
            edges[labels[node], labels[other]] += toward[other] * pulls[node] * pulls[other]
    for node in nodes:
        node_of[members[node]] = -1
    return edges + edges.T


@numba.njit(nogil=True, cache=True)
def _reduce(
    labels: np.ndarray,
    pulls: np.ndarray,
    edges: np.ndarray,
    held: np.ndarray,
    own: np.ndarray,
    min_size: int,
    min_distinctness: float,
) -> np.ndarray:
    """Remove one cluster at a time, until all are distinct. Returns their supports."""
    clusters = len(edges)
    sizes = np.bincount(labels + 1)[1:]
    masses = np.bincount(labels + 1, pulls)[1:] + 1e-30
    whole = own[held.sum(axis=0) > 0].sum() + 1e-30 if len(own) else masses.sum()
    while True:
        support, credit = _support(sizes, masses, held, own)
        support /= whole
        leaves, joins, nearness = _nearest_pair(edges, sizes)
        if nearness < _SAME_MEANING:
            merit = credit * support**_SUPPORT_POWER * (sizes >= min_size)
            leaves, joins, nearness = _least_distinct(edges, sizes, support, merit)
            if leaves < 0 or merit[leaves] / (nearness + _CHANCE_NEARNESS) >= min_distinctness:
                break
        if nearness >= _RELATED_MEANING:
            for cluster in range(clusters):
                edges[joins, cluster] += edges[leaves, cluster]
            for cluster in range(clusters):
                edges[cluster, joins] += edges[cluster, leaves]
            for feature in range(len(own)):
                held[joins, feature] += held[leaves, feature]
            masses[joins] += masses[leaves]
            sizes[joins] += sizes[leaves]
        else:
            joins = -1
        labels[labels == leaves] = joins
        sizes[leaves] = 0
    return support


@numba.njit(nogil=True, cache=True)
def _support(
    sizes: np.ndarray, masses: np.ndarray, held: np.ndarray, own: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each cluster's support, not yet as a share, and how far to believe it."""
    if len(own) == 0:
        return masses * (sizes > 0), np.full(len(sizes), _WEIGHT_CREDIT)
    most, winner = np.zeros(len(own)), np.full(len(own), -1)
    for cluster in np.flatnonzero(sizes):
        for feature in range(len(own)):
            mean = held[cluster, feature] / masses[cluster]
            if mean > most[feature]:
                most[feature], winner[feature] = mean, cluster
    support, won = np.zeros(len(sizes)), np.zeros(len(sizes))
    for feature in np.flatnonzero(winner >= 0):
        support[winner[feature]] += own[feature]
        won[winner[feature]] += 1
    return support, (won / (won + _FEW_FEATURES)) ** 2


@numba.njit(nogil=True, cache=True)
def _nearness(edges: np.ndarray, one: int, other: int) -> float:
    return float(edges[one, other] / np.sqrt(edges[one, one] * edges[other, other] + 1e-300))


@numba.njit(nogil=True, cache=True)
def _nearest_pair(edges: np.ndarray, sizes: np.ndarray) -> tuple[int, int, float]:
    found = -1, -1, 0.0
    for one in np.flatnonzero(sizes):
        for other in np.flatnonzero(sizes[:one]):
            if _nearness(edges, one, other) > found[2]:
                found = one, other, _nearness(edges, one, other)
    return found


@numba.njit(nogil=True, cache=True)
def _least_distinct(
    edges: np.ndarray, sizes: np.ndarray, support: np.ndarray, merit: np.ndarray
) -> tuple[int, int, float]:
    """That cluster, the nearest stronger one, and their nearness. The strongest is exempt."""
    found, least = (-1, -1, 0.0), np.inf
    for one in np.flatnonzero(sizes):
        nearest, nearness = -1, -1.0
        for other in np.flatnonzero(sizes):
            is_stronger = (support[other], one) > (support[one], other)
            if is_stronger and _nearness(edges, one, other) > nearness:
                nearest, nearness = other, _nearness(edges, one, other)
        if nearest >= 0 and merit[one] / (nearness + _CHANCE_NEARNESS) < least:
            found, least = (one, nearest, nearness), merit[one] / (nearness + _CHANCE_NEARNESS)
    return found
