"""The paper's resource from sense-tagged counts: related senses, hypernyms and clues.

The thesaurus, the patterns and the clues work on senses just as they do on words. So this module
hands them counts whose "words" are the senses, and their results need no disambiguation.
"""

import dataclasses

import numpy as np
import polars as pl

from harld.core.matrices import to_matrix
from harld.core.settings.senses import ResourceSettings
from harld.core.tables import Counts, Inventory
from harld.core.uses import SenseCounts
from harld.induce.clues import add_clues
from harld.induce.labels import rank_hypernyms
from harld.induce.uses.related import related_senses
from harld.induce.weights import salient_pairs


def describe_senses(
    found: Inventory, counts: Counts, tagged: SenseCounts, settings: ResourceSettings, jobs: int
) -> Inventory:
    """Add edges and clues to senses that have only their counts and centres."""
    by_sense = _counts_by_sense(found, counts, tagged)
    neighbours = related_senses(by_sense, found, settings, jobs)
    size, word_of = len(found.senses), found.senses["word"]
    members = to_matrix(
        neighbours["sense"], neighbours["target"], neighbours["weight"], (size, size)
    )
    isas = tagged.isas
    patterns = to_matrix(isas["sense"], isas["hypernym"], isas["count"], (size, size))
    ranked = rank_hypernyms(
        members, found.senses["sense"], patterns, by_sense.words, settings, jobs
    ).rename({"hypernym": "target"})
    as_words = Inventory(
        words=by_sense.words,
        senses=found.senses.with_columns(word="sense", cid=0),
        related=neighbours.with_columns(word="target"),
    )
    clues = add_clues(as_words, by_sense, salient_pairs(by_sense, settings), settings, jobs).clues

    def edges(rows: pl.DataFrame) -> pl.DataFrame:
        rows = rows.with_columns(word=word_of.gather(rows["target"]))
        return rows.filter(pl.struct("sense", "word").is_first_distinct())

    return dataclasses.replace(
        found, forms=counts.forms, related=edges(neighbours), hypernyms=edges(ranked), clues=clues
    )


def with_counts(senses: pl.DataFrame, tagged: SenseCounts) -> pl.DataFrame:
    """The rows of `Inventory.senses`, from each `sense` and its `word`."""
    count = pl.col("count")
    return senses.join(tagged.frequencies, on="sense", maintain_order="left").with_columns(
        cid=pl.int_range(pl.len()).over("word"),
        share=count / count.sum().over("word"),
        induced=True,
        title=None,
    )


def _counts_by_sense(found: Inventory, counts: Counts, tagged: SenseCounts) -> Counts:
    senses = found.senses
    words = counts.words[senses["word"]].with_columns(
        word=senses["sense"], frequency=senses["count"]
    )
    totals = np.ceil(counts.word_totals["total"].gather(senses["word"]) * senses["share"])
    return Counts(
        words=words,
        features=counts.features,
        pairs=tagged.pairs.rename({"sense": "word"}),
        word_totals=words.select("word", total=totals),
        grand_total=counts.grand_total,
    )
