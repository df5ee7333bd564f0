"""Applying the published numbers, and corrections, to a build's tables."""

import dataclasses
from typing import TypeVar

import polars as pl

from harld.core.tables import Alignment, Id, Inventory, Tables

T = TypeVar("T", bound=Tables)


def revised(
    inventory: Inventory, alignment: Alignment, numbered: pl.DataFrame, applied: pl.DataFrame
) -> tuple[Inventory, Alignment]:
    """The tables with the cids of the `numbered` senses, in their order, and with corrections."""
    titles = applied.filter(action="title").select("sense", title="value")
    senses = (
        numbered.update(titles, on="sense")
        .join(applied.filter(action="hide"), on="sense", how="anti")
        .sort("word", "cid")
    )
    row_of = pl.repeat(None, len(inventory.senses), dtype=Id, eager=True)
    row_of = row_of.scatter(senses["sense"], pl.int_range(len(senses), dtype=Id, eager=True))
    inventory = dataclasses.replace(inventory, senses=senses)
    return _in_rows(inventory, row_of), _in_rows(_relinked(alignment, applied, numbered), row_of)


def _relinked(alignment: Alignment, applied: pl.DataFrame, senses: pl.DataFrame) -> Alignment:
    keys, linked = ["sense", "lexicon"], applied.filter(action="link")
    given = linked.with_columns(confidence=1.0, asserted=True, evidence=[])
    others = alignment.links.join(applied, on=keys, how="anti", maintain_order="left")
    # A synset that is given to one sense is taken from its word's others.
    word = pl.lit(senses["word"]).gather("sense")
    claim = pl.concat_str(word, "lexicon", "synset", separator=" ")
    is_taken = claim.is_in(linked.select(claim).to_series().implode())
    others = others.with_columns(pl.col("asserted") & ~is_taken)
    links = pl.concat([others, Alignment(links=given).links])
    return dataclasses.replace(
        alignment,
        links=links.sort(keys, maintain_order=True) if len(given) else links,
        types=alignment.types.join(linked, on=keys, how="anti", maintain_order="left"),
    )


def _in_rows(tables: T, row_of: pl.Series) -> T:
    """Move each sense to its new row, or drop it. An edge to a dropped sense names its entry."""
    moved = {}
    for field in dataclasses.fields(tables):
        frame = getattr(tables, field.name)
        if "sense" in frame.columns:
            ids = {"sense", "target", "parent"}.intersection(frame.columns)
            frame = frame.with_columns(**{name: row_of.gather(frame[name]) for name in ids})
            frame = frame.drop_nulls(ids - {"target"})
            is_sorted = frame["sense"].is_sorted()
            moved[field.name] = frame if is_sorted else frame.sort("sense", maintain_order=True)
    return dataclasses.replace(tables, **moved)
