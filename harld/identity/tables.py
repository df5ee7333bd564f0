"""What a release publishes beside its current senses."""

from dataclasses import dataclass

import polars as pl

from harld.core.tables import Tables, table


@dataclass(frozen=True)
class History(Tables):
    # Senses that were published once and are gone or hidden. `successors` are cids of their word.
    retired: pl.DataFrame = table(
        lemma=pl.String, pos=pl.String, cid=pl.Int64, title=pl.String, successors=pl.List(pl.Int64)
    )
    # Entries that were published once, and that no current sense mentions.
    kept_entries: pl.DataFrame = table(lemma=pl.String, pos=pl.String)
    # Those that apply, in their file's order. All after `action` may be null.
    corrections: pl.DataFrame = table(
        lemma=pl.String,
        pos=pl.String,
        cid=pl.Int64,
        action=pl.String,
        value=pl.String,
        author=pl.String,
        date=pl.String,
        note=pl.String,
    )
