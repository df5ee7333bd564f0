"""Reducing a word's clusters to its distinct meanings.

A cluster's *support* is the part of the word's own features that it explains better than the
other clusters do or, without features, its part of the neighbours' weight. The *nearness* of two
clusters is the weight of the edges between them, as a cosine. A further meaning needs much
support, or to be far from the stronger ones.
"""

from typing import NamedTuple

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
_FEW_FEATURES = 8  # a cluster that explains only this many gets a quarter of the credit
_FEATURELESS_CREDIT = 0.5
_TINY = 1e-30


class _Clusters(NamedTuple):
    """One word's clusters. One that has been removed has size 0."""

    sizes: np.ndarray
    masses: np.ndarray  # the sum of the members' pulls
    edges: np.ndarray  # between each two clusters
    held: np.ndarray  # how much each has of each of the word's features


@numba.njit(nogil=True, cache=True)
def keep_distinct(
    thesaurus: Rows,
    vectors: Rows,
    features: int,
    words: np.ndarray,
    first_row: int,
    labels: np.ndarray,
    min_size: int,
    min_distinctness: float,
) -> np.ndarray:
    """Merge or drop (as -1) the `labels` of these words' rows. Returns each row's support."""
    starts, neighbours, scores = thesaurus
    supports = np.ones(len(labels))
    node_of = np.zeros(len(starts) - 1, np.uint16)
    slot_of = np.zeros(features, np.uint16)
    for word in words:
        start, stop = np.int64(starts[word]), np.int64(starts[word + 1])
        while stop > start and labels[stop - 1 - first_row] < 0:
            stop -= 1
        members, cluster_of = neighbours[start:stop], labels[start - first_row : stop - first_row]
        count = _renumber(cluster_of, min(min_size, _FEWEST_TO_MERGE))
        if count < 2:
            continue
        pulls, sizes, masses = np.zeros(len(members), np.float32), np.zeros(count), np.zeros(count)
        for node, cluster in enumerate(cluster_of):
            if cluster >= 0:
                pulls[node] = max((scores[start + node] / scores[start]) ** _PULL_POWER, _TINY)
                sizes[cluster] += 1
                masses[cluster] += pulls[node]
        edges = _edges_between(thesaurus, members, pulls, cluster_of, count, node_of)
        held = own_features(vectors, word, members, pulls, cluster_of, count, slot_of)
        own = vectors.values[vectors.starts[word] : vectors.starts[word + 1]]
        clusters = _Clusters(sizes, masses, edges, held)
        support = _reduce(clusters, cluster_of, own, min_size, min_distinctness)
        for node, cluster in enumerate(cluster_of):
            supports[start - first_row + node] = support[cluster]
    return supports


@numba.njit(nogil=True, cache=True)
def _renumber(labels: np.ndarray, fewest: int) -> int:
    """Number the clusters of at least `fewest` members from 0, and count them."""
    sizes, number = np.zeros(len(labels)), np.zeros(len(labels))
    for label in labels:
        sizes[label] += 1
    count = 0
    for node, label in enumerate(labels):
        if sizes[label] >= fewest and number[label] == 0:
            count += 1
            number[label] = count
        labels[node] = number[label] - 1
    return count


@numba.njit(nogil=True, cache=True)
def _edges_between(
    thesaurus: Rows,
    members: np.ndarray,
    pulls: np.ndarray,
    labels: np.ndarray,
    count: int,
    node_of: np.ndarray,
) -> np.ndarray:
    starts, neighbours, scores = thesaurus
    # Nodes count from 1 here: cell 0 takes the edges that leave the ego network.
    for node, member in enumerate(members):
        node_of[member] = node + 1
    one = np.zeros(len(members) + 1, np.float32)
    toward = np.zeros((count, len(one)), np.float32)
    for node, member in enumerate(members):
        if labels[node] >= 0:
            for i in range(starts[member], starts[member + 1]):
                one[node_of[neighbours[i]]] = scores[i]
            sums, pull = toward[labels[node]], pulls[node]
            for other in range(len(one)):
                sums[other] += one[other] * pull
                one[other] = 0
    edges = np.zeros((count, count))
    for node, member in enumerate(members):
        node_of[member] = 0
        for cluster in range(count if labels[node] >= 0 else 0):
            edges[cluster, labels[node]] += toward[cluster, node + 1] * pulls[node]
            edges[labels[node], cluster] += toward[cluster, node + 1] * pulls[node]
    return edges


