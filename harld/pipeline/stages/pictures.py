"""From senses to the table `images`."""

from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from harld.core import progress
from harld.core.published import published_part
from harld.core.settings.publication import ListLengths
from harld.core.tables import Inventory
from harld.formats.images import read_images
from harld.remote.commons import Commons
from harld.workspace.inputs import InputFiles
from harld.workspace.stages import Output


@dataclass(frozen=True)
class PictureTable:
    """The publisher's own list of pictures."""

    files: InputFiles
    encoding: str

    def find(self, inventory: Inventory) -> pl.DataFrame:
        return read_images(self.files.paths, inventory, self.encoding)


@dataclass(frozen=True)
class PictureSearch:
    """A search of Commons for each of the `limit` commonest noun senses that have a hypernym."""

    api: str
    limit: int
    commons: Commons = field(compare=False)

    def find(self, inventory: Inventory) -> pl.DataFrame:
        lemma = pl.lit(inventory.words["lemma"]).gather("word")
        kinds = published_part(inventory, ListLengths(max_hypernyms=1)).hypernyms.select(
            "sense", kind=lemma
        )
        senses = (
            inventory.senses.join(inventory.words, on="word")
            .join(kinds, on="sense")
            .filter(pl.col("pos").is_in(["NN", "NP", ""]))
            .sort(-pl.col("frequency") * pl.col("share"), "sense", nulls_last=True)
            .head(self.limit)
        )
        if senses.is_empty():
            progress.note(
                "No sense has a hypernym to find its picture by. "
                "Give a --lexicon, or add --classes patterns."
            )
        searches = senses.select("sense", "lemma", "kind").iter_rows()
        rows = [
            {"sense": sense, **picture}
            for sense, word, kind in progress.track(searches, "Finding pictures", len(senses))
            if (picture := self.commons.picture(f"{word} {kind}"))
        ]
        return pl.DataFrame(rows, Inventory().images.schema).sort("sense")


def make_pictures(folder: Path, numbered: Output, source: PictureTable | PictureSearch) -> None:
    """This follows the numbering, since a publisher's table names senses as they are published."""
    inventory = Inventory.load(numbered.folder, "words", "senses", "hypernyms", "classes")
    Inventory(images=source.find(inventory)).save(folder, "images")
