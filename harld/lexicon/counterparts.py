"""Finding, in any lexicon, the counterparts of some synsets of Princeton's WordNet."""

from collections.abc import Iterable

import polars as pl

from harld.lexicon.model import Lexicon, embedded_wordnet


def wordnet_synsets(keys: Iterable[str]) -> pl.Series:
    """The rows of the embedded WordNet's synsets that have these sense keys."""
    return embedded_wordnet().senses.filter(pl.col("key").is_in(list(keys)))["synset"]


def counterparts(lexicon: Lexicon, synsets: pl.Series) -> pl.Series:
    """The lexicon's synsets that have the ILI ids of these of the embedded WordNet."""
    ilis = embedded_wordnet().synsets["ili"].gather(synsets)
    return lexicon.synsets.filter(pl.col("ili").is_in(ilis.implode()))["synset"]
