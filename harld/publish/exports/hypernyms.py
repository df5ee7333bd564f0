"""The Hearst pairs, which `--hypernyms` reads back."""

from pathlib import Path

import polars as pl

from harld.core.tables import HypernymCounts, fixed_point
from harld.formats.words import spelt
from harld.workspace.builds import current_build


def rows(workspace: Path | str) -> pl.DataFrame:
    return hypernym_rows(HypernymCounts.load(current_build(workspace).hypernyms))


def hypernym_rows(counts: HypernymCounts) -> pl.DataFrame:
    return counts.isas.select(
        hyponym=spelt(counts.isas),
        hypernym=spelt(counts.isas, "hyper_lemma", "hyper_pos"),
        frequency=fixed_point(pl.col("count")),
    )
