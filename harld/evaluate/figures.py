"""A measured figure, with its 95% interval."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

_CONFIDENCE = 0.95


@dataclass(frozen=True)
class Figure:
    """What `system` scored on a `measure` of a `test`, over `n` cases. No cases give no value."""

    test: str
    measure: str
    system: str
    value: float | None
    low: float | None = None
    high: float | None = None
    n: int | None = None


def proportion(test: str, measure: str, system: str, outcomes: ArrayLike) -> Figure:
    """The share of true outcomes, with Wilson's interval."""
    values = np.asarray(outcomes, bool)
    if not len(values):
        return Figure(test, measure, system, None, n=0)
    result = stats.binomtest(int(values.sum()), len(values))
    low, high = map(float, result.proportion_ci(_CONFIDENCE, method="wilson"))
    return Figure(test, measure, system, float(result.statistic), low, high, len(values))


def mean(test: str, measure: str, system: str, samples: ArrayLike) -> Figure:
    """The mean of independent samples, with the normal interval."""
    values = np.asarray(samples, np.float64)
    n = len(values)
    value = math.fsum(values) / n if n else None
    if value is None or n < 2:
        return Figure(test, measure, system, value, n=n)
    spread = float(stats.norm.interval(_CONFIDENCE)[1] * stats.sem(values))
    return Figure(test, measure, system, value, value - spread, value + spread, n)
