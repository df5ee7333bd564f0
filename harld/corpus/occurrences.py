"""Where a corpus's counted words occur: in which passage, and with which features."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from harld.core.tables import Counts, tagged
from harld.core.uses import PASSAGE_TERMS
from harld.corpus.count import ParsedCorpus


@dataclass(frozen=True)
class WordIds:
    """The ids that the counts gave to words and features."""

    words: pl.DataFrame  # `name` and `word`
    features: pl.DataFrame  # `name` and `feature`

    @classmethod
    def of(cls, counts: Counts) -> Self:
        words = counts.words.select("word", name=tagged())
        return cls(words, counts.features.select("feature", "name"))

    def terms(self, terms: pl.DataFrame) -> pl.DataFrame:
        """The terms with their `passage`, from 0.

        Those that are counted have their `word`, and their `place` among the passage's words.
        """
        place, length = pl.int_range(pl.len()).over("sentence"), pl.len().over("sentence")
        part = place * (1 + (length - 1) // PASSAGE_TERMS) // length
        terms = terms.with_columns(part=part, name=tagged())
        terms = terms.with_columns(passage=pl.struct("sentence", "part").rle_id())
        terms = terms.join(self.words, on="name", how="left", maintain_order="left").drop("name")
        return terms.with_columns(place=pl.col("word").cum_count().over("passage").cast(int) - 1)

    def features_at(
        self, corpus: ParsedCorpus, terms: pl.DataFrame, rows: pl.Series
    ) -> pl.DataFrame:
        """Each of these rows of the terms with each counted `feature` that it has, sorted."""
        found = corpus.features(terms).filter(pl.col("row").is_in(rows.implode()))
        found = found.select("row", name="feature").join(self.features, on="name")
        return found.select("row", "feature").sort("row", "feature")
