"""Regenerate harld/data/models, the weights of the networks that link and type.

Usage: python scripts/train_links.py WORKSPACE...

Give English workspaces with senses, best of several sizes. docs/linking.md names those used.
"""

import dataclasses
import json
import sys
from collections.abc import Callable

import numpy as np
import polars as pl
from link_examples import examples
from scipy.special import expit
from threadpoolctl import threadpool_limits

from harld.align.network import Network
from harld.core.resources import MODELS
from harld.evaluate.subject import Subject
from harld.lexicon.model import embedded_wordnet
from harld.workspace.folder import Workspace

HIDDEN, BATCH, EPOCHS, DECAY, RATE = 24, 256, 12, 2e-3, 0.01
# The priors, as weights of cases. Real senses are a word's first more often than made-up ones.
WITHHELD, FIRST_SENSE = 0.5, 1.5

# From the log odds of a batch, its rows, and each case's count of them, to the loss's slopes.
Slopes = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def fit(table: pl.DataFrame, outputs: int, slopes: Slopes) -> Network:
    """Adam on batches of whole cases, with weight decay and a falling rate."""
    signals = {c.name.removeprefix("signal "): c.to_numpy() for c in table.select("^signal .*$")}
    random, size = np.random.default_rng(0), len(signals)
    summaries = [[v.min(), v.max(), v.mean(), v.std() + 1e-3] for v in signals.values()]
    shapes = (size, HIDDEN), (HIDDEN,), (HIDDEN, outputs), (size, outputs), (outputs,)
    weights = [random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    network = Network(list(signals), *np.array(summaries, np.float32).T, *weights)
    inputs, starts = network.inputs(signals), np.flatnonzero(table["starts"])
    lengths = np.diff(starts, append=len(table))
    moments = [(np.zeros_like(w), np.zeros_like(w)) for w in weights]
    orders = (random.permutation(len(starts)) for _ in range(EPOCHS))
    batches = [b for order in orders for b in np.array_split(order, len(starts) // BATCH + 1)]
    for step, batch in enumerate(batches, 1):
        counts = lengths[batch]
        rows = np.repeat(starts[batch] - np.cumsum(counts) + counts, counts) + np.arange(
            sum(counts)
        )
        x = inputs[rows]
        hidden = np.tanh(x @ network.into_hidden + network.hidden_bias)
        scores = hidden @ network.from_hidden + x @ network.direct + network.bias
        out = slopes(scores, rows, counts).astype(np.float32) / len(batch)
        inner = out @ network.from_hidden.T * (1 - hidden**2)
        gradients = x.T @ inner, inner.sum(0), hidden.T @ out, x.T @ out, out.sum(0)
        for weight, gradient, (first, second) in zip(weights, gradients, moments, strict=True):
            gradient += DECAY * weight * (weight.ndim > 1)
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            rate = RATE * (1 - step / len(batches))
            weight -= rate * first / (np.sqrt(second / (1 - 0.99**step)) + 1e-8)
    return network


def fit_links(table: pl.DataFrame) -> Network:
    """A softmax over a case's candidates and "none", whose log odds are 0."""
    is_first = (pl.col("right") & (pl.col("rank") == 1)).any().over(pl.col("starts").cum_sum())
    is_first &= pl.col("sort") != "own name"
    weight = pl.when("withheld").then(WITHHELD).when(is_first).then(FIRST_SENSE).otherwise(1.0)
    weights, right, prior = (c.to_numpy() for c in table.select(weight, "right", "prior"))

    def slopes(scores: np.ndarray, rows: np.ndarray, counts: np.ndarray) -> np.ndarray:
        odds = np.exp(scores[:, 0] + prior[rows])
        totals = 1 + np.add.reduceat(odds, np.cumsum(counts) - counts)
        return (weights[rows] * (odds / np.repeat(totals, counts) - right[rows]))[:, None]

    return _without(fit(table, 1, slopes), "sibling")


def fit_types(table: pl.DataFrame) -> Network:
    answers = table.select("near", "ancestor").to_numpy()
    return fit(table, 2, lambda scores, rows, _: (expit(scores) - answers[rows]) / 4)


def _without(network: Network, signal: str) -> Network:
    """The network with a signal that only training has held at 0."""
    at = network.signals.index(signal)
    value = -network.mean[at] / network.spread[at]
    fields = ("low", "high", "mean", "spread", "into_hidden", "direct")
    return dataclasses.replace(
        network,
        signals=[name for name in network.signals if name != signal],
        hidden_bias=network.hidden_bias + value * network.into_hidden[at],
        bias=network.bias + value * network.direct[at],
        **{name: np.delete(getattr(network, name), at, axis=0) for name in fields},
    )


def save(network: Network, name: str) -> None:
    fields = dataclasses.asdict(network)
    lines = [f'"signals": {json.dumps(fields.pop("signals"))}']
    lines += [f'"{key}": {array.astype(float).round(4).tolist()}' for key, array in fields.items()]
    MODELS.mkdir(exist_ok=True)
    (MODELS / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main(workspaces: list[str]) -> None:
    inventories = (Subject(Workspace.open(path)).inventory for path in workspaces)
    tables = [
        pair
        for seed, inventory in enumerate(inventories)
        for pair in examples(inventory, embedded_wordnet(), seed)
    ]
    with threadpool_limits(1):
        save(fit_links(pl.concat(links for links, _ in tables)), "links")
        save(fit_types(pl.concat(types for _, types in tables)), "types")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
