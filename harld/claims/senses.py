"""How likely each sense is to be a real meaning of its word."""

import numpy as np
import polars as pl
from scipy.special import expit

from harld.core.tables import Counts, Inventory, best, is_name

_SUPPORTERS = 5
# Log odds for each unit of a signal. scripts/tune_senses.py fits them.
WEIGHTS = {
    "constant": -3.47,
    "support": 10.38,
    "uses": 0.13,
    "share": 1.98,
    "name": -1.17,
    "lower_case": -2.27,
    "fragment": -3.33,
}


def sense_signals(inventory: Inventory, chances: np.ndarray, counts: Counts) -> pl.DataFrame:
    """A row for each sense, and a column for each of `WEIGHTS`. `chances` are the neighbours'.

    Its `support` is the mean chance of its likeliest neighbours. A name may be a common word that
    is mostly in `lower_case`, or a `fragment` of longer names, as in "Consumer Reports".
    """
    edges = inventory.related.select("sense", chance=chances).sort("sense", -pl.col("chance"))
    support = best(edges, _SUPPORTERS).group_by("sense").agg(support=pl.sum("chance") / _SUPPORTERS)
    words = inventory.words.with_columns(name=is_name())
    words = words.join(_capitalized(counts), on=["lemma", "pos"], how="left")
    senses = inventory.senses.join(words, on="word", maintain_order="left")
    senses = senses.join(support, on="sense", how="left", maintain_order="left")
    senses = senses.with_columns(constant=1, uses=(pl.col("frequency") * pl.col("share")).log1p())
    return senses.select(*WEIGHTS).cast(pl.Float64).fill_null(0)


def real_chances(signals: pl.DataFrame) -> np.ndarray:
    return np.asarray(
        expit(sum(weight * signals[name].to_numpy() for name, weight in WEIGHTS.items()))
    )


def _capitalized(counts: Counts) -> pl.DataFrame:
    """The names that are spelt like a common word: how much of both's uses that word has, and
    how much of their own are beside another name."""
    lower, frequency = pl.col("lemma").str.to_lowercase(), pl.col("frequency")
    common = counts.words.filter(~is_name()).group_by(key=lower).agg(common=frequency.sum())
    names = counts.words.filter(is_name())
    # "Enterprises" is spelt like "enterprise".
    twins = pl.concat(names.with_columns(key=key) for key in (lower, lower.str.strip_suffix("s")))
    twins = twins.join(common, on="key").sort("common").unique("word", keep="last")
    features = counts.features.filter(pl.col("name").str.contains(r"#NP#-?compound$"))
    beside = counts.pairs.filter(pl.col("feature").is_in(features["feature"].implode()))
    twins = twins.join(beside.group_by("word").agg(pl.sum("count")), on="word", how="left")
    return twins.select(
        "lemma",
        "pos",
        lower_case=pl.col("common") / (pl.col("common") + frequency),
        fragment=(pl.col("count") / frequency).clip(upper_bound=1),
    )
