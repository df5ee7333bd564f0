"""How far two ways of grouping the same uses agree. Each gives a label for each use."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import comb
from scipy.stats.contingency import crosstab


def adjusted_rand(meanings: ArrayLike, senses: ArrayLike) -> float:
    """The adjusted Rand index: 1 for the same groups, and 0 for chance or for one sense in all."""
    counts = crosstab(meanings, senses).count
    both, first, second = (comb(n, 2).sum() for n in (counts, counts.sum(1), counts.sum(0)))
    expected = first * second / max(comb(counts.sum(), 2), 1)
    most = (first + second) / 2
    return float((both - expected) / (most - expected)) if most > expected else 1.0


def b_cubed(meanings: ArrayLike, senses: ArrayLike) -> float:
    """The F-score of a use's mean precision and recall, between its sense and its meaning."""
    counts = crosstab(meanings, senses).count
    precision = (counts**2 / counts.sum(axis=0)).sum() / counts.sum()
    recall = (counts**2 / counts.sum(axis=1)[:, np.newaxis]).sum() / counts.sum()
    return float(2 * precision * recall / (precision + recall))


def meanings_found(meanings: ArrayLike, senses: ArrayLike) -> list[bool]:
    """For each meaning, whether a sense has half of its uses, and mostly has no others."""
    counts = crosstab(meanings, senses).count
    is_match = (2 * counts >= counts.sum(axis=1, keepdims=True)) & (2 * counts > counts.sum(axis=0))
    return list(map(bool, is_match.any(axis=1)))
