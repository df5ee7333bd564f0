"""The small networks that weigh signals. The scripts train_*.py make their weights."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from harld.core.resources import MODELS

Signals = dict[str, np.ndarray]


@dataclass(frozen=True)
class Network:
    """One hidden layer beside a direct sum. The outputs are log odds."""

    signals: list[str]
    # A signal is held to the range that training saw, and is then made a standard score.
    low: np.ndarray
    high: np.ndarray
    mean: np.ndarray
    spread: np.ndarray
    into_hidden: np.ndarray
    hidden_bias: np.ndarray
    from_hidden: np.ndarray
    direct: np.ndarray
    bias: np.ndarray

    def inputs(self, signals: Mapping[str, np.ndarray]) -> np.ndarray:
        """A row for each candidate."""
        values = np.stack([signals[name] for name in self.signals], axis=1, dtype=np.float32)
        return np.asarray((values.clip(self.low, self.high) - self.mean) / self.spread)

    def log_odds(self, signals: Mapping[str, np.ndarray]) -> np.ndarray:
        """A row for each output."""
        # einsum adds in one order; the sums of a BLAS may vary with its threads.
        inputs = np.ascontiguousarray(self.inputs(signals).T)
        hidden = np.einsum("sh,sc->hc", self.into_hidden, inputs) + self.hidden_bias[:, None]
        direct = np.einsum("so,sc->oc", self.direct, inputs) + self.bias[:, None]
        return np.asarray(direct + np.einsum("ho,hc->oc", self.from_hidden, np.tanh(hidden)))


@cache
def network(name: str) -> Network:
    saved = json.loads((MODELS / f"{name}.json").read_text(encoding="utf-8"))
    signals = saved.pop("signals")
    return Network(signals, **{key: np.array(value, np.float32) for key, value in saved.items()})
