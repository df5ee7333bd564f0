"""Filling a wordnet's gaps from Princeton's, through the Interlingual Index."""

import dataclasses

import polars as pl

from harld.core.languages import primary_subtag
from harld.lexicon.model import BORROWED_HYPERNYM, Lexicon, embedded_wordnet

_DEPTH = 20  # of Princeton's taxonomy


def with_wordnet_knowledge(lexicon: Lexicon) -> Lexicon:
    """Add what the wordnet lacks of topics, a taxonomy and, in English, sense keys and counts."""
    index = embedded_wordnet()
    twins = lexicon.synsets.select("synset", "ili").join(
        index.synsets.select("ili", twin="synset", twin_topic="topic"), on="ili"
    )
    synsets = lexicon.synsets.join(twins, on="synset", how="left", maintain_order="left")
    changes = {"synsets": synsets.with_columns(pl.coalesce("topic", "twin_topic"))}
    if lexicon.parents.is_empty():
        edges = _nearest_ancestors(twins.select("synset", "twin"), index)
        changes["relations"] = pl.concat([lexicon.relations, edges]).sort(pl.all())
    if primary_subtag(lexicon.language) == "en":
        known = index.senses.select("lemma", "key", twin="synset", twin_count="count")
        senses = (
            lexicon.senses.drop("key")
            .join(twins, on="synset", how="left", maintain_order="left")
            .join(known, on=["twin", "lemma"], how="left", maintain_order="left")
        )
        has_counts = lexicon.senses["count"].sum() > 0
        count = pl.col("count" if has_counts else "twin_count").fill_null(0)
        changes["senses"] = senses.with_columns(count=count)
    return dataclasses.replace(lexicon, **changes)


def _nearest_ancestors(twins: pl.DataFrame, index: Lexicon) -> pl.DataFrame:
    """Princeton's taxonomy, skipping the synsets that this wordnet has no twin of."""
    upward = index.parents.select(twin="source", parent="target")
    targets, climbing = twins.select("twin", target="synset"), twins.rename({"synset": "source"})
    found = [pl.DataFrame(schema={"source": pl.UInt32, "target": pl.UInt32})]
    for _ in range(_DEPTH):
        climbing = climbing.join(upward, on="twin").select("source", twin="parent").unique()
        found.append(climbing.join(targets, on="twin").select("source", "target"))
        climbing = climbing.join(targets, on="twin", how="anti")
    edges = pl.concat(found).unique().filter(pl.col("source") != pl.col("target"))
    return edges.select("source", pl.lit(BORROWED_HYPERNYM).alias("kind"), "target")
