"""A build's tables as they are published: renumbered and corrected, with their history."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from harld.core import progress
from harld.core.name_columns import KEY, named_senses, with_word, word_names
from harld.core.published import published_part, with_uris
from harld.core.settings.publication import ListLengths
from harld.core.tables import Alignment, History, Inventory, Tables, table
from harld.identity.corrections import judged, reports
from harld.identity.history import history_of, retired_senses
from harld.identity.matching import number_senses
from harld.identity.register import ROWS, Register
from harld.identity.revise import retitled, revised


@dataclass(frozen=True)
class Registration(Tables):
    """What is noted of a release apart from its data."""

    ids: pl.DataFrame = table(optional=(), **ROWS)  # the register's rows, with the new ones
    stale_corrections: pl.DataFrame = table(report=pl.String)


def number_and_correct(
    inventory: Inventory,
    alignment: Alignment,
    register: Register,
    corrections: pl.DataFrame,
    lengths: ListLengths,
    finish: Callable[[Inventory, Alignment], tuple[Inventory, Alignment]],
    is_first_public: bool = False,
) -> tuple[Inventory, Alignment, History, Registration]:
    """The `lengths` of the published lists decide which mentioned words and senses get a URI.

    `finish` gives the senses their hypernyms, parents and titles, once their links are corrected.
    The first public release keeps its trials' numbers, which corrections name, and no more of them.
    """
    with progress.task("Matching senses to published ones"):
        numbering = number_senses(inventory, register)
    senses, successors = numbering.senses, numbering.successors
    if is_first_public:
        register, successors = Register(erased=register.erased), successors.clear()
    corrections = judged(corrections, senses, retired_senses(register, senses, successors))
    applied = corrections.filter(pl.col("problem").is_null())
    inventory, alignment = revised(inventory, alignment, senses, applied)
    inventory, alignment = finish(inventory, alignment)
    # The register keeps the title that harld gave, and not a corrected one.
    titles = named_senses(inventory).select(*KEY, "title")
    senses = senses.with_columns(title=with_word(senses)["lemma"])
    senses, inventory = senses.update(titles, on=KEY), retitled(inventory, applied)

    published_senses, published_words = with_uris(published_part(inventory, lengths))
    current = named_senses(inventory)[published_senses["sense"]].select(KEY)
    entries = word_names(published_words)
    # A hidden sense is registered too, so that the next build knows it again.
    hidden = applied.filter(action="hide").select(KEY)
    register = register.with_published(
        senses.join(pl.concat([current, hidden]), on=KEY, how="semi"), entries
    ).without(register.erased)
    retired = retired_senses(register, current, successors.join(hidden, on=KEY, how="anti"))
    stale = pl.DataFrame({"report": reports(corrections)}, {"report": pl.String})
    history = history_of(register, retired, entries, corrections)
    return inventory, alignment, history, Registration(register.rows, stale)
