"""Merging the clusters of a word's uses that mean the same.

Fine clusters part uses by topic and by construction as well as by meaning. A logistic model gives
the odds that two clusters are one sense, and the likeliest pair merges until none is likely.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from harld.core.dense import squared_distances, unit
from harld.core.uses import WORD
from harld.induce.uses.space import Space

_MEMBERS = 50
# A cluster's members are the words with the highest d * exp(6 * (e - 0.3 * w)). d compares their
# features with its own, e their vectors with its mean, and w with the whole word's mean: alone,
# e would go by spelling.
_VECTOR_WEIGHT, _SPELLING_WEIGHT = 6, 0.3
# Having any members in common says more than having many.
_OVERLAP_POWER = 0.4
# A smaller cluster is never a sense.
_FEWEST_USES, _LEAST_SHARE = 4, 0.03


class MergeWeights(NamedTuple):
    """The weight of each signal, in log odds. scripts/tune_merging.py fits them."""

    bias: float = -2.62
    distance: float = -1.28
    shared_members: float = 2.18
    shared_features: float = 5.33
    smallness: float = 8.93


@dataclass(frozen=True)
class Clusters:
    """The k fine clusters of one word. Each array has a row for each, and rows add up."""

    sizes: np.ndarray  # (k,)
    sums: np.ndarray  # (k, 2, d): of their uses' vectors
    features: np.ndarray  # (k, f): how often they have each of the word's features
    rarities: np.ndarray  # (f,): the information in each of those features
    overlaps: np.ndarray  # (k, c): the products of their features with those of similar words
    candidates: np.ndarray  # (c,): the ids of those words


class Step(NamedTuple):
    """A grouping of the fine clusters, on the way from all apart to all in one."""

    groups: np.ndarray  # (g, k): 1 where a group has a cluster
    signals: np.ndarray  # (g, g, s): of each pair of groups, in the order of `MergeWeights`
    log_odds: float  # that the pair which merges next is one sense; infinite if it has to merge


def merge_steps(clusters: Clusters, space: Space, weights: MergeWeights) -> Iterator[Step]:
    """Each grouping with more than one group."""
    comparison, groups = _Comparison(clusters, space), np.eye(len(clusters.sizes), dtype="f4")
    fewest = max(_FEWEST_USES, _LEAST_SHARE * clusters.sizes.sum())
    while len(groups) > 1:
        signals, sizes = comparison.signals(groups), groups @ clusters.sizes
        scores = signals @ np.array(weights)
        np.fill_diagonal(scores, -np.inf)
        must_merge = sizes.min() < fewest
        first = sizes.argmin() if must_merge else scores.max(axis=1).argmax()
        second = scores[first].argmax()
        yield Step(groups, signals, np.inf if must_merge else scores[first, second])
        groups = groups.copy()
        groups[first] += groups[second]
        groups = np.delete(groups, second, axis=0)


def merged(clusters: Clusters, space: Space, least_log_odds: float) -> np.ndarray:
    """The group of each cluster, once no pair has these odds of being one sense."""
    for step in merge_steps(clusters, space, MergeWeights()):
        if step.log_odds < least_log_odds:
            return np.asarray(step.groups.argmax(axis=0))
    return np.zeros(len(clusters.sizes), np.int64)


class _Comparison:
    """What the signals need of the fine clusters, worked out once for all their groupings."""

    def __init__(self, clusters: Clusters, space: Space) -> None:
        self._clusters, self._variance = clusters, space.variance
        words = clusters.sums[:, WORD]
        self._points = words @ space.metric
        centred = words - np.outer(clusters.sizes, space.origin[WORD])
        self._likeness = centred @ space.words[clusters.candidates].T  # (k, c), summed over uses
        self._spelling = self._likeness.sum(axis=0) / clusters.sizes.sum()

    def signals(self, groups: np.ndarray) -> np.ndarray:
        clusters = self._clusters
        sizes = groups @ clusters.sizes
        averaging = groups / sizes[:, None]
        distances = squared_distances(averaging @ self._points) / self._variance
        likeness = averaging @ self._likeness - _SPELLING_WEIGHT * self._spelling
        members = unit(_strongest(groups @ clusters.overlaps * np.exp(_VECTOR_WEIGHT * likeness)))
        features = unit(np.sqrt(groups @ clusters.features) * clusters.rarities)
        signals = [
            np.ones((len(groups), len(groups))),
            np.log(distances + 1e-5),
            (members @ members.T) ** _OVERLAP_POWER,
            features @ features.T,
            # The means of few uses lie apart by chance.
            np.minimum(sizes[:, None], sizes) ** -0.5,
        ]
        return np.stack(signals, axis=-1)


def _strongest(scores: np.ndarray) -> np.ndarray:
    if scores.shape[1] <= _MEMBERS:
        return scores
    return np.asarray(scores * (scores >= np.partition(scores, -_MEMBERS)[:, [-_MEMBERS]]))
