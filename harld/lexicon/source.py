"""What each kind of lexicon provides. `kinds` lists them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Self

from harld.core.settings.lexicons import LexiconSettings
from harld.core.tables import Inventory
from harld.lexicon.model import Lexicon


@dataclass(frozen=True)
class LexiconSource(ABC):
    """One value of --lexicon. Its fields and its files' contents must decide all that it reads."""

    language: str
    files: list[Path] = field(compare=False)

    # The folder of tables that ship with harld, which need no reading.
    shipped: ClassVar[Path | None] = None
    # The name of a lexicon that is too large to read whole, and is asked about the senses' words.
    asked_as: ClassVar[str | None] = None

    @classmethod
    @abstractmethod
    def named_by(cls, value: str, settings: LexiconSettings, cache: Path) -> Self | None:
        """The source, or None if the value is of another kind. Nothing is read or asked yet."""

    @abstractmethod
    def read(self, inventory: Inventory) -> list[Lexicon]:
        """Its lexicons. The inventory is empty unless the source is `asked_as`."""
