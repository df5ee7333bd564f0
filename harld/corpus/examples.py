"""Choosing corpus sentences that show a sense."""

from pathlib import Path

import polars as pl

from harld.core import progress
from harld.core.tables import Inventory, best, clue_name, tagged
from harld.core.uses import EXAMPLE_TERMS
from harld.corpus.count import ParsedCorpus
from harld.corpus.terms import source_name, spaced_form


def find_examples(
    corpus: ParsedCorpus, sources: dict[Path, str], inventory: Inventory, limit: int
) -> pl.DataFrame:
    """For each sense, the sentences in which its word has most of that sense's clues."""
    owners = inventory.senses.join(inventory.words, on="word").select("sense", word=tagged())
    # Whole numbers add up the same in any order.
    points = (1000 * pl.col("weight") / pl.max("weight").over("sense")).sqrt().cast(pl.Int64)
    clues = inventory.clues.select("sense", "feature", points=points).join(owners, on="sense")
    chosen = Inventory().examples.with_columns(points=pl.Series(dtype=pl.Int64))
    batches = corpus.batches()
    for batch in progress.track(batches, "Choosing examples", len(batches)):
        terms = corpus.terms(batch).with_columns(source=source_name(batch, sources))
        found = _sense_uses(terms, corpus.features(terms), clues)
        sentences = pl.concat([chosen, found]).group_by("sense", "text")
        merged = sentences.agg(pl.min("source"), pl.max("points"))
        chosen = best(merged.sort("sense", -pl.col("points"), "text"), limit).drop("rank")
    return chosen


def _sense_uses(terms: pl.DataFrame, features: pl.DataFrame, clues: pl.DataFrame) -> pl.DataFrame:
    matched = features.with_columns(feature=clue_name(pl.col("feature")))
    scores = (
        matched.join(clues, on=["word", "feature"]).group_by("row", "sense").agg(pl.sum("points"))
    )
    rivals = pl.sum("points").over("row") - pl.col("points")
    uses = scores.with_columns(points=pl.col("points") - rivals).filter(pl.col("points") > 0)
    sentences = (
        terms.with_columns(piece=spaced_form())
        .group_by("sentence")
        .agg(pl.len(), pl.first("source"), text=pl.col("piece").str.join("").str.strip_chars())
        .filter(pl.col("len").is_between(*EXAMPLE_TERMS))
    )
    uses = uses.join(terms.select("row", "sentence"), on="row").join(sentences, on="sentence")
    return uses.select("sense", "text", "source", "points")
