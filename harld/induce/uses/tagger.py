"""A cheap model that gives a sense to the occurrences that were not encoded.

For each word with several senses, ridge regression learns the encoded uses' senses from their
features and from sketches of their contexts, which need no encoder.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
import scipy.linalg
from scipy.sparse import csr_array

from harld.core.dense import from_column, row_dots, to_column, unit
from harld.core.matrices import from_lists, narrowed, row_numbers, with_values
from harld.core.tables import Id, Tables, table
from harld.core.uses import PASSAGE, WORD

_RIDGE = 3.0
_FEATURE_WEIGHT = 0.5  # of one feature, against a whole sketch
# Least squares would give a rare sense's doubtful uses to the common one. Uses weigh by this power
# of their sense's rarity, which keeps the shares true.
_BALANCE = 0.5


@dataclass(frozen=True)
class Tagger(Tables):
    """A sense scores `bias` + `weights` . context + the weights of the features that it has."""

    senses: pl.DataFrame = table(sense=Id, word=Id, bias=pl.Float32, weights=pl.List(pl.Float32))
    features: pl.DataFrame = table(sense=Id, feature=Id, weight=pl.Float32)


def contexts(passages: pl.Series, places: np.ndarray, sketches: np.ndarray) -> np.ndarray:
    """For each occurrence, a sketch of the words near it and one of its passage's topic: (n, 2k).

    An occurrence is at its place in its passage, which is a list of words. A word counts for the
    near sketch by 1 / its distance.
    """
    words = from_lists(passages, len(sketches))
    rows = row_numbers(words)
    distances = np.abs(np.arange(words.nnz) - words.indptr[rows] - places[rows])
    near = with_values(words, (distances > 0) / distances.clip(1))
    others = with_values(words, distances > 0)
    return np.hstack([unit(near @ sketches[:, WORD]), unit(others @ sketches[:, PASSAGE])])


def train(
    word: int, first_sense: int, labels: np.ndarray, context: np.ndarray, features: csr_array
) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
    """The columns of the two tables for one word. `labels` number its uses' senses from 0."""
    ids, counts = narrowed(features)
    inputs = np.hstack([context, _FEATURE_WEIGHT * counts.toarray()])  # X: (n, 2k + f)
    sizes = np.bincount(labels)
    importance = ((sizes.max() / sizes) ** _BALANCE)[labels]
    answers = np.eye(len(sizes))[labels]  # Y: (n, senses)
    middle, prior = (np.average(one, axis=0, weights=importance) for one in (inputs, answers))
    inputs = inputs - middle
    # There are fewer uses than inputs, so the dual is cheaper: W = X' (X X' + ridge)^-1 Y.
    kernel = inputs @ inputs.T + np.diag(_RIDGE / importance)
    weights = scipy.linalg.cho_solve(scipy.linalg.cho_factor(kernel), answers - prior).T @ inputs
    senses, width = first_sense + np.arange(len(sizes)), context.shape[1]
    return (
        {
            "sense": senses,
            "word": np.full(len(senses), word),
            "bias": prior - weights @ middle,
            "weights": weights[:, :width],
        },
        {
            "sense": np.repeat(senses, len(ids)),
            "feature": np.tile(ids, len(senses)),
            "weight": _FEATURE_WEIGHT * weights[:, width:].ravel(),
        },
    )


def tagger_of(models: list[tuple[dict[str, np.ndarray], dict[str, np.ndarray]]]) -> Tagger:
    """The tables of some words' models."""

    def joined(parts: tuple[dict[str, np.ndarray], ...]) -> pl.DataFrame:
        columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        return pl.DataFrame({k: to_column(v) if v.ndim > 1 else v for k, v in columns.items()})

    return Tagger(*map(joined, zip(*models, strict=True)))


def predict(
    tagger: Tagger, occurrences: pl.DataFrame, features: pl.DataFrame, sketches: np.ndarray
) -> pl.DataFrame:
    """The `sense` of each `row` of the occurrences, which have `word`, `words` and `place`.

    `features` has each `row` with each `feature` of it.
    """
    context = contexts(occurrences["words"], occurrences["place"].to_numpy(), sketches)
    models = tagger.senses.select("sense", "word", "bias").with_row_index("model")
    options = occurrences.select("row", "word").with_row_index("at").join(models, on="word")
    weights = from_column(tagger.senses["weights"], context.shape[1])
    by_context = row_dots(context[options["at"]], weights[options["model"]])
    matched = options.join(features, on="row").join(tagger.features, on=["sense", "feature"])
    # Whole numbers add up the same in any order.
    points = (pl.col("weight") * 2**20).cast(pl.Int64).sum() / 2**20
    by_features = matched.group_by("row", "sense").agg(by_features=points)
    options = options.with_columns(by_context=by_context)
    options = options.join(by_features, on=["row", "sense"], how="left")
    score = pl.col("bias") + pl.col("by_context") + pl.col("by_features").fill_null(0)
    return options.sort("row", -score, "sense").unique("row", keep="first").select("row", "sense")
