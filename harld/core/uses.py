"""The sampled uses of a corpus's words, their vectors, and the senses that they fall into.

A use has two unit vectors from the encoder: its word's, and its whole passage's. An array of uses,
or of their means, has the shape (n, 2, d).
"""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from harld.core.dense import as_bytes, group_sums, unit
from harld.core.tables import Id, Tables, table

WORD, PASSAGE = 0, 1  # along the second axis
# The word's vector tells close meanings apart, and the passage's tells homonyms apart.
_PASSAGE_WEIGHT = 0.5
PASSAGE_TERMS = 64  # a passage is a sentence, or a part of one that is longer than this
OMISSION = "[…]"  # stands in a passage for an address, a path, a key or an excluded word
EXAMPLE_TERMS = 6, 35  # the length of a sentence that makes a good example


def is_clustered(min_uses: int) -> pl.Expr:
    """Whether a word's senses come from its uses. The others' come from their neighbours."""
    return (pl.col("frequency") >= min_uses) & (pl.col("pos") != "RB")


@dataclass(frozen=True)
class Uses(Tables):
    # `words` are the counted words in it. It `is_whole` unless it is part of a long sentence.
    passages: pl.DataFrame = table(
        passage=Id,
        text=pl.String,
        source=pl.String,
        terms=pl.UInt32,
        is_whole=pl.Boolean,
        words=pl.List(Id),
    )
    # Sorted by word, and then at random. The word is `text[start:end]` and `words[place]` of its
    # passage, and the term in that `row` of its `piece`, which is a batch of the corpus. Its two
    # vectors are the rows `word_row` and `passage_row` of the piece's file.
    uses: pl.DataFrame = table(
        use=Id,
        word=Id,
        passage=Id,
        start=pl.UInt32,
        end=pl.UInt32,
        place=pl.UInt32,
        features=pl.List(Id),
        piece=Id,
        row=Id,
        word_row=Id,
        passage_row=Id,
    )
    # The name of each piece's file: an array of bytes, of the shape (rows, d).
    pieces: pl.DataFrame = table(piece=Id, name=pl.String)


@dataclass(frozen=True)
class Clustering(Tables):
    """Which sense each sampled use has. A word's senses are in a run, the commonest first."""

    senses: pl.DataFrame = table(sense=Id, word=Id)
    # Sorted by use. The higher its `clarity`, the better a use shows its sense.
    labels: pl.DataFrame = table(use=Id, sense=Id, clarity=pl.Float32)


@dataclass(frozen=True)
class SenseCounts(Tables):
    """What is counted in the corpus once every occurrence has its sense."""

    frequencies: pl.DataFrame = table(sense=Id, count=pl.Int64)  # a row for each sense
    pairs: pl.DataFrame = table(sense=Id, feature=Id, count=pl.UInt32)  # sorted
    # How often a pattern calls a sense a kind of a `word`, in its sense `target` if it has any.
    isas: pl.DataFrame = table(sense=Id, word=Id, target=Id, count=pl.Float64)


@dataclass(frozen=True)
class UseVectors:
    """The pieces' files. Only the rows that are asked for are read."""

    files: list[Path]

    def read(self, uses: pl.DataFrame) -> np.ndarray:
        """The unit vectors of the uses' words and of their passages, of the shape (uses, 2, d)."""
        size = np.load(self.files[0], mmap_mode="r").shape[1]
        vectors = np.zeros((len(uses), 2, size), np.int8)
        rows = uses.select("piece", "word_row", "passage_row").with_row_index("place")
        for (piece,), some in rows.group_by("piece"):
            stored = np.load(self.files[piece], mmap_mode="r")
            vectors[some["place"]] = stored[some.select("word_row", "passage_row").to_numpy()]
        return unit(vectors)


def in_sense_space(vectors: np.ndarray, metric: np.ndarray) -> np.ndarray:
    """Uses or centres as points, (n, 2d), whose Euclidean distances tell senses apart."""
    return np.hstack([vectors[:, WORD] @ metric, _PASSAGE_WEIGHT * vectors[:, PASSAGE]])


def centre_rows(means: np.ndarray, uses: np.ndarray) -> pl.DataFrame:
    """The means of some senses' uses, as rows of `Inventory.centres` without their `sense`."""
    count, _, size = means.shape
    lengths = np.linalg.norm(means, axis=2)
    directions = as_bytes(means.reshape(2 * count, size)).reshape(count, 2 * size)
    return pl.DataFrame(
        {
            "uses": pl.Series(uses, dtype=pl.UInt32),
            "direction": pl.Series([row.tobytes() for row in directions], dtype=pl.Binary),
            "word_length": lengths[:, WORD].astype(np.float32),
            "passage_length": lengths[:, PASSAGE].astype(np.float32),
        }
    )


def centre_vectors(centres: pl.DataFrame) -> np.ndarray:
    """Some rows of `Inventory.centres`, at least one, as the means that they stand for."""
    directions = np.frombuffer(b"".join(centres["direction"].to_list()), np.int8)
    lengths = centres.select("word_length", "passage_length").to_numpy()
    return np.asarray(unit(directions.reshape(len(centres), 2, -1)) * lengths[:, :, None])


def metric_of(encoder: pl.DataFrame) -> np.ndarray:
    """The matrix, (d, d), in the row of `Inventory.encoder`."""
    cells = encoder["metric"][0].to_numpy()
    return np.asarray(cells.reshape(math.isqrt(len(cells)), -1))


def origin_of(encoder: pl.DataFrame) -> np.ndarray:
    """The mean, (2, d), of the common words' vectors, in the row of `Inventory.encoder`."""
    return np.asarray(encoder["origin"][0].to_numpy().reshape(2, -1))


def distinctive(points: np.ndarray, senses: pl.DataFrame) -> np.ndarray:
    """Unit vectors that stress what sets each sense apart from its word's others.

    `points` are the centres, less the origin, of all the `senses` of some words. A word's vector
    has a part of all its meanings wherever it stands, so half of the word's mean is taken out.
    """
    _, words = np.unique(senses["word"], return_inverse=True)
    weighted = points[:, WORD] * senses["share"].to_numpy().astype(np.float32)[:, None]
    stressed = points.copy()
    stressed[:, WORD] -= group_sums(weighted, words, len(senses))[words] / 2
    return unit(stressed)
