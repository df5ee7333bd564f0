"""Regenerate harld/data/models, the weights of the networks that link and type.

Usage: python scripts/train_links.py [--semcor XML KEYS] WORKSPACE...

Give English workspaces with senses, best of several sizes. docs/linking.md names those used. With
--semcor they must be built with the encoder, and the networks that see uses are trained.
"""

import argparse
import dataclasses
from pathlib import Path

import autograd.numpy as anp
import numpy as np
import polars as pl
from link_examples import examples
from threadpoolctl import threadpool_limits
from training import fit, save
from use_examples import examples_with_uses

from harld.align.linker import WITH_USES
from harld.core.network import Network
from harld.evaluate.labelled_uses import read_semcor
from harld.evaluate.subject import Subject
from harld.lexicon.model import embedded_wordnet
from harld.workspace.builds import current_build

# The priors, as weights of cases. Real senses are a word's first more often than made-up ones.
# Uses show a missing meaning more plainly than members do, so it needs less of a prior.
WITHHELD, WITHHELD_WITH_USES, FIRST_SENSE = 0.5, 0.25, 1.5
# SemCor's uses often fall to a sense of another meaning, which would teach distrust of evidence.
REAL = 0.5


def fit_links(table: pl.DataFrame, withheld: float = WITHHELD) -> Network:
    """A softmax over a case's candidates and "none", whose log odds are 0."""
    is_first = (pl.col("right") & (pl.col("rank") == 1)).any().over(pl.col("starts").cum_sum())
    is_first &= pl.col("sort") != "own name"
    weight = pl.when("withheld").then(withheld).when(is_first).then(FIRST_SENSE).otherwise(1.0)
    weight = pl.when(pl.col("sort") == "real").then(REAL).otherwise(weight)
    weights, right, prior = (c.to_numpy() for c in table.select(weight, "right", "prior"))

    def loss(log_odds: np.ndarray, rows: np.ndarray, case_of_row: np.ndarray) -> float:
        """The sum over cases of weight * -log(chance of the right candidate, or of none)."""
        scores, is_own = (
            log_odds[:, 0] + prior[rows],
            np.unique(case_of_row)[:, None] == case_of_row,
        )
        case_weights = weights[rows][is_own.argmax(axis=1)]
        totals = 1 + anp.dot(is_own, anp.exp(scores))
        return anp.dot(case_weights, anp.log(totals)) - anp.dot(weights[rows] * right[rows], scores)

    return _without(fit(table, 1, loss), "sibling")


def fit_types(table: pl.DataFrame) -> Network:
    answers = table.select("near", "ancestor").to_numpy()

    def loss(log_odds: np.ndarray, rows: np.ndarray, case_of_row: np.ndarray) -> float:
        """Cross-entropy of each answer. A case has many rows, so each counts for a quarter."""
        return anp.sum(anp.logaddexp(0, log_odds) - answers[rows] * log_odds) / 4

    return fit(table, 2, loss)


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


def main(workspaces: list[str], semcor: list[Path] | None) -> None:
    wordnet, tables = embedded_wordnet(), []
    labelled = read_semcor(*semcor).filter("is_tuning") if semcor else None
    for seed, path in enumerate(workspaces):
        subject = Subject(current_build(path))
        if semcor:
            tables += examples_with_uses(subject, wordnet, labelled, seed)
        else:
            tables += examples(subject.renamer.inventory, wordnet, seed)
    kind, withheld = (WITH_USES, WITHHELD_WITH_USES) if semcor else ("", WITHHELD)
    with threadpool_limits(1):
        save(fit_links(pl.concat(links for links, _ in tables), withheld), f"links{kind}")
        save(fit_types(pl.concat(types for _, types in tables)), f"types{kind}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("workspaces", nargs="+")
    parser.add_argument("--semcor", nargs=2, type=Path)
    main(**vars(parser.parse_args()))
