"""Titles that claim no more than is known: "mouse (rodent)", "mole (like: gram, litre)", "mole"."""

import polars as pl

from harld.core.published import IS_SHOWN
from harld.core.tables import Inventory, best, is_proper
from harld.lexicon.model import lookup_key

_NAMED_NEIGHBOURS, _TRIED_NEIGHBOURS = 2, 8


def titles(inventory: Inventory, classes: pl.DataFrame) -> pl.Series:
    """Each sense's title, given the `class` of each `sense` that has one.

    Neighbours are named only to tell a word's senses apart. No name is likened, nor likened to.
    """
    words = inventory.words.select("word", "lemma", key=lookup_key(), is_proper=is_proper())
    senses = inventory.senses.join(words, on="word", maintain_order="left")
    edges = best(inventory.related.filter(IS_SHOWN), _TRIED_NEIGHBOURS)
    edges = edges.join(words, on="word", maintain_order="left")
    # "Bank account" says little of which "bank" is meant.
    is_compound = pl.col("key").str.contains(pl.lit(senses["key"]).gather("sense"), literal=True)
    edges = edges.filter(
        ~is_compound, ~pl.col("is_proper"), pl.struct("sense", "key").is_first_distinct()
    )
    near = best(edges, _NAMED_NEIGHBOURS).group_by("sense").agg(near=pl.col("lemma").str.join(", "))
    senses = senses.join(near, on="sense", how="left", maintain_order="left")
    senses = senses.join(classes, on="sense", how="left", maintain_order="left")

    has_rival = (pl.col("induced").sum().over("word", "class") > 1) & ~pl.col("is_proper")
    has_sibling = (pl.col("induced").sum().over("word") > 1) & ~pl.col("is_proper")
    gloss = pl.coalesce(
        pl.when(has_rival).then(pl.format("{}, like: {}", "class", "near")),
        "class",
        pl.when(has_sibling).then("like: " + pl.col("near")),
    )
    return senses.select(title=pl.coalesce(pl.format("{} ({})", "lemma", gloss), "lemma"))["title"]
