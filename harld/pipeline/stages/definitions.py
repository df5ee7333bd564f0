"""From lexicons to the vectors of their synsets."""

from pathlib import Path

from harld.align.definitions import save_definitions
from harld.encoder.models import Encoder
from harld.lexicon.model import Lexicons


def make_definitions(folder: Path, lexicons: Lexicons, encoder: Encoder, *, jobs: int) -> None:
    for lexicon in lexicons.load():
        save_definitions(lexicon, encoder, folder, jobs)
