"""Arithmetic on the rows of sparse matrices, and on chosen pairs of rows."""

import itertools

import numpy as np
from scipy.sparse import csr_array

from harld.matrices import row_numbers, scale_rows, with_values

# Rows are laid out densely, as many at a time as fit a processor's cache.
_DENSE_CELLS = 1_000_000


def cells_at(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """`matrix[rows, columns]` for ascending rows, several times faster than by searching."""
    height, width = matrix.shape
    step = max(1, min(height, _DENSE_CELLS // max(width, 1)))
    offsets = np.arange(height) % step * width
    stored = np.repeat(offsets, np.diff(matrix.indptr)) + matrix.indices
    wanted = offsets[rows] + columns
    dense, found = np.zeros(step * width, np.float32), np.zeros(len(rows), np.float32)
    edges = np.append(np.arange(0, height, step), height)
    cuts = zip(matrix.indptr[edges].tolist(), np.searchsorted(rows, edges).tolist(), strict=True)
    for (start, first), (stop, last) in itertools.pairwise(cuts):
        if last > first:
            dense[stored[start:stop]] = matrix.data[start:stop]
            found[first:last] = dense[wanted[first:last]]
            dense[stored[start:stop]] = 0
    return found


def cells_under(matrix: csr_array, rows: np.ndarray, pattern: csr_array) -> np.ndarray:
    """The values at the stored cells of `pattern`, whose row i stands for `rows[i]`."""
    return cells_at(matrix, np.repeat(rows, np.diff(pattern.indptr)), pattern.indices)


def dots(matrix: csr_array, rows: np.ndarray, other: csr_array) -> np.ndarray:
    """The product of row `rows[i]` and row i of `other`, for each i."""
    return row_sums(other, cells_under(matrix, rows, other) * other.data)


def _reduced(reduce: np.ufunc, matrix: csr_array, values: np.ndarray | None) -> np.ndarray:
    filled = np.diff(matrix.indptr) > 0
    result = np.zeros(matrix.shape[0], np.float32)
    values = matrix.data if values is None else values
    result[filled] = reduce.reduceat(values, matrix.indptr[:-1][filled])
    return result


def row_sums(matrix: csr_array, values: np.ndarray | None = None) -> np.ndarray:
    """Each row's sum: of its cells, or of `values` put in their places."""
    return _reduced(np.add, matrix, values)


def row_maxima(matrix: csr_array, values: np.ndarray | None = None) -> np.ndarray:
    return _reduced(np.maximum, matrix, values)


def shares(matrix: csr_array) -> csr_array:
    """Rows that add up to 1."""
    return scale_rows(matrix, row_sums(matrix))


def unit_rows(matrix: csr_array) -> csr_array:
    return scale_rows(matrix, np.sqrt(row_sums(matrix, matrix.data**2)))


def kept(matrix: csr_array, is_kept: np.ndarray) -> csr_array:
    """The matrix with only some of its stored cells."""
    starts = np.append(0, np.cumsum(is_kept))[matrix.indptr].astype(matrix.indptr.dtype)
    return csr_array((matrix.data[is_kept], matrix.indices[is_kept], starts), matrix.shape)


def strongest(matrix: csr_array, limit: int) -> csr_array:
    """Each row's largest cells, which must be positive. Of equals, the first stored stay."""
    rows = row_numbers(matrix)
    # Positive floats are in the same order as their bits.
    keys = (rows.astype(np.int64) << 32) - matrix.data.astype(np.float32).view(np.int32)
    ranks = np.empty(matrix.nnz, np.int64)
    ranks[np.argsort(keys, kind="stable")] = np.arange(matrix.nnz) - matrix.indptr[rows]
    return kept(matrix, ranks < limit)


def scale_columns(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return with_values(matrix, matrix.data * factors[matrix.indices])
