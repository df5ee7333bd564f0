"""Comparing a word in a text with senses and definitions, by the encoder that found the senses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harld.align.definitions import shipped_file, unpacked
from harld.core.dense import row_dots, unit
from harld.core.uses import WORD, centre_vectors, in_sense_space, metric_of, origin_of
from harld.disambiguation.tokens import Token
from harld.encoder.models import Encoder
from harld.encoder.vectors import Places, encode
from harld.lexicon.induced import Resource


class Likeness(NamedTuple):
    """How a use compares with its word's s senses and y synsets. Without an encoder it is zeros."""

    distances: np.ndarray  # (s,): squared, from each sense's centre
    definitions: np.ndarray  # (y, 2): its two cosines with each definition
    centres: np.ndarray  # (s, y): the cosine of each sense's word vector with each definition

    @classmethod
    def unknown(cls, senses: int, synsets: int) -> "Likeness":
        shapes = (senses,), (synsets, 2), (senses, synsets)
        return cls(*(np.zeros(shape) for shape in shapes))


class Comparison(NamedTuple):
    """The vectors of a passage's uses, and of all the senses and synsets of its words."""

    uses: np.ndarray  # (n, 2, d), less the origin, as `centres` are
    centres: np.ndarray
    definitions: np.ndarray
    metric: np.ndarray

    def likeness(self, use: int, senses: slice, synsets: slice) -> Likeness:
        vectors, centres, definitions = (
            self.uses[use],
            self.centres[senses],
            self.definitions[synsets],
        )
        points = in_sense_space(centres - vectors, self.metric)
        return Likeness(
            distances=row_dots(points, points),
            definitions=definitions @ unit(vectors).T,
            centres=unit(centres[:, WORD]) @ definitions.T,
        )


class Comparer:
    def __init__(self, resource: Resource, encoder: Encoder) -> None:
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
        size = words.shape[1]
        centres = np.zeros((0, 2, size), np.float32)
        if len(senses):
            centres = centre_vectors(self._centres[senses]) - self._origin
        definitions = np.zeros((len(synsets), size), np.float32)
        if self._definitions is not None:
            definitions = unpacked(self._definitions[synsets], size)
        return Comparison(
            uses=np.stack([words, wholes[places.text]], axis=1) - self._origin,
            centres=centres,
            definitions=definitions,
            metric=self._metric,
        )
