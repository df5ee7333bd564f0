"""Deciding which links and types are asserted."""

import polars as pl

from harld import progress
from harld.align import paper
from harld.lexicon.model import Lexicon
from harld.settings.links import LinkSettings
from harld.tables import Inventory


def align(
    inventory: Inventory, lexicon: Lexicon, settings: LinkSettings, jobs: int = 0
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Links and types: `sense`, `synset` (its row), `confidence`, `asserted` and `evidence`."""
    confidence = pl.col("confidence")
    with progress.task(f"Linking to {lexicon.name}"):
        links = paper.link(inventory, lexicon)
        if settings.linker != "paper":
            links = links.filter(pl.col("evidence").list.len() > 0)
        links = links.with_columns(asserted=confidence >= settings.link_threshold)
        types = paper.assign_types(inventory, lexicon, links.filter("asserted"))
    is_top = pl.col("sense").is_first_distinct()
    return links, types.with_columns(asserted=is_top & (confidence >= settings.type_threshold))
