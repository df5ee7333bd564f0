"""Sparse matrices: to and from tables of ids, and arithmetic on their rows."""

import itertools
import math

import numpy as np
import polars as pl
from scipy.sparse import csr_array

# `cells_at` lays rows out densely, as many at a time as fit a processor's cache.
_DENSE_CELLS = 1_000_000


def to_matrix(
    rows: pl.Series, columns: pl.Series, values: pl.Series | None, shape: tuple[int, int]
) -> csr_array:
    """Repeated cells add up; without `values`, each row of the table counts 1."""
    data = np.ones(len(rows), np.float32) if values is None else values.to_numpy()
    cells = (rows.to_numpy().astype(np.int32), columns.to_numpy().astype(np.int32))
    return csr_array((data.astype(np.float32), cells), shape=shape)


def to_table(matrix: csr_array, row: str, column: str, value: str) -> pl.DataFrame:
    """The stored cells, in their stored order."""
    return pl.DataFrame(
        {
            row: row_numbers(matrix).astype(np.uint32),
            column: matrix.indices.astype(np.uint32),
            value: matrix.data,
        }
    )


def row_numbers(matrix: csr_array) -> np.ndarray:
    """The row of each stored cell."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def with_values(matrix: csr_array, values: np.ndarray) -> csr_array:
    """The same cells holding other values."""
    return csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), matrix.shape)


def binary(matrix: csr_array) -> csr_array:
    return with_values(matrix, np.ones(matrix.nnz, np.float32))


def scale_rows(matrix: csr_array, divisors: np.ndarray) -> csr_array:
    """Each row divided by its divisor. A row whose divisor is 0 is left as it is."""
    safe = np.where(divisors > 0, divisors, 1)
    return with_values(matrix, matrix.data / np.repeat(safe, np.diff(matrix.indptr)))


def row_lengths(matrix: csr_array) -> np.ndarray:
    """Euclidean lengths."""
    squares = np.square(matrix.data, dtype=np.float64)
    return np.sqrt(np.bincount(row_numbers(matrix), squares, matrix.shape[0]))


def row_starts(sorted_ids: pl.Series, count: int) -> np.ndarray:
    """Where each id's rows start in a sorted table, and where the last one's end."""
    return np.searchsorted(sorted_ids.to_numpy(), np.arange(count + 1, dtype=np.uint32))


def steps_from(first: csr_array, graph: csr_array, most: float = math.inf) -> csr_array:
    """The cells of `first` as 1, the further nodes that the graph leads to as 2, and so on."""
    steps, newest, step = first, first, 1
    while newest.nnz and step < most:
        step += 1
        reached = binary(newest @ graph)
        reached.sort_indices()
        newest = reached - reached.multiply(binary(steps))
        steps = steps + newest * step
    return steps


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


def narrowed(matrix: csr_array) -> tuple[np.ndarray, csr_array]:
    """The columns that have any cells, and the matrix of only those."""
    columns, places = np.unique(matrix.indices, return_inverse=True)
    return columns, csr_array((matrix.data, places, matrix.indptr), (matrix.shape[0], len(columns)))


def from_lists(lists: pl.Series, width: int) -> csr_array:
    """A row for each list of columns, with a 1 in each of them."""
    starts = np.append(0, np.cumsum(lists.list.len().to_numpy())).astype(np.int32)
    columns = lists.explode().drop_nulls().to_numpy().astype(np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(lists), width))
