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
    as_words = Inventory(
        words=by_sense.words,
        senses=found.senses.with_columns(word="sense", cid=0),
        related=neighbours.with_columns(word="target"),
    )
    clues = add_clues(as_words, by_sense, salient_pairs(by_sense, settings), settings, jobs).clues
    related = neighbours.with_columns(word=found.senses["word"].gather(neighbours["target"]))
    hypernyms = _hypernyms(found, neighbours, tagged.isas, settings, jobs)
    return dataclasses.replace(
        found, forms=counts.forms, related=related, hypernyms=hypernyms, clues=clues
    )


def _hypernyms(
    found: Inventory,
    neighbours: pl.DataFrame,
    isas: pl.DataFrame,
    settings: ResourceSettings,
    jobs: int,
) -> pl.DataFrame:
    """A hypernym is a term: a sense or, numbered after them all, a word that has none."""
    senses = found.senses.select("word", target="sense")
    terms = pl.concat([senses, found.words.select("word")], how="diagonal")
    terms = terms.with_columns(found.words["lemma"].gather(terms["word"]))
    members = to_matrix(
        neighbours["sense"], neighbours["target"], neighbours["weight"], (len(senses), len(terms))
    )
    named = isas["target"].fill_null(isas["word"] + len(senses))
    patterns = to_matrix(isas["sense"], named, isas["count"], (len(terms), len(terms)))
    ranked = rank_hypernyms(members, senses["target"], patterns, terms, settings, jobs)
    edges = ranked.hstack(terms[ranked["hypernym"]])
    return edges.filter(pl.struct("sense", "word").is_first_distinct())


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
