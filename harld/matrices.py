"""Moving between tables of ids and sparse matrices."""

import math

import numpy as np
import polars as pl
from scipy.sparse import csr_array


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
