"""From hypernyms and links to the table `broader`."""

from pathlib import Path

from harld.core.tables import Alignment, Inventory
from harld.hierarchy.cleaning import clean_hierarchy
from harld.workspace.stages import Output


def make_hierarchy(folder: Path, inventory: Output, alignment: Output) -> None:
    senses = Inventory.load(inventory.folder, "words", "senses", "hypernyms")
    broader = clean_hierarchy(senses, Alignment.load(alignment.folder))
    Inventory(broader=broader).save(folder, "broader")
