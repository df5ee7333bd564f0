"""The stages from counts to a finished inventory."""

import dataclasses
from pathlib import Path

from harld.core.errors import HarldError
from harld.core.settings.senses import SenseSettings, ThesaurusSettings, WeightSettings
from harld.core.tables import Counts, HypernymCounts, Inventory, Thesaurus
from harld.pipeline.context import Build
from harld.pipeline.vectors import pooled


def make_thesaurus(build: Build) -> None:
    if "counts" not in build.outputs:
        return
    settings = build.settings

    def make(folder: Path) -> None:
        from harld.induce.thesaurus import write_thesaurus

        write_thesaurus(Counts.load(build.outputs["counts"]), settings, folder, settings.jobs)

    build.stage("thesaurus", [build.version("counts"), ThesaurusSettings.of(settings)], make)


def make_inventory(build: Build) -> None:
    """Induce senses unless they were imported; then label and disambiguate them."""
    settings, outputs = build.settings, build.outputs

    def make(folder: Path) -> None:
        from harld.induce.disambiguate import disambiguate
        from harld.induce.labels import label_senses
        from harld.induce.titles import title_senses

        inventory = (
            Inventory.load(outputs["imported"]) if "imported" in outputs else _induced(build)
        )
        if "hypernyms" in outputs:
            isas = HypernymCounts.load(outputs["hypernyms"])
            inventory = label_senses(inventory, isas, settings, settings.jobs)
        title_senses(disambiguate(inventory, settings.jobs)).save(folder)

    tables = [build.version(name) for name in ("imported", "thesaurus", "hypernyms", "vectors")]
    build.stage(
        "inventory", [tables, SenseSettings.of(settings), WeightSettings.of(settings)], make
    )


def _induced(build: Build) -> Inventory:
    """Senses from the thesaurus, with clues if there are counts."""
    from scipy.sparse import csr_array

    from harld.induce.clues import add_clues
    from harld.induce.senses import induce_senses
    from harld.induce.weights import feature_vectors, salient_pairs

    settings, outputs = build.settings, build.outputs

    def senses(vectors: csr_array | None = None) -> Inventory:
        thesaurus = Thesaurus.load(outputs["thesaurus"])
        found = induce_senses(thesaurus, settings, settings.jobs, vectors)
        if found.senses.is_empty():
            raise HarldError(_why_no_senses(build, len(found.words)))
        return found

    if "counts" in outputs:
        counts = Counts.load(outputs["counts"])
        pairs = salient_pairs(counts, settings)
        counts = dataclasses.replace(counts, pairs=counts.pairs.clear())  # to free the memory
        inventory = senses(feature_vectors(counts, pairs))
        inventory = add_clues(inventory, counts, pairs, settings, settings.jobs)
    else:
        inventory = senses()
    return pooled(build, inventory)


def _why_no_senses(build: Build, words: int) -> str:
    lack = f"none has {build.settings.min_cluster_size} similar words that belong together"
    if "counts" in build.outputs:
        return (
            f"The corpus is too small to give any senses: {words:,} words are frequent enough, "
            f"and {lack}. Add text (a million words is a fair start), or lower --min-word-count "
            "and --min-cluster-size."
        )
    return (
        f"The input is too small to give any senses: of its {words:,} words, {lack}. A word's "
        "neighbours need neighbours of their own. Add words, or lower --min-cluster-size."
    )
