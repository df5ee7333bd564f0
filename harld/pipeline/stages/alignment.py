"""Linking an inventory to each lexicon, and typing the senses that it lacks."""

import dataclasses
from pathlib import Path

import polars as pl

from harld.align.alignment import align
from harld.align.definitions import load_definitions
from harld.core.settings.links import LinkSettings
from harld.core.tables import Alignment, Inventory
from harld.lexicon.babelnet import gather as babelnet
from harld.lexicon.extract import to_alignment
from harld.lexicon.model import Lexicons
from harld.workspace.stages import Output


def make_alignment(
    folder: Path,
    senses: Output,
    lexicons: Lexicons,
    definitions: Output | None,
    settings: LinkSettings,
    babelnet_lemmas: int | None,
    *,
    jobs: int,
) -> None:
    inventory, parts = Inventory.load(senses.folder), [Alignment()]
    for lexicon in lexicons.load():
        asked = _senses_asked_about(
            inventory, babelnet_lemmas if lexicon.name == babelnet.NAME else None
        )
        vectors = None
        if definitions:
            vectors = load_definitions(
                lexicon, inventory.encoder["contents"][0], definitions.folder
            )
        matches = align(inventory, lexicon, settings, asked, jobs, vectors)
        parts.append(to_alignment(lexicon, matches))
    _combined(parts).save(folder)


def _senses_asked_about(inventory: Inventory, most_lemmas: int | None) -> pl.Series:
    """A gap says that a lexicon lacks a sense, which is unknown of a lemma never asked about."""
    senses = inventory.senses.filter("induced")
    if most_lemmas:
        asked = babelnet.wanted_lemmas(inventory, most_lemmas)
        words = inventory.words.filter(pl.col("lemma").is_in(asked))
        senses = senses.join(words, on="word", how="semi", maintain_order="left")
    return senses["sense"]


def _combined(parts: list[Alignment]) -> Alignment:
    names = [field.name for field in dataclasses.fields(Alignment)]
    tables = {name: pl.concat(getattr(part, name) for part in parts) for name in names}
    for name in ("links", "types", "gaps", "ancestors"):
        tables[name] = tables[name].sort("sense", maintain_order=True)
    return Alignment(**tables)
