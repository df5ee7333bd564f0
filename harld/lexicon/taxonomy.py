"""Walking up and down a lexicon's taxonomy."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, eye_array

from harld.core.matrices import steps_from, to_matrix
from harld.lexicon.model import Lexicon

ITSELF, PARENT = 1, 2  # in `ancestor_steps`
_DEEPEST = 24


def ancestor_steps(lexicon: Lexicon) -> csr_array:
    """For each synset, itself as 1, its parents as 2, and so on up. Cycles do no harm."""
    size, parents = len(lexicon.synsets), lexicon.parents
    up = to_matrix(parents["source"], parents["target"], None, (size, size))
    return steps_from(eye_array(size, dtype=np.float32, format="csr"), up, _DEEPEST + 1)


def with_descendants(lexicon: Lexicon, synsets: pl.Series) -> pl.Series:
    return _closure(lexicon.parents, "target", "source", synsets)


def with_ancestors(lexicon: Lexicon, synsets: pl.Series) -> pl.Series:
    return _closure(lexicon.parents, "source", "target", synsets)


def _closure(edges: pl.DataFrame, start: str, end: str, nodes: pl.Series) -> pl.Series:
    reached = newest = nodes.unique()
    while len(newest):
        ends = edges.filter(pl.col(start).is_in(newest.implode()))[end]
        newest = ends.filter(~ends.is_in(reached.implode())).unique()
        reached = pl.concat([reached, newest])
    return reached
