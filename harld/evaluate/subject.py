"""The build that is being evaluated."""

from dataclasses import dataclass
from functools import cached_property

from harld.core.tables import Inventory
from harld.lexicon.model import Lexicon
from harld.pipeline.lexicons import linked_lexicons
from harld.workspace.builds import Build, NotBuiltError


class UntestableError(NotBuiltError):
    """The build's words or language don't allow a test. The other tests still run."""


@dataclass(frozen=True)
class Subject:
    build: Build
    seed: int = 0
    jobs: int = 0

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory.load(self.build.inventory, "words", "senses", "related", "hypernyms")

    @cached_property
    def lexicons(self) -> list[Lexicon]:
        """Those that the senses were linked to, or would be."""
        return linked_lexicons(self.build)
