"""Reading word-feature counts and hypernym counts."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from harld.errors import InputError
from harld.formats.rows import Layout, read_rows, with_numbers
from harld.formats.words import with_lemma_and_pos
from harld.tables import Counts, HypernymCounts, number_words

_COUNTS = Layout(("word", "feature", "count"), number_at=2)
_HYPERNYMS = Layout(("hyponym", "hypernym", "frequency"), number_at=2, optional=1)


def read_counts(files: Sequence[Path], encoding: str = "utf-8") -> Counts:
    blocks = [
        with_lemma_and_pos(with_numbers(rows, "count", whole=True), "word")
        .filter(pl.col("count") > 0)
        .select("lemma", "pos", "count", name="feature")
        for rows in read_rows(files, _COUNTS, encoding)
    ]
    if not sum(map(len, blocks)):
        raise InputError(files[0], f"there are no counts in it. Each row must be {_COUNTS}.")
    rows = pl.concat(blocks)
    words = number_words(rows)
    features = (
        rows.group_by("name").agg(total=pl.sum("count")).sort("name").with_row_index("feature")
    )
    pairs = (
        rows.join(words, on=["lemma", "pos"])
        .join(features, on="name")
        .group_by("word", "feature")
        .agg(pl.sum("count").clip(upper_bound=2**32 - 1))
        .sort("word", "feature")
    )
    totals = pairs.group_by("word").agg(total=pl.sum("count")).sort("word")
    return Counts(
        words=words.with_columns(frequency=totals["total"]),
        features=features,
        pairs=pairs,
        word_totals=totals,
        grand_total=totals.select(pl.sum("total")),
    )


def read_hypernyms(files: Sequence[Path], encoding: str = "utf-8") -> HypernymCounts:
    blocks = [HypernymCounts().isas]
    for rows in read_rows(files, _HYPERNYMS, encoding):
        rows = with_numbers(_split_isa(rows), "frequency").rename({"frequency": "count"})
        rows = with_lemma_and_pos(with_lemma_and_pos(rows, "hyponym"), "hypernym", "hyper_")
        blocks.append(HypernymCounts(rows).isas)
    return HypernymCounts(pl.concat(blocks).filter(pl.col("count") > 0).sort(pl.all()))


def _split_isa(rows: pl.DataFrame) -> pl.DataFrame:
    """PattaMaika writes `cat ISA animal<TAB>10`. A bare pair counts once."""
    pair = pl.col("hyponym").str.splitn(" ISA ", 2)
    is_isa = pl.col("frequency").is_null() & pair.struct[1].is_not_null()
    return rows.with_columns(
        hyponym=pl.when(is_isa).then(pair.struct[0]).otherwise("hyponym"),
        hypernym=pl.when(is_isa).then(pair.struct[1]).otherwise("hypernym"),
        frequency=pl.when(is_isa).then("hypernym").otherwise(pl.col("frequency").fill_null("1")),
    )
