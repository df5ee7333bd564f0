"""Which terms and synsets are like a term, as the encoder of the workspace's senses reads it."""

import numpy as np
import polars as pl

from harld.align.definitions import shipped_file, unpacked
from harld.core.dense import unit
from harld.core.parallel import spans
from harld.encoder.bulk import encode_texts
from harld.encoder.models import Encoder
from harld.lexicon.model import Lexicon
from harld.taxonomies.reference import Votes
from harld.taxonomies.terms import Terms

_NEAREST = 8
_BLOCK_TERMS = 512


class Likeness:
    """For each term, the nearest other `terms` and `synsets`, with their cosines."""

    def __init__(self, encoder: Encoder, wordnet: Lexicon, terms: Terms) -> None:
        vectors = encode_texts(encoder, pl.Series(terms.names), "Encoding terms")
        # What all of a domain's terms share says nothing about any.
        self.vectors = unit(vectors - vectors.mean(axis=0))
        numbers = np.arange(len(terms))
        self.terms = _nearest(self.vectors, self.vectors, numbers)
        for term, votes in enumerate(self.terms):
            votes.pop(term, None)
        self.synsets: list[Votes] = [{} for _ in numbers]
        if len(wordnet.synsets) and (path := shipped_file(encoder.contents)).is_file():
            nouns = wordnet.synsets.filter(part="n").join(wordnet.senses, on="synset", how="semi")
            rows = nouns["synset"].sort().to_numpy()
            self.synsets = _nearest(vectors, unpacked(np.load(path)[rows], vectors.shape[1]), rows)


def _nearest(queries: np.ndarray, points: np.ndarray, names: np.ndarray) -> list[Votes]:
    found, count = [], min(_NEAREST, len(points))
    for start, stop in spans(len(queries), _BLOCK_TERMS):
        cosines = queries[start:stop] @ points.T  # (queries, points)
        tops = np.sort(np.argpartition(cosines, -count)[:, -count:])
        for row, top in zip(cosines, tops, strict=True):
            found.append(dict(zip(names[top].tolist(), row[top].clip(0).tolist(), strict=True)))
    return found
