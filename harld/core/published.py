"""Which part of an inventory a release publishes."""

import dataclasses

import polars as pl

from harld.core.settings.publication import ListLengths
from harld.core.tables import Inventory, best

IS_SHOWN = ~pl.col("held_back").fill_null(False)  # of an edge


def published_part(inventory: Inventory, lengths: ListLengths) -> Inventory:
    """The inventory without the edges that are held back, and with its lists cut to length.

    Its `hypernyms` are its classes or, if it has none, what the patterns give.
    """
    classes = best(inventory.classes, lengths.max_hypernyms)
    hypernyms = pl.concat(
        [inventory.hypernyms.filter(IS_SHOWN), classes.rename({"confidence": "weight"})],
        how="diagonal",
    )
    return dataclasses.replace(
        inventory,
        related=best(inventory.related.filter(IS_SHOWN), lengths.max_related),
        hypernyms=best(hypernyms, lengths.max_hypernyms),
        classes=classes,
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
