"""What keeps every URI alive: retired senses, and entries that nothing mentions any more."""

import polars as pl

from harld.core.name_columns import KEY, with_word
from harld.core.tables import History, is_proper
from harld.identity.register import Register


def retired_senses(
    register: Register, current: pl.DataFrame, successors: pl.DataFrame
) -> pl.DataFrame:
    """The registered senses that are not `current`, each with its current `successors`."""
    alive = successors.join(current, left_on=["name", "successor"], right_on=KEY, how="semi")
    heirs = alive.group_by(KEY).agg(successors=pl.col("successor").sort())
    retired = register.senses.join(current, on=KEY, how="anti").join(heirs, on=KEY, how="left")
    return retired.with_columns(pl.col("successors").fill_null([])).sort(KEY)


def history_of(
    register: Register, retired: pl.DataFrame, entries: pl.Series, corrections: pl.DataFrame
) -> History:
    """What a release with these `entries` adds to its senses, given the `judged` corrections."""
    # A title that was corrected or hidden stays so when its sense retires.
    titles = corrections.filter(action="title").unique(KEY, keep="last")
    hidden = corrections.filter(action="hide").select(*KEY, is_hidden=True).unique()
    # An earlier release may have taken a name's class from the corpus's opinion of its bearer.
    retired = with_word(retired).with_columns(title=pl.when(~is_proper()).then("title"))
    retired = (
        retired.update(titles.select(*KEY, title="value"), on=KEY)
        .join(hidden, on=KEY, how="left")
        .with_columns(
            title=pl.coalesce(pl.when(pl.col("is_hidden").is_null()).then("title"), "lemma")
        )
    )
    unmentioned = (
        register.rows.select("name").unique().filter(~pl.col("name").is_in(entries.implode()))
    )
    applied = corrections.filter(pl.col("problem").is_null()).unique("line").sort("line")
    return History(
        retired=retired.sort(KEY),
        kept_entries=with_word(unmentioned.sort("name")),
        corrections=with_word(applied),
    )


def withdrawn_history(then: Register, now: Register) -> History:
    """What was registered after `then`. Titles are left out, since some may have been hidden."""
    senses = with_word(now.senses.join(then.rows, on=KEY, how="anti"))
    entries = now.rows.select("name").unique().join(then.rows, on="name", how="anti")
    return History(
        retired=senses.with_columns(title="lemma", successors=[]),
        kept_entries=with_word(entries),
    )
