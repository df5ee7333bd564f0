"""Weighting and pruning each word's features (section 4.1)."""

import numpy as np
from scipy.sparse import csr_array

from harld.core.matrices import row_lengths, row_starts, scale_rows, with_values
from harld.core.settings.senses import WeightSettings
from harld.core.tables import Counts

PMI_POWER = 0.75
# Names in a context tell more of a word's topic than of its kind.
_NAME_WEIGHT = 0.7
# Each vector is measured as if it had this many more features, which no other word shares.
_UNSEEN_FEATURES = 10


def pmi(counts: Counts, pairs: csr_array) -> np.ndarray:
    """Pointwise mutual information, in bits, of each stored cell of a matrix of counts."""
    ratios = np.repeat(counts.word_totals["total"].to_numpy().astype(float), np.diff(pairs.indptr))
    ratios *= counts.features["total"].to_numpy()[pairs.indices]
    np.divide(counts.grand_total["total"].item(), ratios, out=ratios)
    ratios *= pairs.data
    np.log2(ratios, out=ratios)
    return ratios


def lmi(counts: Counts, pairs: csr_array) -> csr_array:
    """Local mutual information."""
    return with_values(pairs, pairs.data * pmi(counts, pairs))


def salient_pairs(counts: Counts, settings: WeightSettings) -> csr_array:
    """The counts of the pairs whose LMI is positive, and in the top of both word and feature."""
    starts = row_starts(counts.pairs["word"], len(counts.words)).astype(np.int32)
    columns = counts.pairs["feature"].to_numpy().astype(np.int32)
    values = counts.pairs["count"].to_numpy().astype(np.float32)
    pairs = csr_array((values, columns, starts), shape=(len(counts.words), len(counts.features)))
    weights = lmi(counts, pairs)
    of_word = _top_cells(weights, settings.features_per_word)
    of_feature = _top_cells(weights.T.tocsr(), settings.words_per_feature).T.tocsr()
    pairs.data *= of_word.data & of_feature.data
    pairs.eliminate_zeros()
    return pairs


def feature_vectors(counts: Counts, pairs: csr_array) -> csr_array:
    """PMI weights, scaled so that a product is a cosine that shrinks where evidence is thin."""
    is_name = counts.features["name"].str.contains("#NP#", literal=True).to_numpy()
    weights = pmi(counts, pairs).astype(np.float32) ** PMI_POWER
    weights[is_name[pairs.indices]] *= _NAME_WEIGHT
    vectors = with_values(pairs, weights)
    squares = row_lengths(vectors) ** 2
    unseen = _UNSEEN_FEATURES * squares.sum() / max(vectors.nnz, 1)
    return scale_rows(vectors, np.sqrt(squares + unseen))


def _top_cells(weights: csr_array, k: int) -> csr_array:
    """Whether each cell is positive and among the `k` largest of its row, ties by column."""
    is_top = weights.data > 0
    for row in np.flatnonzero(np.diff(weights.indptr) > k):
        start, stop = weights.indptr[row : row + 2]
        is_top[start + np.argsort(-weights.data[start:stop], kind="stable")[k:]] = False
    return csr_array((is_top, weights.indices, weights.indptr), weights.shape)