@numba.njit(nogil=True, cache=True)
def _reduce(
    clusters: _Clusters, labels: np.ndarray, own: np.ndarray, min_size: int, threshold: float
) -> np.ndarray:
    """Remove one cluster at a time, until all are distinct. Returns their supports."""
    whole = _support(clusters, own)[0].sum() + _TINY
    while True:
        leaves, joins, nearness = _nearest_pair(clusters)
        if nearness < _SAME_MEANING:
            support, merit = _support(clusters, own)
            for cluster, size in enumerate(clusters.sizes):
                merit[cluster] *= (support[cluster] / whole) ** _SUPPORT_POWER * (size >= min_size)
            leaves, joins, nearness = _least_distinct(clusters, support, merit, threshold)
            if leaves < 0:
                for cluster in range(len(support)):
                    support[cluster] /= whole
                return support
        if nearness >= _RELATED_MEANING:
            _merge(clusters, leaves, joins)
        else:
            joins = -1
        clusters.sizes[leaves] = 0
        for node, label in enumerate(labels):
            labels[node] = joins if label == leaves else label


@numba.njit(nogil=True, cache=True)
def _merge(clusters: _Clusters, leaves: int, joins: int) -> None:
    sizes, masses, edges, held = clusters
    sizes[joins] += sizes[leaves]
    masses[joins] += masses[leaves]
    for cluster in range(len(sizes)):
        edges[joins, cluster] += edges[leaves, cluster]
    for cluster in range(len(sizes)):
        edges[cluster, joins] += edges[cluster, leaves]
    for feature in range(held.shape[1]):
        held[joins, feature] += held[leaves, feature]


@numba.njit(nogil=True, cache=True)
def _support(clusters: _Clusters, own: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cluster's support, not yet as a share, and how far to credit it."""
    sizes, masses, _, held = clusters
    support, credit = np.zeros(len(sizes)), np.zeros(len(sizes))
    for feature, weight in enumerate(own):
        most, winner = 0.0, -1
        for cluster, size in enumerate(sizes):
            if size and held[cluster, feature] > most * masses[cluster]:
                most, winner = held[cluster, feature] / masses[cluster], cluster
        if winner >= 0:
            support[winner] += weight * weight
            credit[winner] += 1
    for cluster, size in enumerate(sizes):
        if len(own):
            credit[cluster] = (credit[cluster] / (credit[cluster] + _FEW_FEATURES)) ** 2
        elif size:
            support[cluster], credit[cluster] = masses[cluster], _FEATURELESS_CREDIT
    return support, credit


@numba.njit(nogil=True, cache=True)
def _nearness(clusters: _Clusters, one: int, other: int) -> float:
    """-1 if either has been removed."""
    if clusters.sizes[one] == 0 or clusters.sizes[other] == 0:
        return -1.0
    edges = clusters.edges
    return float(edges[one, other] / np.sqrt(edges[one, one] * edges[other, other] + _TINY**2))


@numba.njit(nogil=True, cache=True)
def _nearest_pair(clusters: _Clusters) -> tuple[int, int, float]:
    found = -1, -1, 0.0
    for one in range(len(clusters.sizes)):
        for other in range(one):
            nearness = _nearness(clusters, one, other)
            if nearness > found[2]:
                found = one, other, nearness
    return found


@numba.njit(nogil=True, cache=True)
def _least_distinct(
    clusters: _Clusters, support: np.ndarray, merit: np.ndarray, threshold: float
) -> tuple[int, int, float]:
    """That cluster if it is below the threshold, the nearest stronger one, and their nearness."""
    found, least = (-1, -1, 0.0), threshold
    for one in range(len(support)):
        nearest, nearness = -1, -1.0
        for other in range(len(support)):
            is_stronger = (support[other], one) > (support[one], other)
            if is_stronger and _nearness(clusters, one, other) > nearness:
                nearest, nearness = other, _nearness(clusters, one, other)
        if nearest >= 0 and merit[one] / (nearness + _CHANCE_NEARNESS) < least:
            found, least = (one, nearest, nearness), merit[one] / (nearness + _CHANCE_NEARNESS)
    return found
