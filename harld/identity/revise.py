"""Applying the published numbers, and corrections, to a build's tables."""

import dataclasses

import polars as pl

from harld.core.name_columns import KEY, named_senses
from harld.core.renumbering import with_senses
from harld.core.tables import Alignment, Inventory


def revised(
    inventory: Inventory, alignment: Alignment, numbered: pl.DataFrame, applied: pl.DataFrame
) -> tuple[Inventory, Alignment]:
    """The tables with the cids of the `numbered` senses, in their order, less those that are
    hidden, and with their links corrected."""
    senses = numbered.join(applied.filter(action="hide"), on="sense", how="anti")
    relinked = _relinked(alignment, applied, numbered)
    return with_senses(inventory, relinked, senses.sort("word", "cid"))


def retitled(inventory: Inventory, applied: pl.DataFrame) -> Inventory:
    titles = applied.filter(action="title").select(*KEY, title="value")
    return dataclasses.replace(inventory, senses=named_senses(inventory).update(titles, on=KEY))


def _relinked(alignment: Alignment, applied: pl.DataFrame, senses: pl.DataFrame) -> Alignment:
    keys, linked = ["sense", "lexicon"], applied.filter(action="link")
    given = linked.with_columns(confidence=1.0, asserted=True, evidence=[])
    others = alignment.links.join(applied, on=keys, how="anti", maintain_order="left")
    # A synset that is given to one sense is taken from its word's others.
    word = pl.lit(senses["word"]).gather("sense")
    claim = pl.concat_str(word, "lexicon", "synset", separator=" ")
    is_taken = claim.is_in(linked.select(claim).to_series().implode())
    taken = others.filter(is_taken)
    others = others.with_columns(pl.col("asserted") & ~is_taken)
    links = pl.concat([others, Alignment(links=given).links])

    def without(rows: pl.DataFrame, corrected: pl.DataFrame) -> pl.DataFrame:
        return rows.join(corrected, on=keys, how="anti", maintain_order="left")

    # What rested on a link goes with it.
    doubted = pl.concat([applied.select(keys), taken.select(keys)])
    return dataclasses.replace(
        alignment,
        links=links.sort(keys, maintain_order=True) if len(given) else links,
        types=without(alignment.types, linked),
        gaps=without(alignment.gaps, linked),
        ancestors=without(alignment.ancestors, doubted),
    )
