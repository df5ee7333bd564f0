"""Comparing a word in a text with senses and definitions, by the encoder that found the senses."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from harld.align.definitions import shipped_file, unpacked
from harld.core.dense import row_dots, unit
from harld.core.matrices import narrowed
from harld.core.uses import PASSAGE, WORD, centre_vectors, in_sense_space, metric_of, origin_of
from harld.disambiguation.profiles import Profiles
from harld.disambiguation.tokens import Token
from harld.encoder.models import Encoder
from harld.encoder.vectors import Places, encode
from harld.lexicon.induced import Resource


class Likeness(NamedTuple):
    """How a use compares with its word's s senses and y synsets. Without an encoder it is zeros."""

    distances: np.ndarray  # (s,): squared, from each sense's centre
    # (y, 4): its word's and its passage's cosine with each definition; then its passage's with the
    # definitions of the synset's relatives, and with the uses of the senses linked to those.
    synsets: np.ndarray
    centres: np.ndarray  # (s, y): the cosine of each sense's word vector with each definition

    @classmethod
    def unknown(cls, senses: int, synsets: int) -> "Likeness":
        shapes = (senses,), (synsets, 4), (senses, synsets)
        return cls(*(np.zeros(shape) for shape in shapes))


class Comparison(NamedTuple):
    """The vectors of a passage's uses, and of all the senses and synsets of its words."""

    uses: np.ndarray  # (n, 2, d), less the origin, as `centres` are
    centres: np.ndarray
    synsets: np.ndarray  # (y, 3, d): the definition, the relatives' definitions, and their uses
    metric: np.ndarray

    def likeness(self, use: int, senses: slice, synsets: slice) -> Likeness:
        vectors, centres, views = self.uses[use], self.centres[senses], self.synsets[synsets]
        points, (word, passage) = in_sense_space(centres - vectors, self.metric), unit(vectors)
        return Likeness(
            distances=row_dots(points, points),
            synsets=np.column_stack([views[:, 0] @ word, views @ passage]),
            centres=unit(centres[:, WORD]) @ views[:, 0].T,
        )


class Comparer:
    def __init__(self, resource: Resource, encoder: Encoder, profiles: Profiles) -> None:
        self._profiles = profiles
        self._encoder, self._centres = encoder, resource.scan("centres").collect()
        self._origin, self._metric = origin_of(resource.encoder), metric_of(resource.encoder)
        shipped = shipped_file(encoder.contents)
        self._definitions = np.load(shipped, mmap_mode="r") if shipped.is_file() else None

    def compare(
        self, text: str, tokens: Sequence[Token], senses: np.ndarray, synsets: np.ndarray
    ) -> Comparison:
        sentences = {one: n for n, one in enumerate(dict.fromkeys(t.sentence for t in tokens))}
        rows = [(sentences[t.sentence], t.start, t.end) for t in tokens]
        starts = np.array([[0, *[token.sentence.start] * 2] for token in tokens])
        places = Places(*(np.array(rows) - starts).T)
        passages = [text[one.start : one.end] for one in sentences]
        words, wholes = encode(self._encoder, passages, places)
        relatives = self._profiles.neighbours[synsets]
        linked = relatives @ self._profiles.linked_senses
        views = (
            self._definitions_of(synsets),
            _blend(relatives, self._definitions_of),
            _blend(linked, lambda rows: unit(self._centres_of(rows)[:, PASSAGE])),
        )
        uses = np.stack([words, wholes[places.text]], axis=1) - self._origin
        return Comparison(uses, self._centres_of(senses), np.stack(views, axis=1), self._metric)

    def _centres_of(self, senses: np.ndarray) -> np.ndarray:
        if not len(senses):
            return np.zeros((0, *self._origin.shape), np.float32)
        return np.asarray(centre_vectors(self._centres[senses]) - self._origin)

    def _definitions_of(self, synsets: np.ndarray) -> np.ndarray:
        size = self._origin.shape[1]
        if self._definitions is None:
            return np.zeros((len(synsets), size), np.float32)
        return unpacked(self._definitions[synsets], size)


def _blend(weights: csr_array, vectors_of: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Weighted sums of vectors at length 1. Only the vectors that have a weight are made."""
    needed, narrow = narrowed(weights)
    return unit(narrow @ vectors_of(needed))
