"""From all that was found to what may be published."""

from pathlib import Path

import msgspec

from harld.claims.excluding import without_words
from harld.claims.harm import without_harm
from harld.claims.vetting import vetted
from harld.core.errors import HarldError
from harld.core.exclusion import Exclusion
from harld.core.settings.claims import VettingSettings
from harld.core.tables import Alignment, Counts, Inventory
from harld.lexicon.model import Lexicons
from harld.workspace.atomic import read_json, write_json
from harld.workspace.stages import Output

_SUMMARY = "held-back.json"
# Fewer occurrences of counted words than this, which 250,000 running words give, tell few meanings.
_FEW_USES = 100_000
_REMEDY = "Add text: a million words is a fair start."


class HeldBack(msgspec.Struct, frozen=True):
    """What a build found but doesn't publish."""

    senses: int
    neighbours: int  # of the senses that it does publish
    warning: str | None  # that the corpus is too small


def make_kept(folder: Path, inventory: Output, exclusion: Exclusion) -> None:
    without_words(Inventory.load(inventory.folder), Alignment(), exclusion)[0].save(folder)


def make_vetted(
    folder: Path,
    senses: Output,
    links: Output,
    counts: Output | None,
    lexicons: Lexicons,
    settings: VettingSettings,
    language: str,
    *,
    jobs: int,
) -> None:
    """Save an `Inventory` and its `Alignment`. Only senses that come from counts are judged."""
    inventory, alignment = Inventory.load(senses.folder), Alignment.load(links.folder)
    found, warning = len(inventory.senses), None
    if counts and (settings.sense_threshold or settings.related_threshold):
        counted = Counts.load(counts.folder, "words", "features", "pairs")
        inventory, alignment = vetted(inventory, alignment, counted, settings, jobs)
        if inventory.senses.is_empty():
            raise HarldError(
                f"The corpus is too small: none of its {found:,} senses is likely to be real. "
                f"{_REMEDY} To publish them anyway, add --sense-threshold 0."
            )
        if (uses := counted.words["frequency"].sum()) < _FEW_USES:
            warning = (
                f"The corpus is far too small to show its words' meanings: they occur {uses:,} "
                f"times in all. {_REMEDY}"
            )
    inventory, alignment = without_harm(inventory, alignment, lexicons.load(), language)
    inventory.save(folder)
    alignment.save(folder)
    neighbours = int(inventory.related["held_back"].sum())
    write_json(folder / _SUMMARY, HeldBack(found - len(inventory.senses), neighbours, warning))


def held_back(output: Output) -> HeldBack:
    return read_json(output.folder / _SUMMARY, HeldBack)
