"""From senses and their first links to fewer senses, none of which is plainly another's double."""

from pathlib import Path

import polars as pl

from harld.core.tables import Alignment, Inventory
from harld.core.uses import Clustering, SenseCounts
from harld.induce.uses.joining import joined, new_senses
from harld.pipeline.stages.tagged_inventory import TaggedInputs
from harld.workspace.stages import Output


def make_joined(
    folder: Path, tagged: TaggedInputs, inventory: Output, alignment: Output, threshold: float
) -> None:
    """Save the tables of clustering and of counting by sense anew. The first lexicon decides."""
    found = Inventory.load(inventory.folder, "senses", "centres", "encoder")
    linked = Alignment.load(alignment.folder, "links", "lexicons")
    links = linked.links.filter(pl.col("lexicon") == linked.lexicons["lexicon"][0])
    clustering, centres, counts = joined(
        Clustering.load(tagged.clustering.folder),
        found.centres,
        SenseCounts.load(tagged.sense_counts.folder),
        new_senses(found.senses, links, threshold),
    )
    clustering.save(folder)
    counts.save(folder)
    Inventory(centres=centres, encoder=found.encoder).save(folder, "centres", "encoder")
