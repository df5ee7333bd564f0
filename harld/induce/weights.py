"""Weighting and pruning each word's features (section 4.1)."""

import numpy as np
from scipy.sparse import csr_array

from harld.induce.top_products import top_cells
from harld.matrices import binary, row_numbers, row_starts, with_values
from harld.settings.senses import WeightSettings
from harld.tables import Counts


def pmi(counts: Counts, pairs: csr_array) -> np.ndarray:
    """Pointwise mutual information, in bits, of each stored cell of a matrix of counts."""
    word_totals = counts.word_totals["total"].to_numpy().astype(np.float64)
    feature_totals = counts.features["total"].to_numpy().astype(np.float64)
    expected = word_totals[row_numbers(pairs)] * feature_totals[pairs.indices]
    return np.log2(pairs.data * (counts.grand_total["total"].item() / expected))


def lmi(counts: Counts, pairs: csr_array) -> csr_array:
    """Local mutual information."""
    return with_values(pairs, pairs.data * pmi(counts, pairs))


def salient_pairs(counts: Counts, settings: WeightSettings, jobs: int) -> csr_array:
    """The counts of the pairs whose LMI is positive, and in the top of both word and feature."""
    starts = row_starts(counts.pairs["word"], len(counts.words))
    columns = counts.pairs["feature"].to_numpy().astype(np.int32)
    values = counts.pairs["count"].to_numpy().astype(np.float32)
    pairs = csr_array((values, columns, starts), shape=(len(counts.words), len(counts.features)))
    weights = lmi(counts, pairs).maximum(0)
    weights.eliminate_zeros()
    of_word = _top_mask(weights, settings.features_per_word, jobs)
    of_feature = _top_mask(weights.T.tocsr(), settings.words_per_feature, jobs).T.tocsr()
    return pairs.multiply(of_word).multiply(of_feature).tocsr()


def _top_mask(weights: csr_array, k: int, jobs: int) -> csr_array:
    mask = binary(top_cells(weights, k, jobs, "Pruning features"))
    mask.sort_indices()
    return mask
