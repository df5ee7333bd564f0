"""Dense vectors, as the rows of an array."""

import math

import numpy as np
import polars as pl
from scipy.sparse import csr_array

_LARGEST_BYTE = 127


def unit(vectors: np.ndarray) -> np.ndarray:
    """The vectors at length 1, as 32-bit floats. A zero vector stays one."""
    vectors = np.asarray(vectors, np.float32)
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))[..., None]
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def as_bytes(vectors: np.ndarray) -> np.ndarray:
    """The vectors' directions, in one signed byte a dimension. `unit` reads them back."""
    largest = np.abs(vectors).max(axis=1, keepdims=True, initial=0)
    scaled = vectors * (_LARGEST_BYTE / np.where(largest > 0, largest, 1))
    return np.asarray(np.rint(scaled), np.int8)


def group_sums(vectors: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """Row g, of `count`, is the sum of the vectors whose group is g."""
    cells = np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))
    rows = vectors.reshape(len(groups), math.prod(vectors.shape[1:]))
    sums = csr_array(cells, shape=(count, len(groups))) @ rows
    return np.asarray(sums).reshape(count, *vectors.shape[1:])


def row_dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The product of each row of one array with the same row of the other."""
    return np.asarray(np.einsum("nd,nd->n", first, second))


def to_column(vectors: np.ndarray) -> pl.Series:
    """An array of the shape (n, d), as a column of n lists."""
    return pl.Series(vectors).arr.to_list()


def from_column(lists: pl.Series, dimensions: int) -> np.ndarray:
    """A column of n lists of one length, as an array of the shape (n, dimensions)."""
    return lists.list.to_array(dimensions).to_numpy().reshape(len(lists), dimensions)


def squared_distances(first: np.ndarray, second: np.ndarray | None = None) -> np.ndarray:
    """Between each row of one array and each of the other, or of the same."""
    second = first if second is None else second
    squares = row_dots(first, first)[:, None] + row_dots(second, second)
    return np.asarray(np.maximum(squares - 2 * (first @ second.T), 0))


def group_means(vectors: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """Row g, of `count`, is the mean of the vectors whose group is g, or zero if none is."""
    sizes = np.bincount(groups, minlength=count).clip(1).astype(np.float32)
    return np.asarray((group_sums(vectors, groups, count).T / sizes).T)
