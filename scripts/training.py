"""Fitting and saving the small networks that weigh signals."""

import dataclasses
import json
from collections.abc import Callable
from functools import partial

import autograd.numpy as anp
import numpy as np
import polars as pl
from autograd import grad
from autograd.misc.optimizers import adam

from harld.core.network import Network
from harld.core.resources import MODELS

HIDDEN, BATCH, EPOCHS, DECAY, RATE = 24, 256, 12, 2e-3, 0.01

# From the log odds of a batch's rows, (rows, outputs), those rows, and the case of each, numbered
# from 0, to the batch's summed loss.
Loss = Callable[[np.ndarray, np.ndarray, np.ndarray], float]


def fit(table: pl.DataFrame, outputs: int, loss: Loss) -> Network:
    """Adam on batches of whole cases, with weight decay and a rate that falls with each epoch."""
    signals = {c.name.removeprefix("signal "): c.to_numpy() for c in table.select("^signal .*$")}
    random, size = np.random.default_rng(0), len(signals)
    summaries = [[v.min(), v.max(), v.mean(), v.std() + 1e-3] for v in signals.values()]
    shapes = (size, HIDDEN), (HIDDEN,), (HIDDEN, outputs), (size, outputs), (outputs,)
    weights = [random.normal(0, 0.05, shape) for shape in shapes]
    scaling = list(signals), *np.array(summaries, np.float32).T
    inputs = Network(*scaling, *weights).inputs(signals)
    cases = np.split(np.arange(len(table)), np.flatnonzero(table["starts"])[1:])

    def objective(batches: list[np.ndarray], weights: list[np.ndarray], step: int) -> float:
        into_hidden, hidden_bias, from_hidden, direct, bias = weights
        batch = [cases[case] for case in batches[step]]
        rows, case_of_row = (
            np.concatenate(batch),
            np.repeat(range(len(batch)), list(map(len, batch))),
        )
        hidden = anp.tanh(inputs[rows] @ into_hidden + hidden_bias)
        log_odds = hidden @ from_hidden + inputs[rows] @ direct + bias
        squares = sum(anp.sum(matrix**2) for matrix in (into_hidden, from_hidden, direct))
        return loss(log_odds, rows, case_of_row) / len(batch) + DECAY / 2 * squares

    for epoch in range(EPOCHS):
        batches = np.array_split(random.permutation(len(cases)), len(cases) // BATCH + 1)
        slopes, rate = grad(partial(objective, batches)), RATE * (1 - epoch / EPOCHS) ** 2
        weights = adam(slopes, weights, num_iters=len(batches), step_size=rate, b2=0.99)
    return Network(*scaling, *(matrix.astype(np.float32) for matrix in weights))


def save(network: Network, name: str) -> None:
    fields = dataclasses.asdict(network)
    lines = [f'"signals": {json.dumps(fields.pop("signals"))}']
    lines += [f'"{key}": {array.astype(float).round(4).tolist()}' for key, array in fields.items()]
    MODELS.mkdir(exist_ok=True)
    (MODELS / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def with_signals(about: pl.DataFrame, signals: dict[str, np.ndarray]) -> pl.DataFrame:
    """`starts` marks the first candidate of each case."""
    columns = {f"signal {name}": values.astype(np.float32) for name, values in signals.items()}
    starts = pl.col("sense").is_first_distinct()
    return about.with_columns(starts=starts, **columns)
