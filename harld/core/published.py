"""Which part of an inventory a release publishes."""

import dataclasses

import polars as pl

from harld.core.settings.publication import ListLengths
from harld.core.tables import Inventory, best


def published_part(inventory: Inventory, lengths: ListLengths) -> Inventory:
    """The inventory with its lists cut to the published lengths."""
    return dataclasses.replace(
        inventory,
        related=best(inventory.related, lengths.max_related),
        hypernyms=best(inventory.hypernyms, lengths.max_hypernyms),
        clues=best(inventory.clues, lengths.max_clues),
        examples=best(inventory.examples, lengths.examples),
    )


def with_uris(published: Inventory) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows of `senses` and of `words` that get a URI.

    They are the induced senses, whatever their published lists name, and the words of all these.
    """
    edges = published.related, published.hypernyms
    is_named = pl.col("sense").is_in(pl.concat(e["target"].unique() for e in edges).implode())
    senses = published.senses.filter(pl.col("induced") | is_named)
    words = pl.concat([senses["word"], *(e["word"].unique() for e in edges)])
    return senses, published.words[words.unique().sort()]
