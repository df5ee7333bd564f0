"""From senses and their corpus to the table `examples`."""

from pathlib import Path

from harld.core.tables import Inventory
from harld.corpus.examples import find_examples
from harld.pipeline.corpus import Corpus
from harld.workspace.stages import Output


def make_examples(folder: Path, inventory: Output, corpus: Corpus, limit: int) -> None:
    senses = Inventory.load(inventory.folder, "words", "senses", "clues")
    examples = find_examples(corpus.parsed, corpus.text.sources, senses, limit)
    Inventory(examples=examples).save(folder, "examples")
