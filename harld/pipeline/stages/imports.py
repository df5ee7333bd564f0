"""Reading other tools' tables, and the embedded sample."""

from pathlib import Path

from harld.core.tables import Alignment, Inventory
from harld.formats.counts import read_counts
from harld.formats.hypernyms import read_hypernyms
from harld.formats.senses import read_senses
from harld.formats.thesaurus import read_thesaurus
from harld.workspace.inputs import InputFiles


def import_counts(folder: Path, files: InputFiles, encoding: str) -> None:
    read_counts(files.paths, encoding).save(folder)


def import_hypernyms(folder: Path, files: InputFiles, encoding: str) -> None:
    read_hypernyms(files.paths, encoding).save(folder)


def import_thesaurus(folder: Path, files: InputFiles, encoding: str) -> None:
    read_thesaurus(files.paths, encoding).save(folder)


def import_senses(folder: Path, files: InputFiles, encoding: str) -> None:
    read_senses(files.paths, encoding).save(folder)


def import_inventory(folder: Path, files: InputFiles) -> None:
    """The files are the tables of a finished inventory, and of its links."""
    for tables in (Inventory, Alignment):
        tables.copy(files.paths[0].parent, folder)
