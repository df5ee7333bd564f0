"""Features that need no parser: the tokens on either side of a word."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from harld.corpus.count import ParsedCorpus
from harld.corpus.hearst import hearst_pairs
from harld.corpus.terms import merge_multiwords, read_tokens
from harld.corpus.untagged import guess_lists, guess_tags
from harld.languages import HearstCues, Language
from harld.tables import tagged

_EDGE = "<s>"


def with_neighbours(terms: pl.DataFrame) -> pl.DataFrame:
    """Add the `left` and `right` token of each. All numbers are alike."""
    sentence = pl.col("sentence")
    token = pl.when(pl.col("lower").str.contains(r"^\d[\d.,]*$")).then(pl.lit("0"))
    terms = terms.with_columns(token=token.otherwise("lower"))
    sides = {
        name: pl.when(sentence == sentence.shift(step))
        .then(pl.col("token").shift(step))
        .otherwise(pl.lit(_EDGE))
        for name, step in (("left", 1), ("right", -1))
    }
    return terms.with_columns(**sides).drop("token")


def trigram_features(terms: pl.DataFrame) -> pl.DataFrame:
    """Rows of `row`, `word` and `feature`, from terms that have their neighbours.

    The pair of neighbours is the paper's feature. It seldom recurs in a corpus of ordinary size,
    so each neighbour is a feature too.
    """
    words = terms.drop_nulls("pos").select("row", "left", "right", word=tagged())
    names = (
        pl.format("{}_@_{}", "left", "right"),
        pl.format("{}_@", "left"),
        pl.format("@_{}", "right"),
    )
    return pl.concat(words.select("row", "word", feature=name) for name in names)


class TrigramCorpus(ParsedCorpus):
    """Trees whose words and patterns are used, but not their relations."""

    def features(self, terms: pl.DataFrame) -> pl.DataFrame:
        return trigram_features(with_neighbours(terms))


@dataclass(frozen=True)
class TokenizedCorpus(TrigramCorpus):
    """Shards of bare tokens. Their words have no part of speech."""

    language: Language

    def terms(self, batch: Sequence[Path]) -> pl.DataFrame:
        tokens = guess_tags(read_tokens(batch), self.language)
        terms = merge_multiwords(tokens, self.multiwords.find(tokens))
        return terms.with_columns(pos=pl.when(pl.col("pos").is_not_null()).then(pl.lit("")))

    def isas(self, terms: pl.DataFrame, cues: HearstCues) -> pl.DataFrame:
        nouns = guess_lists(terms).with_columns(pl.col("pos").replace("", "NN"))
        return hearst_pairs(nouns, cues).with_columns(pos=pl.lit(""), hyper_pos=pl.lit(""))
