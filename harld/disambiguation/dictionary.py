"""What a word may mean: its induced senses and its WordNet synsets."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
import polars as pl

from harld.core.matrices import row_starts
from harld.disambiguation.profiles import Profiles
from harld.lexicon.induced import Resource
from harld.lexicon.model import PART_OF_TAG, likelihood, lookup_key

# How much less likely "Java" is to mean coffee than "java" is, and the reverse.
_OTHER_CASE = 0.03


class Word(NamedTuple):
    spelling: str
    part: str  # n, v, a, r, or empty if unknown
    case: Literal["capital", "small", "either"] = "either"


class Meanings(NamedTuple):
    """Rows of a `Listing`, each with its probability out of context."""

    rows: np.ndarray
    prior: np.ndarray


class Listing:
    """The rows of a table of meanings, found by the word that has them."""

    def __init__(self, table: pl.DataFrame, id_column: str, profiles: Profiles) -> None:
        is_capital = pl.col("lemma") != pl.col("lemma").str.to_lowercase()
        table = table.with_columns(term=profiles.terms_of(table["spelling"]), capital=is_capital)
        self.table = table.sort("term", maintain_order=True)
        self.ids = self.table[id_column].to_numpy()
        self._starts = row_starts(self.table["term"], len(profiles.terms))
        self._columns = [self.table[name].to_numpy() for name in ("part", "capital", "use")]

    def parts(self, term: int) -> Iterator[tuple[str, bool, float]]:
        """Each meaning's part of speech, whether it has a capital, and its use."""
        start, stop = self._starts[term : term + 2]
        return zip(*(column[start:stop].tolist() for column in self._columns), strict=True)

    def find(self, term: int, word: Word, is_strict: bool = False) -> Meanings:
        # A name is written with its capital, and an encoder may not see letter case.
        bars_names = is_strict and word.case == "small" and self.has_small(term, word.part)
        found = {
            row: use * (_OTHER_CASE if word.case == ("small" if capital else "capital") else 1)
            for row, (part, capital, use) in enumerate(self.parts(term), self._starts[term])
            if (word.part == part or "" in (word.part, part)) and not (capital and bars_names)
        }
        weights = np.array([*found.values()])
        return Meanings(np.array([*found], np.int64), weights / weights.sum())

    def has_small(self, term: int, part: str) -> bool:
        return any(own in (part, "") and not capital for own, capital, _ in self.parts(term))

    def row(self, number: int) -> dict[str, Any]:
        return self.table.row(number, named=True)


class Dictionary:
    def __init__(self, resource: Resource, profiles: Profiles) -> None:
        wordnet, self.terms, self._spellings = resource.wordnet, profiles.terms, profiles.spellings
        senses = wordnet.senses.join(
            wordnet.synsets.select("synset", "id", "part", "topic"), on="synset"
        )
        senses = senses.with_columns(spelling=lookup_key(), use=likelihood())
        # One synset may list a word twice, as "earth" and "Earth".
        senses = senses.sort("rank", "synset", "lemma", descending=[False, False, True])
        senses = senses.unique(["spelling", "synset"], keep="first", maintain_order=True)
        self.synsets = Listing(senses, "synset", profiles)
        self.topics = self.synsets.table["topic"].rank("dense").to_numpy()  # of its rows
        part = pl.col("pos").replace_strict(PART_OF_TAG, default="")
        induced = resource.senses.filter("induced").with_columns(part=part)
        self.senses = Listing(induced, "sense", profiles)

    def has_words_starting(self, start: str) -> bool:
        place = bisect_left(self._spellings, start)
        return place < len(self._spellings) and self._spellings[place].startswith(start)

    def meanings(self, word: Word) -> tuple[Meanings, Meanings]:
        """The senses and the synsets of a word of the vocabulary."""
        term = self.terms[word.spelling]
        # A bush is not one of the Bushes just because the corpus has only them.
        is_namesake = (
            word.case == "small"
            and self.synsets.has_small(term, word.part)
            and not self.senses.has_small(term, word.part)
        )
        nothing = Meanings(np.zeros(0, np.int64), np.zeros(0))
        senses = nothing if is_namesake else self.senses.find(term, word, is_strict=True)
        return senses, self.synsets.find(term, word)
