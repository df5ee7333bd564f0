"""The stages from counts to a finished inventory."""

from pathlib import Path

from harld.errors import HarldError
from harld.pipeline.context import Build
from harld.settings.senses import SenseSettings, ThesaurusSettings, WeightSettings
from harld.tables import Counts, HypernymCounts, Inventory, Thesaurus


def make_thesaurus(build: Build) -> None:
    if "counts" not in build.outputs:
        return
    settings = build.settings

    def make(folder: Path) -> None:
        from harld.induce.thesaurus import build_thesaurus

        build_thesaurus(Counts.load(build.outputs["counts"]), settings, settings.jobs).save(folder)

    build.stage("thesaurus", [build.version("counts"), ThesaurusSettings.of(settings)], make)


def make_inventory(build: Build) -> None:
    """Induce senses unless they were imported; then label, disambiguate and add clues."""
    settings, outputs = build.settings, build.outputs

    def make(folder: Path) -> None:
        from harld.induce.clues import add_clues
        from harld.induce.disambiguate import disambiguate
        from harld.induce.labels import label_senses
        from harld.induce.titles import title_senses

        inventory = (
            Inventory.load(outputs["imported"]) if "imported" in outputs else _induced(build)
        )
        if "counts" in outputs:
            inventory = add_clues(
                inventory, Counts.load(outputs["counts"]), settings, settings.jobs
            )
        if "hypernyms" in outputs:
            isas = HypernymCounts.load(outputs["hypernyms"])
            inventory = label_senses(inventory, isas, settings.jobs)
        title_senses(disambiguate(inventory, settings.jobs)).save(folder)

    tables = [build.version(name) for name in ("imported", "thesaurus", "hypernyms")]
    build.stage(
        "inventory", [tables, SenseSettings.of(settings), WeightSettings.of(settings)], make
    )


def _induced(build: Build) -> Inventory:
    from harld.induce.senses import induce_senses

    thesaurus = Thesaurus.load(build.outputs["thesaurus"])
    inventory = induce_senses(thesaurus, build.settings, build.settings.jobs)
    if inventory.senses.is_empty():
        raise HarldError(
            f"The corpus is too small to give any senses: {len(thesaurus.words):,} words are "
            f"frequent enough, and none has {build.settings.min_cluster_size} similar words that "
            "belong together. Add text (a million words is a fair start), or lower "
            "--min-word-count and --min-cluster-size."
        )
    return inventory
