"""The asserted links."""

from pathlib import Path

import polars as pl

from harld.core.tables import Alignment, Inventory, fixed_point
from harld.formats.words import spelt
from harld.workspace.builds import Build, current_build


def rows(workspace: Path | str) -> pl.DataFrame:
    build = current_build(workspace, with_senses=True)
    return match_rows(build, Alignment.load(build.alignment, "links").links.filter("asserted"))


def match_rows(build: Build, matches: pl.DataFrame) -> pl.DataFrame:
    """Links or types."""
    inventory = Inventory.load(build.inventory, "words", "senses")
    senses = inventory.senses[matches["sense"]]
    return matches.select(
        word=spelt(inventory.words).gather(senses["word"]),
        cid=senses["cid"],
        synset="synset",
        confidence=fixed_point(pl.col("confidence")),
        lexicon="lexicon",
    )
