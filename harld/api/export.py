"""A workspace's tables, in the layouts that other tools read."""

from pathlib import Path

import polars as pl

from harld.core.errors import HarldError
from harld.core.tables import Alignment, HypernymCounts, Inventory, Thesaurus
from harld.formats.export import hypernym_rows, match_rows, sense_rows, thesaurus_rows
from harld.workspace.builds import tables_folder
from harld.workspace.folder import Workspace


def export(workspace: Path | str, table: str) -> pl.DataFrame:
    """The rows of `harld export`: senses, thesaurus, hypernyms, links or types."""
    opened = Workspace.open(workspace)
    if table == "thesaurus":
        return thesaurus_rows(Thesaurus.load(tables_folder(opened, "thesaurus")))
    if table == "hypernyms":
        return hypernym_rows(HypernymCounts.load(tables_folder(opened, "hypernyms")))
    if table == "senses":
        folder = tables_folder(opened, "inventory")
        return sense_rows(Inventory.load(folder, "words", "senses", "related", "hypernyms"))
    if table not in ("links", "types"):
        raise HarldError(f"Export senses, thesaurus, hypernyms, links or types, not {table}.")
    alignment = Alignment.load(tables_folder(opened, "alignment"), table)
    inventory = Inventory.load(tables_folder(opened, "inventory"), "words", "senses")
    matches = alignment.links.filter("asserted") if table == "links" else alignment.types
    return match_rows(inventory, matches)
