"""The workspace that is being evaluated."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harld.core.errors import HarldError
from harld.core.settings import Settings, choose
from harld.core.tables import Inventory
from harld.lexicon.model import Lexicon
from harld.pipeline.lexicons import linked_lexicons
from harld.workspace.builds import find_tables, tables_folder
from harld.workspace.folder import Workspace


class UntestableError(HarldError):
    """The workspace lacks what a test needs. The other tests still run."""


@dataclass(frozen=True)
class Subject:
    workspace: Workspace
    seed: int = 0
    jobs: int = 0

    def has(self, name: str) -> bool:
        return find_tables(self.workspace, name) is not None

    def folder(self, name: str) -> Path:
        """Where the counts, hypernyms, thesaurus, inventory or alignment are."""
        try:
            return tables_folder(self.workspace, name)
        except HarldError as error:
            raise UntestableError(str(error)) from error

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory.load(self.folder("inventory"), "words", "senses", "related", "hypernyms")

    @cached_property
    def settings(self) -> Settings:
        """Those of the last build."""
        return choose(**self.workspace.latest_settings())

    @cached_property
    def lexicons(self) -> list[Lexicon]:
        """Those that the senses were linked to, or would be."""
        try:
            return linked_lexicons(self.workspace)
        except HarldError as error:
            raise UntestableError(str(error)) from error
