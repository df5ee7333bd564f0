"""Counting the senses that a release adds and retires, and stopping one that retires too many."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from harld.core.errors import HarldError
from harld.core.name_columns import KEY, named_senses, sense_names, word_names
from harld.core.tables import History, Inventory
from harld.identity.register import Register
from harld.workspace.integrity import is_whole
from harld.workspace.releases import Release

_MOST_RETIRED = 0.2
_SHOWN = 10


class Changes(NamedTuple):
    """The numbers of senses that are new since the release that was live, and of those gone."""

    added: int
    retired: int


class Published(NamedTuple):
    """The senses that a site has. So many of them, but no one knows which, are `retired`."""

    senses: pl.DataFrame
    retired: int = 0


def published(live: Release | None, register: Register) -> Published:
    """Without a release to tell, as on a new machine, there is only the register to go by."""
    if live and is_whole(live, "tables"):
        return Published(senses_in(live.tables))
    senses = register.senses.select(*KEY, "title")
    return Published(senses, len(senses) if register.retired is None else register.retired)


def senses_in(tables: Path) -> pl.DataFrame:
    return _named_in(tables).filter("induced").select(*KEY, "title")


def _named_in(tables: Path) -> pl.DataFrame:
    return named_senses(Inventory.load(tables, "words", "senses"))


def _hidden_in(tables: Path) -> pl.DataFrame:
    hidden = History.load(tables, "corrections").corrections.filter(action="hide")
    return hidden.with_columns(word_names(hidden)).select(KEY)


def changes(site: Published, tables: Path, is_guarded: bool) -> Changes:
    """If `is_guarded`, many retirements are refused. Those that corrections ask for are not."""
    before, after = site.senses, _named_in(tables)
    added = after.filter("induced").join(before, on=KEY, how="anti")
    # A sense that others still point to is bare, and not retired.
    retired = before.join(after, on=KEY, how="anti")
    unasked = retired.join(_hidden_in(tables), on=KEY, how="anti").sort(KEY)
    going, current = len(unasked) - site.retired, len(before) - site.retired
    if is_guarded and going > _MOST_RETIRED * current:
        some = unasked.gather_every(-(-len(unasked) // _SHOWN))
        lines = "".join(some.select(pl.format("  {}  {}\n", sense_names(), "title")).to_series())
        raise HarldError(
            f"This build would retire {going:,} of the site's {current:,} public "
            f"senses, and add {len(added):,}. Among those that would go:\n{lines}"
            "Nothing was published. Check the inputs, or add --accept-retirements."
        )
    return Changes(len(added), max(len(retired) - site.retired, 0))
