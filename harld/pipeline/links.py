"""The stage that links an inventory to each lexicon."""

import dataclasses
from pathlib import Path

import polars as pl

from harld.align.alignment import align
from harld.core.checksums import checksum
from harld.core.settings import Settings
from harld.core.settings.links import LinkSettings
from harld.core.tables import Alignment, Inventory
from harld.lexicon.babelnet import gather as babelnet
from harld.lexicon.extract import to_alignment
from harld.lexicon.model import Lexicon
from harld.pipeline.context import Build
from harld.pipeline.lexicons import lexicon_folders, lexicons_of


def make_alignment(build: Build) -> None:
    settings = build.settings

    def make(folder: Path) -> None:
        inventory = Inventory.load(build.outputs["inventory"])
        parts = [Alignment()]
        for lexicon in lexicons_of(build):
            senses = _senses_to_link(inventory, lexicon, settings)
            matches = align(inventory, lexicon, settings, senses, settings.jobs)
            parts.append(to_alignment(lexicon, *matches))
        combined(parts).save(folder)

    tables = [path for at in lexicon_folders(build) for path in sorted(at.glob("*.parquet"))]
    lexicons = list(map(checksum, tables)), settings.lexicon_iri, settings.babelnet_lemmas
    build.stage(
        "alignment", [build.version("inventory"), lexicons, LinkSettings.of(settings)], make
    )


def _senses_to_link(inventory: Inventory, lexicon: Lexicon, settings: Settings) -> pl.Series:
    """A type says that a lexicon lacks a sense, which is unknown of a lemma never asked about."""
    senses = inventory.senses.filter("induced")
    if lexicon.name == babelnet.NAME and settings.babelnet_lemmas:
        asked = babelnet.wanted_lemmas(inventory, settings.babelnet_lemmas)
        words = inventory.words.filter(pl.col("lemma").is_in(asked))
        senses = senses.join(words, on="word", how="semi", maintain_order="left")
    return senses["sense"]


def combined(parts: list[Alignment]) -> Alignment:
    names = [field.name for field in dataclasses.fields(Alignment)]
    tables = {name: pl.concat(getattr(part, name) for part in parts) for name in names}
    for name in ("links", "types"):
        tables[name] = tables[name].sort("sense", maintain_order=True)
    return Alignment(**tables)
