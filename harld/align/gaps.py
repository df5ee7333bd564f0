"""The chance that a lexicon lacks a sense. That is far more than to have no confident link."""

import numpy as np
import polars as pl

from harld.core.languages import language
from harld.core.tables import is_name
from harld.lexicon.model import Lexicon, lookup_key

# These are stated priors, since no labelled data has both real senses and real gaps.
_UNLISTED = 0.95  # the lexicon has the lemma in no spelling
_SPELT_OTHERWISE = 0.3  # it has it with other punctuation, in the singular, or as another part
# The linker learns from cases of which a third lack their synset. Of a listed common word's real
# senses about one in twenty does, so its odds of "none" are scaled by this. Names are as it learnt.
_REAL_ODDS = 0.1


class GapFinder:
    def __init__(self, words: pl.DataFrame, lexicon: Lexicon) -> None:
        spellings = lexicon.senses.select(_bare(lookup_key())).to_series().unique().implode()
        key = lookup_key()
        stems = (
            key.str.replace(f"{rule.ending}$", rule.replacement)
            for rule in language(lexicon.language or "").inflections
        )
        is_spelt = pl.any_horizontal(_bare(one).is_in(spellings) for one in (key, *stems))
        columns = words.select(is_name(), is_spelt=is_spelt)
        self._is_name, self._is_spelt = (column.to_numpy() for column in columns)

    def chances(self, words: np.ndarray, no_link: np.ndarray) -> np.ndarray:
        """From the word of each of some senses, and the linker's chance that it has no link."""
        odds = no_link * np.where(self._is_name[words], 1, _REAL_ODDS)
        if_listed = np.minimum(odds / (odds + 1 - no_link), _UNLISTED)
        if_unlisted = np.where(self._is_spelt[words], _SPELT_OTHERWISE, _UNLISTED)
        return np.where(no_link < 1, if_listed, if_unlisted)


def _bare(key: pl.Expr) -> pl.Expr:
    return key.str.normalize("NFKD").str.replace_all(r"[^\p{L}\p{N}]", "")
