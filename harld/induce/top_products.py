"""The largest cells in each row of a sparse matrix product, without forming the product."""

from collections.abc import Iterator
from functools import partial

import numba
import numpy as np
import polars as pl
from scipy.sparse import csr_array, eye_array

from harld.core import progress
from harld.core.parallel import spans
from harld.induce.prefetch import prefetch
from harld.induce.rows import Rows, matrix_rows
from harld.workspace.cluster import run_anywhere

_BLOCK_ROWS = 1024
_PREFETCHED = np.uint64(48)
_LOW_BITS = np.uint64(0xFFFFFFFF)
_SHIFT = np.uint64(32)


def top_products(
    left: csr_array, right: csr_array, k: int, jobs: int, task: str, skip_diagonal: bool = False
) -> Iterator[pl.DataFrame]:
    """Blocks of `row`, `column` and `value`: the top `k` of each row of `left @ right`.

    Rows are best first, ties by column. All cells must be positive.
    """
    a, b = matrix_rows(left), matrix_rows(right)
    # A product of ones is a count: it needs no weights, and half the room in the cache.
    is_count = np.diff(left.indptr).max(initial=0) < 2**16 and all(
        (rows.values == 1).all() for rows in (a, b)
    )
    work = partial(_block, a, b, is_count, right.shape[1], k, skip_diagonal)
    pieces = spans(left.shape[0], _BLOCK_ROWS) or [(0, 0)]
    return progress.track(run_anywhere(work, pieces, jobs), task, len(pieces))


def top_rows(left: Rows, right: Rows, width: int, k: int) -> pl.DataFrame:
    """The same table for a product that is small enough for one block. It has `width` columns."""
    return _block(left, right, False, width, k, False, (0, len(left.starts) - 1))


def top_cells(matrix: csr_array, k: int) -> pl.DataFrame:
    """The same table for the positive cells of one matrix, which has no negative ones."""
    height, width = matrix.shape
    return top_rows(matrix_rows(eye_array(height, format="csr")), matrix_rows(matrix), width, k)


def _block(
    a: Rows, b: Rows, is_count: bool, width: int, k: int, skip_diagonal: bool, span: tuple[int, int]
) -> pl.DataFrame:
    sums = np.zeros(width, np.uint16 if is_count else np.float32)
    keys = np.zeros((span[1] - span[0], k), np.uint64)
    weights = None if is_count else b.values
    _top_rows(a, b.starts, b.columns, weights, span[0], skip_diagonal, sums, keys)
    keys.sort()
    found = keys[:, ::-1][keys[:, ::-1] > 0]
    return pl.DataFrame(
        {
            "row": np.repeat(np.arange(*span, dtype=np.uint32), np.count_nonzero(keys, axis=1)),
            "column": ~found.astype(np.uint32),
            "value": (found >> _SHIFT).astype(np.uint32).view(np.float32),
        }
    )


@numba.njit(nogil=True, cache=True)
def _top_rows(
    a: Rows,
    starts: np.ndarray,
    columns: np.ndarray,
    weights: np.ndarray | None,
    first: int,
    skip_diagonal: bool,
    sums: np.ndarray,
    keys: np.ndarray,
) -> None:
    """Fill each row of `keys` with the keys of its largest cells, in no order."""
    touched = np.empty(len(sums) + 1, np.uint32)
    kept = np.empty(3 * keys.shape[1], np.uint64)
    for row in range(first, first + len(keys)):
        count = np.uint64(0)
        for i in range(a.starts[row], a.starts[row + 1]):
            soon = starts[a.columns[min(int(np.int64(i)) + 2, len(a.columns) - 1)]]
            prefetch(columns, soon, soon + _PREFETCHED)
            if weights is not None:
                prefetch(weights, soon, soon + _PREFETCHED)
            inner, weight = a.columns[i], a.values[i]
            for j in range(starts[inner], starts[inner + 1]):
                column = columns[j]
                before = sums[column]
                touched[count] = column
                if weights is None:
                    sums[column] = before + np.uint16(1)
                    count += np.uint64(before == 0)
                else:
                    after = before + weight * weights[j]
                    sums[column] = after
                    count += np.uint64(before == 0) & np.uint64(after != 0)
        if skip_diagonal:
            sums[row] = 0
        _take_top(sums, touched[:count], kept, keys[row - first])


@numba.njit(nogil=True, cache=True)
def _take_top(sums: np.ndarray, touched: np.ndarray, kept: np.ndarray, top: np.ndarray) -> None:
    """Move the largest sums to `top`, and clear them all."""
    size, floor = np.uint64(0), _LOW_BITS
    for column in touched:
        # Positive floats order as their bits do, so one integer holds the value and the tie-break.
        bits = np.float32(sums[column]).view(np.uint32)
        key = np.uint64(bits) << _SHIFT | _LOW_BITS - np.uint64(column)
        sums[column] = 0
        kept[size] = key
        size += np.uint64(key > floor)
        if size == len(kept):
            floor, size = _select(kept, len(top)), np.uint64(len(top))
    if size > len(top):
        _select(kept[:size], len(top))
    for i in range(min(len(kept[:size]), len(top))):
        top[i] = kept[i]


@numba.njit(nogil=True, cache=True)
def _select(keys: np.ndarray, k: int) -> np.uint64:
    """Quickselect without branches: put the `k` largest keys first, and return their least."""
    while True:
        middle = k // 2 + len(keys) // 4
        pivot = keys[middle]
        keys[middle] = keys[-1]
        above = np.uint64(0)
        for i in range(len(keys) - 1):
            key = keys[i]
            keys[i], keys[above] = keys[above], key
            above += np.uint64(key > pivot)
        place = int(np.int64(above))
        keys[-1], keys[place] = keys[place], pivot
        if place == k - 1:
            return pivot  # type: ignore[no-any-return]
        if place >= k:
            keys = keys[:place]
        else:
            keys, k = keys[place + 1 :], k - place - 1
