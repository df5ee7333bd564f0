"""Context clues: the features that point to a sense (section 4.5)."""

import dataclasses
from collections.abc import Iterator

import numba
import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.core import progress
from harld.core.matrices import row_starts, scale_rows, to_matrix, with_values
from harld.core.parallel import run_each, spans
from harld.core.settings.senses import SenseSettings
from harld.core.tables import Counts, Inventory, clue_name
from harld.induce.overlap import own_features
from harld.induce.rows import Rows, matrix_rows, table_rows
from harld.induce.top_products import top_cells, top_products
from harld.induce.weights import feature_vectors, lmi

KEPT_CLUES = 100
_BLOCK_WORDS = 2048
_FAIR_PART = 2 / 3  # of an even share among the word's senses


def add_clues(
    inventory: Inventory, counts: Counts, pairs: csr_array, settings: SenseSettings, jobs: int = 0
) -> Inventory:
    """Give each sense its clues, from the salient `pairs` of the counts."""
    # Features that differ only in a part of speech are published as one clue.
    names = counts.features.select("feature", name=clue_name(pl.col("name")))
    names = names.with_columns(clue=pl.col("name").rank("dense") - 1)
    merge = to_matrix(names["feature"], names["clue"], None, (len(names), len(names)))
    find = _members_clues if settings.induction == "paper" else _own_clues
    clues = pl.concat(find(inventory, counts, pairs, merge, jobs)).select(
        sense="row",
        feature=pl.lit(names["name"].unique().sort()).gather("column"),
        weight=pl.col("value").cast(pl.Float64).round_sig_figs(4),
    )
    return dataclasses.replace(inventory, clues=clues, forms=counts.forms)


def _members_clues(
    inventory: Inventory, counts: Counts, pairs: csr_array, merge: csr_array, jobs: int
) -> Iterator[pl.DataFrame]:
    """Equation 2: the weighted mean of the members' LMI vectors."""
    related = inventory.related
    shape = len(inventory.senses), len(counts.words)
    members = to_matrix(related["sense"], related["word"], related["weight"], shape)
    members = scale_rows(members, members.sum(axis=1))
    return top_products(members, lmi(counts, pairs) @ merge, KEPT_CLUES, jobs, "Context clues")


def _own_clues(
    inventory: Inventory, counts: Counts, pairs: csr_array, merge: csr_array, jobs: int
) -> Iterator[pl.DataFrame]:
    """The word's own features, shared out among its senses as their members have them."""
    senses, related = inventory.senses, inventory.related
    first_sense = row_starts(senses["word"], len(counts.words))
    squares = related["weight"] ** 2
    pulls = squares / np.bincount(related["sense"], squares)[related["sense"]]
    clusters = table_rows(related["sense"], related["word"], pulls, len(senses))
    cids = senses["cid"].cast(pl.Int32).gather(related["sense"]).to_numpy(writable=True)
    vectors = matrix_rows(feature_vectors(counts, pairs))
    salience = lmi(counts, pairs)

    def block(span: tuple[int, int]) -> pl.DataFrame:
        first, stop = first_sense[span[0]], first_sense[span[1]]
        own = salience[senses["word"][int(first) : int(stop)].to_numpy()]
        fits = _fits(vectors, pairs.shape[1], clusters, cids, first_sense, *span, own.nnz)
        clues = top_cells(with_values(own, np.sqrt(own.data * fits)) @ merge, KEPT_CLUES)
        return clues.with_columns(pl.col("row") + int(first))

    pieces = spans(len(counts.words), _BLOCK_WORDS)
    return progress.track(run_each(block, pieces, jobs), "Context clues", len(pieces))


@numba.njit(nogil=True, cache=True)
def _fits(
    vectors: Rows,
    features: int,
    clusters: Rows,
    cids: np.ndarray,
    first_sense: np.ndarray,
    first: int,
    stop: int,
    cells: int,
) -> np.ndarray:
    """For each sense and feature of its word: the members' mean, times its part of all senses'."""
    fits = np.zeros(cells, np.float32)
    slot_of = np.zeros(features, np.uint16)
    done = 0
    for word in range(first, stop):
        starts = clusters.starts[first_sense[word] : first_sense[word + 1] + 1]
        senses = len(starts) - 1
        rows = slice(starts[0], starts[-1])
        members, pulls = clusters.columns[rows], clusters.values[rows]
        means = own_features(vectors, word, members, pulls, cids[rows], senses, slot_of)
        for feature in range(means.shape[1]):
            total = 0.0
            for sense in range(senses):
                total += means[sense, feature]
            for sense in range(senses):
                mean = means[sense, feature]
                # A feature that mostly belongs to another sense is no clue to this one.
                if mean * senses > _FAIR_PART * total:
                    fits[done + sense * means.shape[1] + feature] = mean * mean / total
        done += means.size
    return fits
