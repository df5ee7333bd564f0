"""Reading hypernym counts."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from harld.core.errors import InputError
from harld.core.tables import HypernymCounts
from harld.formats.rows import Layout, read_rows, refuse, with_numbers
from harld.formats.words import with_lemma_and_pos

_HYPERNYMS = Layout(("hyponym", "hypernym", "frequency"), number_at=2, optional=1)


def read_hypernyms(files: Sequence[Path], encoding: str = "utf-8") -> HypernymCounts:
    blocks = [HypernymCounts().isas]
    for rows in read_rows(files, _HYPERNYMS, encoding):
        rows = with_numbers(_with_frequencies(_split_isa(rows)), "frequency")
        rows = with_lemma_and_pos(with_lemma_and_pos(rows, "hyponym"), "hypernym", "hyper_")
        blocks.append(HypernymCounts(rows.rename({"frequency": "count"})).isas)
    isas = pl.concat(blocks).filter(pl.col("count") > 0).sort(pl.all())
    if isas.is_empty():
        raise InputError(files[0], f"there are no pairs in it. Each row must be {_HYPERNYMS}.")
    return HypernymCounts(isas)


def _split_isa(rows: pl.DataFrame) -> pl.DataFrame:
    """PattaMaika writes `cat ISA animal<TAB>10`."""
    pair = pl.col("hyponym").str.splitn(" ISA ", 2)
    is_isa = pl.col("frequency").is_null() & pair.struct[1].is_not_null()
    return rows.with_columns(
        hyponym=pl.when(is_isa).then(pair.struct[0]).otherwise("hyponym"),
        hypernym=pl.when(is_isa).then(pair.struct[1]).otherwise("hypernym"),
        frequency=pl.when(is_isa).then("hypernym").otherwise("frequency"),
    )


def _with_frequencies(rows: pl.DataFrame) -> pl.DataFrame:
    """In a list of bare pairs, each counts once."""
    frequency = pl.col("frequency")
    refuse(
        rows,
        frequency.is_null() & frequency.is_not_null().any(),
        pl.lit("the row has no frequency, and others have"),
        f"Each row must be {_HYPERNYMS}.",
    )
    return rows.with_columns(frequency.fill_null("1"))
