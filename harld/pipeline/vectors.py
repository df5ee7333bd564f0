"""The ways into a build from dense vectors."""

from pathlib import Path

import numpy as np

from harld.core.tables import Inventory
from harld.formats.vectors import Vectors, read_vectors
from harld.pipeline.context import Build

_MATRIX = "vectors.npy"


def read_word_vectors(build: Build, files: list[Path], read: list[object]) -> None:
    """Provide a `thesaurus` and, if senses are to be pooled, the `vectors` of its words."""
    settings = build.settings

    def make(folder: Path) -> None:
        from harld.induce.vectors import vector_thesaurus

        found = _unit_vectors(build, files, of_senses=False)
        vector_thesaurus(found.words, found.matrix, settings.neighbours, settings.jobs).save(folder)

    def keep(folder: Path) -> None:
        np.save(folder / _MATRIX, _unit_vectors(build, files, of_senses=False).matrix)

    build.stage("thesaurus", [read, settings.max_vectors, settings.neighbours], make)
    if settings.pool_vectors:
        build.stage("vectors", [read, settings.max_vectors, settings.sense_neighbours], keep)


def pooled(build: Build, inventory: Inventory) -> Inventory:
    """Newly induced senses, related by their pooled vectors if the build has `vectors`."""
    if "vectors" not in build.outputs:
        return inventory
    from harld.induce.vectors import pool_senses

    vectors, settings = np.load(build.outputs["vectors"] / _MATRIX), build.settings
    return pool_senses(inventory, vectors, settings.sense_neighbours, settings.jobs)


def read_sense_vectors(build: Build, files: list[Path], read: list[object]) -> None:
    """Provide `imported` senses."""
    settings, kept = build.settings, build.settings.sense_neighbours

    def make(folder: Path) -> None:
        from harld.induce.vectors import vector_senses

        found = _unit_vectors(build, files, of_senses=True)
        vector_senses(found.words, found.keys, found.matrix, kept, settings.jobs).save(folder)

    build.stage("imported", [read, settings.max_vectors, kept], make)


def _unit_vectors(build: Build, files: list[Path], of_senses: bool) -> Vectors:
    from harld.induce.vectors import unit_rows

    vectors = read_vectors(files, build.settings.encoding, build.settings.max_vectors, of_senses)
    unit_rows(vectors.matrix)
    return vectors
