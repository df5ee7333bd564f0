"""A measured figure, with its 95% interval."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

_Z = 1.96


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
    values = np.asarray(outcomes, np.float64)
    n = len(values)
    if not n:
        return Figure(test, measure, system, None, n=0)
    share, pull = math.fsum(values) / n, _Z**2 / n
    middle = (share + pull / 2) / (1 + pull)
    spread = _Z * math.sqrt((share * (1 - share) + pull / 4) / n) / (1 + pull)
    return Figure(test, measure, system, share, max(middle - spread, 0), min(middle + spread, 1), n)


def mean(test: str, measure: str, system: str, samples: ArrayLike) -> Figure:
    """The mean of independent samples, with the normal interval."""
    values = np.asarray(samples, np.float64)
    n = len(values)
    value = math.fsum(values) / n if n else None
    if value is None or n < 2:
        return Figure(test, measure, system, value, n=n)
    spread = _Z * float(values.std(ddof=1)) / math.sqrt(n)
    return Figure(test, measure, system, value, value - spread, value + spread, n)
