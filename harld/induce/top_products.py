"""The largest cells in each row of a sparse matrix product, without forming the product."""

import numba
import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from harld import progress
from harld.parallel import run_each, spans

_BLOCK_ROWS = 1024
_LOW_BITS = np.uint64(0xFFFFFFFF)
_SHIFT = np.uint64(32)


def top_products(
    left: csr_array, right: csr_array, k: int, jobs: int, task: str, skip_diagonal: bool = False
) -> csr_array:
    """The top `k` of each row of `left @ right`, best first, ties by column. Cells are positive."""
    a, b, width = _arrays(left), _arrays(right), right.shape[1]

    def block(span: tuple[int, int]) -> csr_array:
        keys, starts = _top_rows(*a, *b, *span, width, k, skip_diagonal)
        values = (keys >> _SHIFT).astype(np.uint32).view(np.float32)
        columns = (_LOW_BITS - (keys & _LOW_BITS)).astype(np.int32)
        return csr_array((values, columns, starts), shape=(span[1] - span[0], width))

    pieces = spans(left.shape[0], _BLOCK_ROWS)
    blocks = list(progress.track(run_each(block, pieces, jobs), task, len(pieces)))
    return vstack(blocks, format="csr") if blocks else csr_array((0, width), dtype=np.float32)


def top_cells(matrix: csr_array, k: int, jobs: int, task: str) -> csr_array:
    """The top `k` of each row."""
    return top_products(eye_array(matrix.shape[0], format="csr"), matrix, k, jobs, task)


def _arrays(matrix: csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    # Unsigned indices spare the kernel a test for negative ones.
    return (
        matrix.indptr.astype(np.uint64),
        matrix.indices.astype(np.int32, copy=False).view(np.uint32),
        matrix.data.astype(np.float32, copy=False),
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
