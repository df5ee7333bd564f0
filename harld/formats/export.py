"""Writing tables in the authors' layouts."""

import polars as pl

from harld.core.tables import HypernymCounts, Inventory, Thesaurus, fixed_point
from harld.formats.words import spelt


def sense_rows(inventory: Inventory) -> pl.DataFrame:
    name = pl.lit(spelt(inventory.words)).gather("word")
    cid = pl.lit(inventory.senses["cid"]).gather("target").cast(pl.String).fill_null("?")
    item = pl.format("{}#{}:{}", name, cid, fixed_point(pl.col("weight")))
    rows = inventory.senses.filter("induced").select("sense", "cid", word=name)
    for column, edges in (("cluster", inventory.related), ("isas", inventory.hypernyms)):
        items = edges.select("sense", item.alias(column))
        lists = items.group_by("sense").agg(pl.col(column).str.join(","))
        rows = rows.join(lists, on="sense", how="left", maintain_order="left")
    return rows.select("word", "cid", "cluster", "isas")


def thesaurus_rows(thesaurus: Thesaurus) -> pl.DataFrame:
    names = pl.lit(spelt(thesaurus.words))
    return thesaurus.neighbours.select(
        word=names.gather("word"), neighbour=names.gather("neighbour"), score="score"
    )


def hypernym_rows(counts: HypernymCounts) -> pl.DataFrame:
    return counts.isas.select(
        hyponym=spelt(counts.isas),
        hypernym=spelt(counts.isas, "hyper_lemma", "hyper_pos"),
        frequency=fixed_point(pl.col("count")),
    )


def match_rows(inventory: Inventory, matches: pl.DataFrame) -> pl.DataFrame:
    """Links or types."""
    senses = inventory.senses[matches["sense"]]
    return matches.select(
        word=spelt(inventory.words).gather(senses["word"]),
        cid=senses["cid"],
        synset="synset",
        confidence=fixed_point(pl.col("confidence")),
        lexicon="lexicon",
    )
