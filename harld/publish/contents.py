"""All that a release publishes, read from its tables."""

from pathlib import Path

from harld.core.name_columns import Paths
from harld.core.published import published_part
from harld.core.settings.publication import SiteSettings
from harld.core.tables import Alignment, History, Inventory
from harld.publish.rdf.ontolex import Mapping
from harld.publish.rdf.triples import Writer


class Contents:
    """The tables of a release, with their lists at the published lengths, and their triples."""

    def __init__(self, tables: Path, settings: SiteSettings) -> None:
        self.inventory = published_part(Inventory.load(tables), settings)
        self.alignment, self.history = Alignment.load(tables), History.load(tables)
        self.paths = Paths(self.inventory)
        self.writer = Writer.of(settings)
        self.mapping = Mapping(self.inventory, self.alignment, self.writer, self.history)
