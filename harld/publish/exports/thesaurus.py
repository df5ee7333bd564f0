"""Each word's neighbours, which `--from thesaurus` reads back."""

from pathlib import Path

import polars as pl

from harld.core.tables import Thesaurus
from harld.formats.words import spelt
from harld.workspace.builds import current_build


def rows(workspace: Path | str) -> pl.DataFrame:
    return thesaurus_rows(Thesaurus.load(current_build(workspace).thesaurus))


def thesaurus_rows(thesaurus: Thesaurus) -> pl.DataFrame:
    names = pl.lit(spelt(thesaurus.words))
    return thesaurus.neighbours.select(
        word=names.gather("word"), neighbour=names.gather("neighbour"), score="score"
    )
