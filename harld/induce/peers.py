"""Which neighbours may be members of a word's senses."""

import numba
import numpy as np
import polars as pl

from harld.induce.rows import Rows

_STRAY_SHARE = 0.05
_STRAY_FREQUENCY = 50
_ANY, _NONE = 0, -1


def keep_peers(graph: Rows, words: pl.DataFrame) -> Rows:
    """Drop tagging errors, other parts of speech, and repeats of a word in another letter case."""
    pos = pl.col("pos")
    part = (
        pl.when(is_mistagged())
        .then(_NONE)
        .when(pos == "")
        .then(_ANY)
        .otherwise(pos.replace("NP", "NN").rank("dense").cast(pl.Int32))
    )
    spelling = pl.col("lemma").str.to_lowercase().rank("dense") - 1
    codes = words.select(part=part, spelling=spelling)
    return _keep(graph, *(column.to_numpy(writable=True) for column in codes))


def is_mistagged() -> pl.Expr:
    """A rare reading of a common word, or a lower-case name that is mostly not a name."""
    frequency, lemma = pl.col("frequency"), pl.col("lemma")
    share = frequency / frequency.sum().over("lemma")
    is_stray = (share < _STRAY_SHARE) & (frequency < _STRAY_FREQUENCY)
    is_no_name = (pl.col("pos") == "NP") & lemma.str.contains(r"^\p{Ll}") & (share < 0.5)
    return is_stray | is_no_name


@numba.njit(nogil=True, cache=True)
def _keep(graph: Rows, parts: np.ndarray, spellings: np.ndarray) -> Rows:
    starts, neighbours, scores = graph
    kept = Rows(np.zeros_like(starts), np.empty_like(neighbours), np.empty_like(scores))
    seen_by = np.full(len(spellings), -1)
    size = 0
    for word in range(len(spellings)):
        own = parts[word]
        seen_by[spellings[word]] = word
        for i in range(starts[word], starts[word + 1]):
            part, spelling = parts[neighbours[i]], spellings[neighbours[i]]
            agrees = min(part, own) != _NONE and (part == own or min(part, own) == _ANY)
            if agrees and seen_by[spelling] != word:
                seen_by[spelling] = word
                kept.columns[size], kept.values[size] = neighbours[i], scores[i]
                size += 1
        kept.starts[word + 1] = size
    return Rows(kept.starts, kept.columns[:size], kept.values[:size])
