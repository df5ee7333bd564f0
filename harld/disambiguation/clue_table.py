"""The words of each sense's strongest clues."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.core.tables import best
from harld.lexicon.induced import Resource, clue_word

_KEPT, _PAGE_SENSES = 30, 1024


class ClueTable:
    """Millions of clues take seconds to parse, so a page is read when a text first needs it."""

    def __init__(self, resource: Resource, terms: dict[str, int]) -> None:
        self._clues, self._terms, senses = resource.scan("clues"), terms, len(resource.senses)
        self._columns = np.zeros((senses, _KEPT), np.int32)
        self._weights = np.zeros((senses, _KEPT), np.float32)
        self._read: set[int] = set()

    def rows(self, senses: np.ndarray) -> csr_array:
        for page in set((senses // _PAGE_SENSES).tolist()) - self._read:
            self._read_page(page)
        starts = np.arange(len(senses) + 1, dtype=np.int32) * _KEPT
        cells = self._weights[senses].ravel(), self._columns[senses].ravel(), starts
        rows = csr_array(cells, (len(senses), len(self._terms)))
        rows.sum_duplicates()
        return rows

    def _read_page(self, page: int) -> None:
        first = page * _PAGE_SENSES
        is_inside = pl.col("sense").is_between(first, first + _PAGE_SENSES - 1)
        clues = best(self._clues.filter(is_inside).collect(), _KEPT)
        words = clues.select(clue_word()).to_series().to_list()
        columns = np.array([self._terms.get(word, -1) for word in words], np.int32)
        place = clues["sense"].to_numpy(), clues["rank"].to_numpy() - 1
        self._columns[place] = np.maximum(columns, 0)
        self._weights[place] = np.sqrt(clues["weight"].to_numpy()) * (columns >= 0)
        self._read.add(page)
