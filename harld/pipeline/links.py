"""The stage that links an inventory to each lexicon."""

import dataclasses
from pathlib import Path

import polars as pl

from harld.align.alignment import align
from harld.errors import HarldError
from harld.files import list_files
from harld.languages import primary_subtag
from harld.lexicon.extract import to_alignment
from harld.lexicon.model import Lexicon
from harld.lexicon.wordnet import read_wordnet
from harld.pipeline.context import Build
from harld.resources import WORDNET_INDEX
from harld.settings.links import LinkSettings
from harld.tables import Alignment, Inventory
from harld.workspace import checksum


def make_alignment(build: Build) -> None:
    settings, folders = build.settings, _lexicon_folders(build)

    def make(folder: Path) -> None:
        inventory = Inventory.load(build.outputs["inventory"])
        parts = [Alignment()]
        for lexicon in map(Lexicon.load, folders):
            parts.append(to_alignment(lexicon, *align(inventory, lexicon, settings, settings.jobs)))
        combined(parts).save(folder)

    versions = [checksum(path) for path in list_files(folders)] if folders else []
    build.stage(
        "alignment", [build.version("inventory"), versions, LinkSettings.of(settings)], make
    )


def check_lexicons(build: Build) -> None:
    """Refuse a wrong --lexicon before the long stages."""
    _lexicon_folders(build)


def lexicons_of(build: Build) -> list[Lexicon]:
    return [Lexicon.load(folder) for folder in _lexicon_folders(build)]


def _lexicon_folders(build: Build) -> list[Path]:
    """The compiled tables of each lexicon."""
    is_english = primary_subtag(build.settings.language) == "en"
    sources = build.settings.lexicon or (("wordnet",) if is_english else ())
    if len(sources) > 1 or (sources and not is_english):
        raise HarldError("Give one --lexicon: a WordNet folder, for an English corpus.")
    return [WORDNET_INDEX if s == "wordnet" else _compiled(build, Path(s)) for s in sources]


def _compiled(build: Build, source: Path) -> Path:
    sums = [checksum(path) for path in list_files([source])]
    return build.stage("lexicon", [sums], lambda to: read_wordnet(source).save(to))


def combined(parts: list[Alignment]) -> Alignment:
    names = [field.name for field in dataclasses.fields(Alignment)]
    tables = {name: pl.concat(getattr(part, name) for part in parts) for name in names}
    for name in ("links", "types"):
        tables[name] = tables[name].sort("sense", maintain_order=True)
    return Alignment(**tables)
