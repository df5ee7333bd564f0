"""Sparse rows as the compiled kernels take them."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.core.matrices import row_starts


class Rows(NamedTuple):
    """The arrays of a CSR matrix. Unsigned indices spare a kernel the test for negative ones."""

    starts: np.ndarray
    columns: np.ndarray
    values: np.ndarray


def matrix_rows(matrix: csr_array) -> Rows:
    return Rows(
        matrix.indptr.astype(np.uint64),
        matrix.indices.astype(np.int32, copy=False).view(np.uint32),
        matrix.data.astype(np.float32, copy=False),
    )


def table_rows(sorted_ids: pl.Series, columns: pl.Series, values: pl.Series, count: int) -> Rows:
    """The rows of a sorted table, in its own order."""
    return Rows(
        row_starts(sorted_ids, count).astype(np.uint64),
        columns.to_numpy(writable=True),
        values.cast(pl.Float32).to_numpy(writable=True),
    )
