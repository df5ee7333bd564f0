"""Thesauri and senses from dense vectors (section 4.6)."""

import dataclasses

import numba
import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from harld.core import progress
from harld.core.matrices import to_matrix
from harld.core.parallel import run_each, spans
from harld.core.tables import Inventory, Thesaurus

# A worker holds the cosines of one block of rows with one tile of columns: 8 MB.
_BLOCK_ROWS = 1024
_TILE_COLUMNS = 2048


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Scale each row to length 1, in place. A row of zeros stays as it is."""
    for start, stop in spans(len(matrix), _BLOCK_ROWS):
        rows = matrix[start:stop].astype(np.float64)
        lengths = np.linalg.norm(rows, axis=1, keepdims=True)
        matrix[start:stop] = rows / np.where(lengths > 0, lengths, 1)
    return matrix


def nearest(vectors: np.ndarray, owners: np.ndarray, k: int, jobs: int = 0) -> pl.DataFrame:
    """For each unit-length `row`, the `k` of highest positive cosine that have another owner."""
    k = min(k, len(vectors))

    def block(span: tuple[int, int]) -> pl.DataFrame:
        rows = slice(*span)
        scores = np.zeros((span[1] - span[0], k), np.float32)
        found = np.zeros(scores.shape, np.uint32)
        for start, stop in spans(len(vectors), _TILE_COLUMNS):
            cosines = vectors[rows] @ vectors[start:stop].T
            _keep_best(cosines, start, owners[rows], owners, scores, found)
        row = np.arange(*span, dtype=np.uint32).repeat(k)
        table = pl.DataFrame({"row": row, "neighbour": found.ravel(), "score": scores.ravel()})
        return table.filter(pl.col("score") > 0).with_columns(pl.col("score").clip(0, 1))

    pieces = spans(len(vectors), _BLOCK_ROWS)
    # One BLAS thread a block: sums then come out the same on any number of cores.
    with threadpool_limits(1):
        blocks = run_each(block, pieces, jobs)
        return pl.concat(progress.track(blocks, "Nearest vectors", len(pieces)))


@numba.njit(nogil=True, cache=True)
def _keep_best(
    cosines: np.ndarray,
    first_column: int,
    row_owners: np.ndarray,
    owners: np.ndarray,
    scores: np.ndarray,
    found: np.ndarray,
) -> None:
    """Merge a tile into each row's sorted list. Of equals, the earlier column stays ahead."""
    last = scores.shape[1] - 1
    for row in range(len(cosines)):
        tile, kept, columns = cosines[row], scores[row], found[row]
        least = kept[last]
        for offset in range(len(tile)):
            cosine = tile[offset]
            if cosine > least and owners[first_column + offset] != row_owners[row]:
                place = last
                while place > 0 and kept[place - 1] < cosine:
                    kept[place], columns[place] = kept[place - 1], columns[place - 1]
                    place -= 1
                kept[place], columns[place] = cosine, first_column + offset
                least = kept[last]


def vector_thesaurus(words: pl.DataFrame, vectors: np.ndarray, k: int, jobs: int = 0) -> Thesaurus:
    """Option 1: each word's nearest words."""
    neighbours = nearest(vectors, np.arange(len(words), dtype=np.uint32), k, jobs)
    return Thesaurus(words, neighbours.rename({"row": "word"}))


def pool_senses(inventory: Inventory, vectors: np.ndarray, k: int, jobs: int = 0) -> Inventory:
    """Option 2: a sense's vector is the weighted mean of its members' word vectors."""
    related, shape = inventory.related, (len(inventory.senses), len(vectors))
    members = to_matrix(related["sense"], related["word"], related["weight"], shape)
    return _with_nearest_senses(inventory, unit_rows(members @ vectors), k, jobs)


def vector_senses(
    words: pl.DataFrame, keys: pl.DataFrame, vectors: np.ndarray, k: int, jobs: int = 0
) -> Inventory:
    """Option 3: each vector is a sense, which `keys` names by `word` and `cid`."""
    share = 1 / pl.len().over("word")
    senses = keys.with_row_index("sense").with_columns(induced=True, share=share, title=None)
    return _with_nearest_senses(Inventory(words=words, senses=senses), vectors, k, jobs)


def _with_nearest_senses(inventory: Inventory, vectors: np.ndarray, k: int, jobs: int) -> Inventory:
    """Related senses come disambiguated. Of one word's senses, only the nearest is meant."""
    word_of = inventory.senses["word"]
    related = nearest(vectors, word_of.to_numpy(writable=True), k, jobs).select(
        sense="row",
        word=pl.lit(word_of).gather("neighbour"),
        target="neighbour",
        weight=pl.col("score").cast(pl.Float64).round_sig_figs(4),
    )
    pair = pl.col("sense").cast(pl.UInt64) * 2**32 + pl.col("word")
    return dataclasses.replace(inventory, related=related.filter(pair.is_first_distinct()))
