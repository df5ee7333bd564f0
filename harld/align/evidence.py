"""Naming the words of a sense that support a link or a type."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from harld.align.profiles import Profile, Profiler
from harld.core.matrices import row_numbers, row_sums, scale_columns, strongest, with_values
from harld.core.tables import best

EVIDENCE_WORDS = 8
_WORDS_TRIED = 30
# Sharing only a class as wide as "artifact", or one common word of a gloss, is no support.
_LEAST_SUPPORT = 0.06


class EvidenceFinder:
    """Matches are given as `row` of the profile and `synset`."""

    def __init__(self, profiler: Profiler) -> None:
        self._graph, self._vocabulary = graph, vocabulary = profiler.graph, profiler.vocabulary
        places = scale_columns(graph.near + graph.related, graph.content)
        self._traits = hstack([places, graph.glosses], format="csr")
        self._traits.sort_indices()
        readings = with_values(vocabulary.readings, np.sqrt(vocabulary.readings.data))
        itself = hstack([csr_array(readings.shape, dtype=np.float32), vocabulary.terms], "csr")
        self._word_traits = readings @ self._traits + itself
        self._word_traits.sort_indices()
        self._word_classes = readings @ graph.ancestors
        self._word_classes.sort_indices()

    def of_links(self, profile: Profile, links: pl.DataFrame) -> pl.Series:
        """Words near the synset in the lexicon, in its gloss, or with a gloss like it."""
        words = self._words(profile)[links["row"].to_numpy()]
        synsets = links["synset"].to_numpy()[row_numbers(words)]
        support = row_sums(self._word_traits[words.indices].multiply(self._traits[synsets]))
        return self._named(words, support * (support >= _LEAST_SUPPORT))

    def of_types(self, profile: Profile, types: pl.DataFrame) -> pl.Series:
        """Words that name the type or a kind of it."""
        words = self._words(profile, self._vocabulary.heads[profile.words])[types["row"].to_numpy()]
        classes = self._word_classes[words.indices]
        synsets = np.repeat(types["synset"].to_numpy()[row_numbers(words)], np.diff(classes.indptr))
        return self._named(words, row_sums(classes, classes.data * (classes.indices == synsets)))

    def _words(self, profile: Profile, more: csr_array | None = None) -> csr_array:
        words = profile.members.words + 0.3 * profile.labels.words
        return strongest(words if more is None else words + more, _WORDS_TRIED)

    def _named(self, words: csr_array, support: np.ndarray) -> pl.Series:
        found = pl.DataFrame(
            {"match": row_numbers(words), "word": words.indices, "weight": support * words.data}
        ).filter(pl.col("weight") > 0)
        found = best(found.sort("match", -pl.col("weight"), "word"), EVIDENCE_WORDS, of="match")
        lemmas = self._vocabulary.words["lemma"].gather(found["word"])
        lists = found.with_columns(evidence=lemmas).group_by("match").agg("evidence")
        matches = pl.DataFrame({"match": np.arange(words.shape[0], dtype=np.int32)})
        lists = matches.join(lists, on="match", how="left", maintain_order="left")
        return lists["evidence"].fill_null([]).list.unique(maintain_order=True)
