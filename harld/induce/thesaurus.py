"""The distributional thesaurus (section 4.1)."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.core.matrices import binary
from harld.core.settings.senses import ThesaurusSettings
from harld.core.tables import Counts, Thesaurus
from harld.induce.top_products import top_products
from harld.induce.weights import feature_vectors, salient_pairs


def build_thesaurus(
    counts: Counts, settings: ThesaurusSettings, jobs: int = 0, only: pl.Series | None = None
) -> Thesaurus:
    """The thesaurus in memory: whole, or `only` the rows of these words."""
    return Thesaurus(counts.words, pl.concat(_blocks(counts, settings, jobs, only)))


def write_thesaurus(counts: Counts, settings: ThesaurusSettings, folder: Path, jobs: int) -> None:
    """Save the thesaurus, holding only a few blocks of it in memory."""
    Thesaurus(counts.words).save(folder)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        parts = []
        for number, block in enumerate(_blocks(counts, settings, jobs)):
            parts.append(Path(scratch, str(number)))
            block.write_parquet(parts[-1], compression="uncompressed", statistics=False)
        whole = pl.scan_parquet(parts, glob=False)
        whole.sink_parquet(folder / "neighbours.parquet", row_group_size=65_536)


def _blocks(
    counts: Counts, settings: ThesaurusSettings, jobs: int, only: pl.Series | None = None
) -> Iterator[pl.DataFrame]:
    vectors = _vectors(counts, settings)
    asked = vectors
    if only is not None:
        is_asked = counts.words["word"].is_in(only.implode()).to_numpy()
        asked = vectors.multiply(is_asked[:, None]).tocsr()
        asked.eliminate_zeros()
    for block in top_products(
        asked, vectors.T.tocsr(), settings.neighbours, jobs, "Thesaurus", skip_diagonal=True
    ):
        yield block.rename({"row": "word", "column": "neighbour", "value": "score"})


def _vectors(counts: Counts, settings: ThesaurusSettings) -> csr_array:
    pairs = salient_pairs(counts, settings)
    if settings.similarity == "shared":
        return binary(pairs)
    # Counts of shared features make frequent words everyone's neighbour; the cosine doesn't.
    return apart_by_part(feature_vectors(counts, pairs), part_numbers(counts.words))


def part_numbers(words: pl.DataFrame) -> np.ndarray:
    """A number, from 0, for each word's part of speech. Names are nouns."""
    return words["pos"].replace("NP", "NN").rank("dense").to_numpy().astype(np.int32) - 1


def apart_by_part(vectors: csr_array, parts: np.ndarray) -> csr_array:
    """Give each part of speech columns of its own, and so neighbours of its own."""
    height, width = vectors.shape
    columns = vectors.indices + np.repeat(parts * width, np.diff(vectors.indptr))
    shape = height, width * (int(parts.max(initial=0)) + 1)
    return csr_array((vectors.data, columns, vectors.indptr), shape)
