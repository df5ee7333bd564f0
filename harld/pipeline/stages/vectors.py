"""From dense vectors to a thesaurus, or to senses."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harld.formats.vectors import Vectors, read_vectors
from harld.workspace.inputs import InputFiles

MATRIX = "vectors.npy"


@dataclass(frozen=True)
class VectorFiles:
    files: InputFiles
    encoding: str
    limit: int

    def unit_vectors(self, of_senses: bool) -> Vectors:
        from harld.induce.vectors import unit_rows

        vectors = read_vectors(self.files.paths, self.encoding, self.limit, of_senses)
        unit_rows(vectors.matrix)
        return vectors


def find_nearest_words(folder: Path, source: VectorFiles, neighbours: int, *, jobs: int) -> None:
    from harld.induce.vectors import vector_thesaurus

    found = source.unit_vectors(of_senses=False)
    vector_thesaurus(found.words, found.matrix, neighbours, jobs).save(folder)


def find_nearest_senses(folder: Path, source: VectorFiles, neighbours: int, *, jobs: int) -> None:
    from harld.induce.vectors import vector_senses

    found = source.unit_vectors(of_senses=True)
    vector_senses(found.words, found.keys, found.matrix, neighbours, jobs).save(folder)


def keep_vectors(folder: Path, source: VectorFiles) -> None:
    """Keep a row for each word of the thesaurus, so that senses can be pooled from them."""
    np.save(folder / MATRIX, source.unit_vectors(of_senses=False).matrix)
