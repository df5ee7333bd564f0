"""Ranking word sequences as terms, by DRUID (Riedl and Biemann 2015; section 6.1).

A term is what single words can replace, and what no neighbouring word nearly always extends.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from harld.corpus.count import ParsedCorpus
from harld.corpus.trigrams import trigram_features, with_neighbours
from harld.languages import HearstCues
from harld.tables import Counts, HypernymCounts, Thesaurus, best

NEIGHBOURS = 200
_LONGEST = 4  # tokens
_NOUNS = ("NOUN", "PROPN")
# The part of speech that tells a sequence from a single word while both are counted.
_SEQUENCE = "MW"


@dataclass(frozen=True)
class SequenceCorpus(ParsedCorpus):
    """The single words of another corpus, and each of its sequences that could be a noun."""

    words: ParsedCorpus

    @classmethod
    def over(cls, words: ParsedCorpus) -> "SequenceCorpus":
        return cls(words.shards, words.multiwords, words.invariant, words)

    def terms(self, batch: Sequence[Path]) -> pl.DataFrame:
        tokens = with_neighbours(self.words.terms(batch))
        columns = ("row", "lemma", "pos", "left", "right")
        sequences = (_sequences(tokens, n).select(columns) for n in range(2, _LONGEST + 1))
        found = pl.concat([tokens.drop_nulls("pos").select(columns), *sequences])
        return found.with_columns(lower=pl.lit(""))

    def features(self, terms: pl.DataFrame) -> pl.DataFrame:
        return trigram_features(terms)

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
    ]
    starts = tokens.select(pl.arg_where(pl.all_horizontal(fits))).to_series()

    def piece(offset: int, text: pl.Expr) -> pl.Series:
        return tokens[starts + offset].select(text).to_series()

    # A capital that only the start of a sentence gave is not part of the term.
    opens = pl.col("left") == "<s>"
    spelt = pl.when(opens & (lemma == lemma.str.to_lowercase())).then("lower").otherwise(form)
    spaced = pl.when("space").then(spelt + " ").otherwise(spelt)
    pieces = [*(pl.lit(piece(i, spaced)) for i in range(last)), pl.lit(piece(last, lemma))]
    return tokens[starts].with_columns(
        lemma=pl.concat_str(pieces), pos=pl.lit(_SEQUENCE), right=piece(last, pl.col("right"))
    )


def rank_sequences(counts: Counts, thesaurus: Thesaurus) -> pl.DataFrame:
    """Rows of `term`, `score`, `uniqueness`, `incompleteness` and `frequency`, best first."""
    is_single = pl.lit(counts.words["pos"] != _SEQUENCE).gather("neighbour")
    nearest = best(thesaurus.neighbours, NEIGHBOURS, of="word")
    uniqueness = nearest.group_by("word").agg(singles=is_single.sum())

    name = pl.col("name")
    adjacent = counts.features.filter(name.str.starts_with("@_") | name.str.ends_with("_@"))
    commonest = counts.pairs.join(adjacent, on="feature").group_by("word").agg(pl.max("count"))
    return (
        counts.words.filter(pos=_SEQUENCE)
        .join(uniqueness, on="word")
        .join(commonest, on="word", how="left")
        .with_columns(
            uniqueness=pl.col("singles") / NEIGHBOURS,
            incompleteness=pl.col("count").fill_null(1) / pl.col("frequency"),
        )
        .select(
            pl.col("lemma").alias("term"),
            (pl.col("uniqueness") - pl.col("incompleteness")).alias("score"),
            "uniqueness",
            "incompleteness",
            "frequency",
        )
        .sort("score", "frequency", "term", descending=[True, True, False])
    )
