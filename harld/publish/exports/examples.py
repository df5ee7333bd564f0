"""Each sense's best sentences, with their files, whether they are published or not."""

from pathlib import Path

import polars as pl

from harld.core.tables import Inventory
from harld.formats.words import spelt
from harld.workspace.builds import current_build


def rows(workspace: Path | str) -> pl.DataFrame:
    folder = current_build(workspace, with_senses=True).inventory
    inventory = Inventory.load(folder, "words", "senses", "examples")
    senses = inventory.senses[inventory.examples["sense"]]
    named = senses.select(word=pl.lit(spelt(inventory.words)).gather("word"), cid="cid")
    return named.hstack(inventory.examples.select("source", sentence="text"))
