"""The largest cells in each row of a sparse matrix product, without forming the product."""

from collections.abc import Iterator
from functools import partial

import numba
import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld import progress
from harld.cluster import run_anywhere
from harld.induce.rows import Rows, matrix_rows
from harld.parallel import spans

_BLOCK_ROWS = 1024
_LOW_BITS = np.uint64(0xFFFFFFFF)
_SHIFT = np.uint64(32)


def top_products(
    left: csr_array, right: csr_array, k: int, jobs: int, task: str, skip_diagonal: bool = False
) -> Iterator[pl.DataFrame]:
    """Blocks of `row`, `column` and `value`: the top `k` of each row of `left @ right`.

    Rows are best first, ties by column. All cells must be positive.
    """
    work = partial(_block, matrix_rows(left), matrix_rows(right), right.shape[1], k, skip_diagonal)
    pieces = spans(left.shape[0], _BLOCK_ROWS) or [(0, 0)]
    return progress.track(run_anywhere(work, pieces, jobs), task, len(pieces))


def _block(
    left: Rows, right: Rows, width: int, k: int, skip_diagonal: bool, span: tuple[int, int]
) -> pl.DataFrame:
    keys, starts = _top_rows(*left, *right, *span, width, k, skip_diagonal)
    return pl.DataFrame(
        {
            "row": np.repeat(np.arange(*span, dtype=np.uint32), np.diff(starts)),
            "column": ~keys.astype(np.uint32),
            "value": (keys >> _SHIFT).astype(np.uint32).view(np.float32),
        }
    )


@numba.njit(nogil=True, cache=True)
def _top_rows(
    a_starts: np.ndarray,
    a_columns: np.ndarray,
    a_values: np.ndarray,
    b_starts: np.ndarray,
    b_columns: np.ndarray,
    b_values: np.ndarray,
    first: int,
    stop: int,
    width: int,
    k: int,
    skip_diagonal: bool,
) -> tuple[np.ndarray, np.ndarray]:
    sums = np.zeros(width, np.float32)
    bits = sums.view(np.uint32)
    touched = np.empty(width + 1, np.uint32)
    keys = np.empty((stop - first) * min(k, width), np.uint64)
    starts = np.zeros(stop - first + 1, np.int32)
    for row in range(first, stop):
        count = np.uint64(0)
        for i in range(a_starts[row], a_starts[row + 1]):
            inner, weight = a_columns[i], a_values[i]
            for j in range(b_starts[inner], b_starts[inner + 1]):
                column = b_columns[j]
                before = sums[column]
                after = before + weight * b_values[j]
                touched[count] = column
                count += np.uint64((before == 0) & (after != 0))
                sums[column] = after
        # Positive floats order as their bits do, so one integer holds the value and the tie-break.
        heap = keys[starts[row - first] :]
        size = 0
        for column in touched[:count]:
            key = (np.uint64(bits[column]) << _SHIFT) | (_LOW_BITS - np.uint64(column))
            sums[column] = 0
            if skip_diagonal and column == row:
                continue
            if size < k:
                heap[size] = key
                size += 1
                if size == k:
                    _heapify(heap, size)
            elif key > heap[0]:
                _sift_down(heap, size, 0, key)
        if size < k:
            _heapify(heap, size)
        for last in range(size - 1, 0, -1):
            key, heap[last] = heap[last], heap[0]
            _sift_down(heap, last, 0, key)
        starts[row - first + 1] = starts[row - first] + size
    return keys[: starts[-1]], starts


@numba.njit(nogil=True, cache=True)
def _heapify(heap: np.ndarray, size: int) -> None:
    for node in range(size // 2 - 1, -1, -1):
        _sift_down(heap, size, node, heap[node])


@numba.njit(nogil=True, cache=True, inline="always")
def _sift_down(heap: np.ndarray, size: int, node: int, key: np.uint64) -> None:
    child = 2 * node + 1
    while child < size:
        if child + 1 < size:
            child += heap[child + 1] < heap[child]
        if heap[child] >= key:
            break
        heap[node] = heap[child]
        node, child = child, 2 * child + 1
    heap[node] = key
