"""The script that trains the networks recovers chances that are known."""

import importlib

import numpy as np
import polars as pl
from scipy.special import expit

from tests.support import ROOT


def test_it_learns_calibrated_chances(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    training, random = importlib.import_module("train_links"), np.random.default_rng(0)
    signal = random.normal(size=(6000, 2))
    # Each case has two candidates, and "neither" has odds of 1.
    odds = np.exp(2 * signal)
    chances = odds / (1 + odds.sum(axis=1, keepdims=True))
    drawn = (random.random((len(signal), 1)) > chances.cumsum(axis=1)).sum(axis=1)
    table = pl.DataFrame(
        {
            "signal fit": signal.ravel(),
            "starts": [True, False] * len(signal),
            "right": (drawn[:, None] == [0, 1]).ravel(),
            "near": random.random(signal.size) < expit(signal.ravel()),
            "ancestor": random.random(signal.size) < expit(-signal.ravel()),
        }
    ).with_columns(
        pl.lit(0.0).alias("signal sibling"), rank=2, sort=pl.lit(""), withheld=False, prior=0.0
    )
    tried = {"fit": np.array([-1.0, 0.0, 1.0]), "sibling": np.zeros(3)}
    assert np.allclose(training.fit_links(table).log_odds(tried), [[-2, 0, 2]], atol=0.25)
    assert np.allclose(
        training.fit_types(table).log_odds(tried), [[-1, 0, 1], [1, 0, -1]], atol=0.2
    )
