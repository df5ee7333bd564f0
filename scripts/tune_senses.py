"""Fit the weights in harld/claims/senses.py, and print them with a cross-validation.

Usage: python scripts/tune_senses.py

judged_senses.tsv has senses drawn from three builds of Wikipedia's text, with their signals. They
are model-labelled: a language model saw each word and its six nearest neighbours, and called the
sense real if those point to a meaning that the word has in that part of speech. Further senses and
capitalized words, which are wrong most often, were drawn more often.
"""

from pathlib import Path

import numpy as np
import polars as pl
from regression import logistic_regression
from scipy.special import expit

from harld.claims.senses import WEIGHTS

FOLDS = 10

table = pl.read_csv(Path(__file__).with_name("judged_senses.tsv"), separator="\t")
signals, real = (
    table.with_columns(constant=1.0).select(*WEIGHTS).to_numpy(),
    table["real"].to_numpy(),
)


def fitted(rows: np.ndarray) -> np.ndarray:
    return logistic_regression(signals[rows], real[rows], np.ones(rows.sum()))


folds, chances = np.arange(len(real)) % FOLDS, np.zeros(len(real))
for fold in range(FOLDS):
    chances[folds == fold] = expit(signals[folds == fold] @ fitted(folds != fold))
print(dict(zip(WEIGHTS, fitted(folds >= 0).round(2).tolist(), strict=True)))
for threshold in (0, 0.5, 0.6, 0.7, 0.8):
    kept = chances >= threshold
    print(f"at {threshold}: {kept.mean():.0%} are kept, of which {real[kept].mean():.0%} are real")
