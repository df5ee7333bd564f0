"""A build's tables as they are published: renumbered and corrected, with their history."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from harld.core import progress
from harld.core.settings import Settings
from harld.core.tables import Alignment, Inventory
from harld.identity.corrections import judged, reports
from harld.identity.history import history_of, retired_senses
from harld.identity.matching import number_senses
from harld.identity.names import KEY, named_senses, word_names
from harld.identity.register import Register
from harld.identity.revise import revised
from harld.identity.tables import History
from harld.publish.release import Contents


@dataclass(frozen=True)
class Edition:
    contents: Contents
    history: History
    register: Register  # with the new ids
    stale_corrections: list[str]


def make_edition(
    inventory: Inventory,
    alignment: Alignment,
    register: Register,
    corrections: pl.DataFrame,
    find_images: Callable[[Inventory], pl.DataFrame] | None,
    settings: Settings,
) -> Edition:
    """Images are found last, since a publisher's table names senses by their published numbers."""
    with progress.task("Matching senses to published ones"):
        numbering = number_senses(inventory, register)
    senses, successors = numbering.senses, numbering.successors
    corrections = judged(corrections, senses, retired_senses(register, senses, successors))
    applied = corrections.filter(pl.col("problem").is_null())
    inventory, alignment = revised(inventory, alignment, senses, applied)
    if find_images:
        inventory = replace(inventory, images=find_images(inventory))
    contents = Contents(inventory, alignment, settings)

    current = named_senses(inventory)[contents.mapping.senses["sense"]].select(KEY)
    entries = word_names(contents.mapping.entries)
    # A hidden sense is registered too, so that the next build knows it again.
    hidden = applied.filter(action="hide").select(KEY)
    register = register.with_published(
        senses.join(pl.concat([current, hidden]), on=KEY, how="semi"), entries
    )
    retired = retired_senses(register, current, successors.join(hidden, on=KEY, how="anti"))
    history = history_of(register, retired, entries, corrections)
    return Edition(contents, history, register, reports(corrections))
