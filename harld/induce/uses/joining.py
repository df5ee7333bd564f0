"""Joining the senses of a word that a lexicon shows to be one."""

import numpy as np
import polars as pl

from harld.core.dense import group_sums
from harld.core.tables import Id
from harld.core.uses import Clustering, SenseCounts, centre_rows, centre_vectors


def new_senses(senses: pl.DataFrame, links: pl.DataFrame, threshold: float) -> pl.Series:
    """The new id of each sense. Those of a word that link to one synset so surely get the same.

    Senses have `word` and `count`. Their new ids keep each word's commonest sense first.
    """
    sure = links.filter(pl.col("confidence") > threshold).select("sense", "synset")
    senses = senses.join(sure, on="sense", how="left", maintain_order="left")
    first = (
        pl.when(pl.col("synset").is_null())
        .then("sense")
        .otherwise(pl.min("sense").over("word", "synset"))
    )
    senses = senses.with_columns(first=first).with_columns(total=pl.sum("count").over("first"))
    return (
        senses.select(pl.struct("word", -pl.col("total"), "first").rank("dense") - 1)
        .to_series()
        .cast(Id)
    )


def joined(
    clustering: Clustering, centres: pl.DataFrame, counts: SenseCounts, new: pl.Series
) -> tuple[Clustering, pl.DataFrame, SenseCounts]:
    """The tables with each sense's `new` id for its own."""

    def renumbered(rows: pl.DataFrame) -> pl.DataFrame:
        names = {"sense", "target"}.intersection(rows.columns)
        return rows.with_columns(**{name: new.gather(rows[name]) for name in names})

    def added_up(rows: pl.DataFrame) -> pl.DataFrame:
        keys = rows.drop("count").columns
        return renumbered(rows).group_by(keys).agg(pl.sum("count")).sort(keys)

    senses = renumbered(clustering.senses).unique().sort("sense")
    uses, groups = centres["uses"].to_numpy().astype(np.float32), new.to_numpy()
    sizes = np.bincount(groups, uses)
    weights = (uses / sizes[groups]).astype(np.float32)[:, None, None]
    means = group_sums(centre_vectors(centres) * weights, groups, len(senses))
    return (
        Clustering(senses, renumbered(clustering.labels)),
        centre_rows(means, sizes.astype(np.uint32)).with_row_index("sense"),
        SenseCounts(*map(added_up, (counts.frequencies, counts.pairs, counts.isas))),
    )
