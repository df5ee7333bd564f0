"""Ranking word sequences as terms, by DRUID (Riedl and Biemann 2015; section 6.1).

A term is what single words can replace, and what no neighbouring word nearly always extends.
"""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from harld.core.languages import HearstCues
from harld.core.tables import Counts, HypernymCounts, Thesaurus, best
from harld.corpus.count import ParsedCorpus
from harld.corpus.trigrams import (
    EDGE,
    LEFT_CONTEXTS,
    RIGHT_CONTEXTS,
    context_features,
    with_contexts,
)

NEIGHBOURS = 200
_LONGEST = 4  # tokens
_NOUNS = ("NOUN", "PROPN")
# The part of speech that tells a sequence from a single word while both are counted.
_SEQUENCE = "MW"


@dataclasses.dataclass(frozen=True)
class SequenceCorpus(ParsedCorpus):
    """The single nouns of another corpus, and each of its sequences that could be a noun."""

    density = 4
    words: ParsedCorpus
    stop_words: frozenset[str]

    @classmethod
    def over(cls, words: ParsedCorpus, stop_words: frozenset[str]) -> "SequenceCorpus":
        return cls(words.shards, words.multiwords, words.mends, words, stop_words)

    def terms(self, batch: Sequence[Path]) -> pl.DataFrame:
        tokens = with_contexts(self.words.terms(batch)).with_columns(
            pl.when(~pl.col("lemma").is_in(self.stop_words)).then("pos")
        )
        columns = ("row", "lemma", "pos", *LEFT_CONTEXTS, *RIGHT_CONTEXTS)
        sequences = (_sequences(tokens, n).select(columns) for n in range(2, _LONGEST + 1))
        nouns = tokens.filter(pl.col("upos").is_in(_NOUNS)).drop_nulls("pos").select(columns)
        return pl.concat([nouns, *sequences]).with_columns(lower=pl.lit(""))

    def features(self, terms: pl.DataFrame) -> pl.DataFrame:
        return context_features(terms)

    def isas(self, terms: pl.DataFrame, cues: HearstCues) -> pl.DataFrame:
        return HypernymCounts().isas.drop("count")


def _sequences(tokens: pl.DataFrame, length: int) -> pl.DataFrame:
    """Adjectives and nouns that end in a noun, perhaps with one hyphen or preposition inside."""
    upos, form, lemma = pl.col("upos"), pl.col("form"), pl.col("lemma")
    is_content = pl.col("pos").is_not_null() & upos.is_in([*_NOUNS, "ADJ"])
    joins = (upos == "ADP") | (form == "-")
    last = length - 1
    fits = [
        is_content,
        *((is_content | joins).shift(-i) for i in range(1, last)),
        (is_content & upos.is_in(_NOUNS)).shift(-last),
        pl.col("sentence") == pl.col("sentence").shift(-last),
        pl.col("row") + last == pl.col("row").shift(-last),
    ]
    starts = tokens.select(pl.arg_where(pl.all_horizontal(fits))).to_series()

    def piece(offset: int, text: pl.Expr) -> pl.Series:
        return tokens[starts + offset].select(text).to_series()

    # A capital that only the start of a sentence gave is not part of the term.
    opens = pl.col("left") == EDGE
    spelt = pl.when(opens & (lemma == lemma.str.to_lowercase())).then("lower").otherwise(form)
    spaced = pl.when("space").then(spelt + " ").otherwise(spelt)
    pieces = [*(pl.lit(piece(i, spaced)) for i in range(last)), pl.lit(piece(last, lemma))]
    return tokens[starts].with_columns(
        tokens.select(RIGHT_CONTEXTS)[starts + last],
        lemma=pl.concat_str(pieces),
        pos=pl.lit(_SEQUENCE),
    )


def comparable(counts: Counts) -> tuple[Counts, pl.Series]:
    """The counts with one part of speech, so that any two can be neighbours; and the sequences."""
    alike = dataclasses.replace(counts, words=counts.words.with_columns(pos=pl.lit("")))
    return alike, counts.words.filter(pos=_SEQUENCE)["word"]


def rank_sequences(counts: Counts, thesaurus: Thesaurus) -> pl.DataFrame:
    """Rows of `term`, `score`, `uniqueness`, `incompleteness` and `frequency`, best first.

    A rare sequence's score is mostly chance, so the order is by score times frequency.
    """
    is_single = pl.lit(counts.words["pos"] != _SEQUENCE).gather("neighbour")
    nearest = best(thesaurus.neighbours, NEIGHBOURS, of="word")
    uniqueness = nearest.with_columns(single=is_single).group_by("word").agg(pl.sum("single"))
    # A short list is poor evidence, so its missing places count against it.
    places = min(NEIGHBOURS, nearest.select(pl.max("rank")).item() or 1)

    commonest = counts.pairs.group_by("word").agg(pl.max("count"))
    return (
        counts.words.filter(pos=_SEQUENCE)
        .join(uniqueness, on="word")
        .join(commonest, on="word", how="left")
        .with_columns(
            uniqueness=pl.col("single") / places,
            incompleteness=pl.col("count").fill_null(1) / pl.col("frequency"),
        )
        .select(
            pl.col("lemma").alias("term"),
            (pl.col("uniqueness") - pl.col("incompleteness")).alias("score"),
            "uniqueness",
            "incompleteness",
            "frequency",
        )
        .sort(-pl.col("score") * pl.col("frequency"), "term")
    )
