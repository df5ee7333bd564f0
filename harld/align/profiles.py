"""What the words of a sense say about where in a lexicon it belongs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.align.graph import Graph
from harld.align.vocabulary import Vocabulary
from harld.core.matrices import (
    cells_at,
    dots,
    kept,
    row_numbers,
    row_starts,
    row_sums,
    scale_columns,
    scale_rows,
    shares,
    strongest,
    with_values,
)
from harld.core.tables import Inventory

_MEMBERS = 50
_LISTERS = 25
_LABELS = 10
_LEAST_READING = 0.05


@dataclass(frozen=True)
class Bag:
    """Weighted words for each sense of a block, and the synsets that they probably mean."""

    graph: Graph
    words: csr_array
    synsets: csr_array

    @cached_property
    def below(self) -> csr_array:
        """The weight at or under each synset."""
        return self.synsets @ self.graph.ancestors

    @cached_property
    def topics(self) -> np.ndarray:
        return np.asarray((self.synsets @ self.graph.topics).toarray())


@dataclass(frozen=True)
class Profile:
    """A block of senses."""

    senses: np.ndarray
    words: np.ndarray
    members: Bag
    labels: Bag
    listers: Bag  # the words whose own senses list this one

    @property
    def bags(self) -> dict[str, Bag]:
        return {"members": self.members, "labels": self.labels, "listers": self.listers}


class Profiler:
    """Lists count by their order alone, so that any tool's scale of weights will do."""

    def __init__(self, inventory: Inventory, graph: Graph) -> None:
        self.graph, self.vocabulary = graph, Vocabulary(inventory.words, graph)
        self._word = inventory.senses["word"].to_numpy()
        size, words = len(inventory.senses), len(self.vocabulary.words)
        related, labels = inventory.related, inventory.hypernyms
        self._members = _by_rank(related, "word", (size, words), _MEMBERS, 4)
        self._labels = _by_rank(labels, "word", (size, words), _LABELS, 1)
        listed = _by_rank(related, "target", (size, size), _MEMBERS, 4).T.tocsr()
        cells = listed.data, self._word[listed.indices].astype(np.int32), listed.indptr
        self._listers = csr_array(cells, shape=(size, words))

    def profile(self, senses: np.ndarray) -> Profile:
        words = self._word[senses]

        def others(lists: csr_array) -> csr_array:
            # The word itself, in another case or part of speech, would vouch for all its synsets.
            key = self.vocabulary.key
            return shares(kept(lists, key[lists.indices] != key[words][row_numbers(lists)]))

        members, labels = others(self._members[senses]), others(self._labels[senses])
        listers = shares(strongest(others(self._listers[senses]), _LISTERS))
        both = members + 0.3 * labels
        first = Bag(self.graph, both, both @ self.vocabulary.readings)
        bags = (self.in_context(lists, first) for lists in (members, labels, listers))
        return Profile(senses, words, *bags)

    def in_context(self, lists: csr_array, context: Bag) -> Bag:
        """Read each word in the meanings that are nearest the sense's other words."""
        graph, readings = self.graph, self.vocabulary.readings[lists.indices]
        rows, synsets = row_numbers(lists)[row_numbers(readings)], readings.indices
        nearness = dots(context.below, rows, scale_columns(graph.ancestors[synsets], graph.gain))
        nearness += 0.1 * context.topics[rows, graph.topic[synsets]]
        own = cells_at(context.synsets, rows, synsets) * (graph.content[synsets] + 0.1)
        likely = readings.data * (np.maximum(nearness - own, 0) + 0.01) ** 2
        likely = shares(with_values(readings, likely))
        likely = shares(kept(likely, likely.data >= _LEAST_READING))
        likely = scale_rows(likely, 1 / (row_sums(readings) * lists.data).clip(1e-9))
        cells = likely.data, likely.indices, likely.indptr[lists.indptr]
        meant = csr_array(cells, shape=(lists.shape[0], graph.size))
        meant.sum_duplicates()
        return Bag(graph, lists, meant)


def _by_rank(
    edges: pl.DataFrame, column: str, shape: tuple[int, int], limit: int, damping: int
) -> csr_array:
    """The first edges of each sense, weighing 1 / (rank + damping)."""
    starts = row_starts(edges["sense"], shape[0])
    lengths = np.minimum(np.diff(starts), limit)
    ends = np.append(0, np.cumsum(lengths)).astype(np.int32)
    ranks = np.arange(ends[-1], dtype=np.int32) - np.repeat(ends[:-1], lengths)
    found = edges[column].gather(
        np.repeat(starts[:-1].astype(np.uint32), lengths) + ranks.view(np.uint32)
    )
    weights = 1 / (ranks + 1 + damping).astype(np.float32)
    matrix = csr_array((weights, found.fill_null(0).to_numpy().astype(np.int32), ends), shape)
    return kept(matrix, found.is_not_null().to_numpy()) if found.has_nulls() else matrix
