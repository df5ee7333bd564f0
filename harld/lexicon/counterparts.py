"""Finding, in any lexicon, the counterparts of some synsets of Princeton's WordNet."""

from collections.abc import Iterable

import polars as pl

from harld.lexicon.model import Lexicon, embedded_wordnet

PERSON = "person%1:03:00::"
# What a name may be called without an asserted link. To guess at more than this, such as a
# person's trade, is to publish the corpus's opinion of them.
_NEUTRAL = (
    *(PERSON, "location%1:03:00::", "organization%1:14:00::"),
    *("city%1:15:00::", "company%1:14:01::", "language%1:10:00::", "body_of_water%1:17:00::"),
)


def wordnet_synsets(keys: Iterable[str]) -> pl.Series:
    """The rows of the embedded WordNet's synsets that have these sense keys."""
    return embedded_wordnet().senses.filter(pl.col("key").is_in(list(keys)))["synset"]


def counterparts(lexicon: Lexicon, synsets: pl.Series) -> pl.Series:
    """The lexicon's synsets that have the ILI ids of these of the embedded WordNet."""
    ilis = embedded_wordnet().synsets["ili"].gather(synsets)
    return lexicon.synsets.filter(pl.col("ili").is_in(ilis.implode()))["synset"]


def neutral_synsets(lexicon: Lexicon) -> pl.Series:
    return counterparts(lexicon, wordnet_synsets(_NEUTRAL))
