"""The fine clusters of each word's uses, described for merging."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array, vstack
from scipy.spatial.distance import squareform

from harld.core.dense import group_sums, squared_distances
from harld.core.matrices import narrowed, row_numbers, row_sums, to_matrix, with_values
from harld.core.tables import Counts
from harld.core.uses import WORD, in_sense_space
from harld.induce.rows import Rows, matrix_rows
from harld.induce.thesaurus import apart_by_part, part_numbers
from harld.induce.top_products import top_rows
from harld.induce.uses.merging import Clusters
from harld.induce.weights import PMI_POWER

# n uses make 0.55 * sqrt(n) fine clusters, within these bounds.
_CLUSTERS_A_ROOT_USE, _FEWEST_CLUSTERS, _MOST_CLUSTERS = 0.55, 3, 10
# So much of the difference between a word's inflections is removed. The rest lets "arms" part
# from "arm". A form of few uses is taken to differ less than it seems to.
_INFLECTION_REMOVED, _UNSEEN_USES = 0.7, 3
_CANDIDATES = 200  # similar words that a cluster's members are chosen from


@dataclass(frozen=True)
class WordUses:
    """The n sampled uses of one word."""

    word: int
    vectors: np.ndarray  # (n, 2, d), as encoded
    plain: np.ndarray  # the same, with most of the effect of inflection removed
    features: csr_array  # (n, all features)

    @classmethod
    def of(cls, word: int, vectors: np.ndarray, forms: np.ndarray, features: csr_array) -> Self:
        """`forms` has a number for each use's spelling."""
        _, forms, sizes = np.unique(forms, return_inverse=True, return_counts=True)
        words, plain = vectors[:, WORD], vectors.copy()
        shifts = group_sums(words - words.mean(axis=0), forms, len(sizes))
        plain[:, WORD] -= (_INFLECTION_REMOVED * shifts / (sizes + _UNSEEN_USES)[:, None])[forms]
        return cls(word, vectors, plain, features)


def ward_labels(uses: WordUses, metric: np.ndarray) -> np.ndarray:
    """Each use's fine cluster, from 0, by Ward's method."""
    count = len(uses.plain)
    if count < _FEWEST_CLUSTERS:
        return np.zeros(count, np.int64)
    distances = np.sqrt(squared_distances(in_sense_space(uses.plain, metric)))
    tree = linkage(squareform(distances, checks=False), "ward")
    wanted = np.clip(int(_CLUSTERS_A_ROOT_USE * count**0.5), _FEWEST_CLUSTERS, _MOST_CLUSTERS)
    return np.asarray(fcluster(tree, wanted, "maxclust") - 1)


@dataclass(frozen=True)
class FeatureIndex:
    """Finds the words, of its own part of speech, whose features are like a cluster's."""

    words_of_feature: Rows
    parts: np.ndarray  # a number for each word's part of speech
    spellings: np.ndarray  # a number for each word's lemma, in any letter case
    rarities: np.ndarray  # -log2 of each feature's probability

    @classmethod
    def of(cls, counts: Counts, features: csr_array) -> Self:
        """`features` are the words' feature vectors."""
        parts = part_numbers(counts.words)
        vectors = apart_by_part(features, parts)
        spellings = counts.words["lemma"].str.to_lowercase().rank("dense").to_numpy()
        rarities = np.log2(counts.grand_total["total"].item() / counts.features["total"].to_numpy())
        return cls(matrix_rows(vectors.T.tocsr()), parts, spellings, rarities.astype(np.float32))

    def described(self, labelled: list[tuple[WordUses, np.ndarray]]) -> Iterator[Clusters]:
        """The clusters of some words, from their uses and the cluster of each use."""
        counts = [_membership(labels) @ uses.features for uses, labels in labelled]
        if not counts:
            return
        words = np.repeat([uses.word for uses, _ in labelled], [one.shape[0] for one in counts])
        overlaps, first = self._overlaps(vstack(counts, format="csr"), words), 0
        for (uses, labels), own in zip(labelled, counts, strict=True):
            size = own.shape[0]
            features, feature_counts = narrowed(own)
            candidates, products = narrowed(overlaps[first : first + size])
            first += size
            yield Clusters(
                sizes=np.bincount(labels).astype(np.float32),
                sums=group_sums(uses.plain, labels, size),
                features=feature_counts.toarray(),
                rarities=self.rarities[features],
                overlaps=products.toarray(),
                candidates=candidates,
            )

    def _overlaps(self, counts: csr_array, words: np.ndarray) -> csr_array:
        """The largest products of each cluster's features with other words' feature vectors."""
        shares = counts.data / row_sums(counts)[row_numbers(counts)]
        pmi = (np.log2(shares) + self.rarities[counts.indices]).clip(1e-6)
        weights = with_values(counts, pmi**PMI_POWER * np.sqrt(counts.data))
        rows = matrix_rows(apart_by_part(weights, self.parts[words]))
        top = top_rows(rows, self.words_of_feature, len(self.parts), _CANDIDATES)
        spelling = pl.lit(pl.Series(self.spellings))
        own = pl.lit(pl.Series(self.spellings[words])).gather("row")
        top = top.filter(spelling.gather("column") != own)
        return to_matrix(top["row"], top["column"], top["value"], (len(words), len(self.parts)))


def _membership(labels: np.ndarray) -> csr_array:
    return csr_array((np.ones(len(labels), np.float32), (labels, np.arange(len(labels)))))
