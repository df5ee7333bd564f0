"""Choosing the sense of each related term and hypernym (Algorithm 1)."""

import dataclasses

import numba
import numpy as np
import polars as pl

from harld.core import progress
from harld.core.matrices import row_lengths, row_starts, scale_rows, to_matrix
from harld.core.parallel import run_each, spans
from harld.core.tables import UNRESOLVED, Inventory
from harld.induce.rows import Rows, matrix_rows, table_rows

_BLOCK_SENSES = 2048


def disambiguate(inventory: Inventory, jobs: int = 0) -> Inventory:
    """Give a target to each edge that lacks one, if a sense of its word fits at all."""
    senses, related = inventory.senses, inventory.related
    shape = len(senses), len(inventory.words)
    clusters = to_matrix(related["sense"], related["word"], related["weight"], shape)
    clusters = scale_rows(clusters, row_lengths(clusters))
    word_of_sense = senses["word"].to_numpy(writable=True)
    known = word_of_sense, row_starts(senses["word"], len(inventory.words)), matrix_rows(clusters)

    def resolved(edges: pl.DataFrame, task: str) -> pl.DataFrame:
        if edges["target"].has_nulls():
            edges = edges.with_columns(target=pl.coalesce("target", best_senses(edges, task)))
        return edges.with_columns(pl.col("target").replace(UNRESOLVED, None))

    def best_senses(edges: pl.DataFrame, task: str) -> pl.Series:
        lists = table_rows(edges["sense"], edges["word"], edges["weight"], len(senses))
        pieces = spans(len(senses), _BLOCK_SENSES)
        blocks = run_each(lambda span: _best_senses(*known, lists, *span), pieces, jobs)
        found = pl.Series(np.concatenate(list(progress.track(blocks, task, len(pieces)))))
        return found.cast(pl.UInt32, strict=False)

    return dataclasses.replace(
        inventory,
        related=resolved(related, "Disambiguating related terms"),
        hypernyms=resolved(inventory.hypernyms, "Disambiguating hypernyms"),
    )


@numba.njit(nogil=True, cache=True)
def _best_senses(
    word_of_sense: np.ndarray,
    first_sense: np.ndarray,
    clusters: Rows,
    lists: Rows,
    first: int,
    stop: int,
) -> np.ndarray:
    """For each listed word, the sense whose unit-length cluster is nearest the list, or -1."""
    starts, words, weights = lists
    chosen = np.full(starts[stop] - starts[first], -1, np.int32)
    context = np.zeros(len(first_sense) - 1, np.float32)
    for sense in range(first, stop):
        edges = range(starts[sense], starts[sense + 1])
        for edge in edges:
            context[words[edge]] = weights[edge]
        context[word_of_sense[sense]] = 1
        for edge in edges:
            most = np.float32(0)
            lowest, end = first_sense[words[edge]], first_sense[words[edge] + 1]
            for candidate in range(lowest, end):
                product = np.float32(0)
                for i in range(clusters.starts[candidate], clusters.starts[candidate + 1]):
                    product += context[clusters.columns[i]] * clusters.values[i]
                    if end - lowest == 1 and product > 0:
                        break  # a word's only sense just has to fit at all
                if product > most:
                    most, chosen[edge - starts[first]] = product, candidate
        for edge in edges:
            context[words[edge]] = 0
        context[word_of_sense[sense]] = 0
    return chosen
