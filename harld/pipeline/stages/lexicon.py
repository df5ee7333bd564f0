"""From a value of --lexicon to the tables of its lexicons."""

from pathlib import Path

from harld.core.tables import Inventory
from harld.lexicon.source import LexiconSource
from harld.workspace.inputs import InputFiles
from harld.workspace.stages import Output

STAGE = "lexicon"


def make_lexicon(
    folder: Path, source: LexiconSource, files: InputFiles, inventory: Output | None
) -> None:
    """Save each lexicon in a numbered folder. The source's `files` only name the stage."""
    senses = Inventory.load(inventory.folder) if inventory else Inventory()
    for number, lexicon in enumerate(source.read(senses)):
        lexicon.save(folder / str(number))
