"""Titles such as "mouse (device)" (section 4.3)."""

import dataclasses

import polars as pl

from harld.core.tables import Inventory, best


def title_senses(inventory: Inventory) -> Inventory:
    """The top hypernym names a sense. Its nearest words stand in, or tell two senses apart."""
    lemma = pl.lit(inventory.words["lemma"]).gather("word")

    def first(edges: pl.DataFrame, count: int, name: str) -> pl.DataFrame:
        top = best(edges, count).with_columns(lemma.alias(name))
        return top.group_by("sense").agg(pl.col(name).str.join(", "))

    senses = inventory.senses.join(
        first(inventory.hypernyms, 1, "kind"), on="sense", how="left"
    ).join(first(inventory.related, 2, "near"), on="sense", how="left")
    is_shared = pl.len().over("word", "kind") > 1
    gloss = pl.coalesce(
        pl.when(is_shared).then(pl.format("{}: {}", "kind", "near")), "kind", "near"
    )
    title = pl.coalesce(pl.format("{} ({})", lemma, gloss), lemma)
    return dataclasses.replace(inventory, senses=senses.sort("sense").with_columns(title=title))
