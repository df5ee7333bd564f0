"""From a thesaurus, or another tool's senses, to senses with hypernyms, clues and titles."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from harld.core.settings.inputs import VectorSettings
from harld.core.settings.senses import SenseSettings, WeightSettings
from harld.core.tables import Counts, HypernymCounts, Inventory, Thesaurus
from harld.induce.too_small import too_small
from harld.pipeline.stages.vectors import MATRIX
from harld.workspace.stages import Output


@dataclass(frozen=True)
class SenseInputs:
    """There are either `imported` senses or a `thesaurus`. The others add to them."""

    imported: Output | None
    thesaurus: Output | None
    counts: Output | None
    hypernyms: Output | None
    vectors: Output | None


@dataclass(frozen=True, kw_only=True)
class InventorySettings(SenseSettings, WeightSettings, VectorSettings):
    """The sections that this stage takes."""


def make_inventory(
    folder: Path, inputs: SenseInputs, settings: InventorySettings, *, jobs: int
) -> None:
    from harld.induce.disambiguate import disambiguate
    from harld.induce.labels import label_senses
    from harld.induce.titles import title_senses
    from harld.induce.vectors import pool_senses

    inventory = (
        Inventory.load(inputs.imported.folder)
        if inputs.imported
        else _induced(inputs, settings, jobs)
    )
    if inputs.vectors:
        vectors = np.load(inputs.vectors.folder / MATRIX)
        inventory = pool_senses(inventory, vectors, settings.sense_neighbours, jobs)
    if inputs.hypernyms:
        inventory = label_senses(
            inventory, HypernymCounts.load(inputs.hypernyms.folder), settings, jobs
        )
    title_senses(disambiguate(inventory, jobs)).save(folder)


def _induced(inputs: SenseInputs, settings: InventorySettings, jobs: int) -> Inventory:
    """Senses from the thesaurus, with clues if there are counts."""
    from harld.induce.clues import add_clues
    from harld.induce.senses import induce_senses
    from harld.induce.weights import feature_vectors, salient_pairs

    def senses(vectors: csr_array | None = None) -> Inventory:
        assert inputs.thesaurus
        found = induce_senses(Thesaurus.load(inputs.thesaurus.folder), settings, jobs, vectors)
        if found.senses.is_empty():
            raise too_small(len(found.words), bool(inputs.counts), settings)
        return found

    if not inputs.counts:
        return senses()
    counts = Counts.load(inputs.counts.folder)
    pairs = salient_pairs(counts, settings)
    counts = dataclasses.replace(counts, pairs=counts.pairs.clear())  # to free the memory
    return add_clues(senses(feature_vectors(counts, pairs)), counts, pairs, settings, jobs)
