"""What only a sense's own page shows: the `Details` of each current and each retired sense."""

import itertools
from collections.abc import Iterator

import polars as pl
from isal import isal_zlib

from harld.core.name_columns import sense_paths, word_names
from harld.core.tables import History
from harld.publish.contents import Contents
from harld.publish.site.records import Correction, Picture

_SENSES_AT_ONCE = 10_000


def details(contents: Contents) -> Iterator[tuple[str, str, bytes]]:
    """Each sense's path, its title, and its details as compressed JSON."""
    corrections = _named(contents.history.corrections).select(
        path=sense_paths(), corrections=pl.struct(*Correction.__struct_fields__)
    )
    corrections = corrections.group_by("path").agg("corrections")
    for senses in itertools.chain(_current(contents), [_retired(contents.history)]):
        senses = senses.join(corrections, on="path", how="left", maintain_order="left")
        lists = (name for name, kind in senses.schema.items() if isinstance(kind, pl.List))
        record = pl.struct(pl.exclude("path")).struct.json_encode().cast(pl.Binary)
        senses = senses.with_columns(pl.col(name).fill_null([]) for name in lists)
        for path, title, text in senses.select("path", "title", record=record).iter_rows():
            yield path, title, isal_zlib.compress(text, 1)


def _current(contents: Contents) -> Iterator[pl.DataFrame]:
    inventory, paths = contents.inventory, contents.paths
    # For each table, the lists that its rows give.
    lists = [
        (inventory.related, {"related": paths.of_target(), "related_weights": pl.col("weight")}),
        (
            inventory.hypernyms,
            {"hypernyms": paths.of_target(), "hypernyms_weights": pl.col("weight")},
        ),
        (inventory.clues, {"clues": pl.col("feature"), "clues_weights": pl.col("weight")}),
        (inventory.broader, {"broader": paths.of_sense("parent")}),
        (inventory.examples, {"examples": pl.col("text"), "sources": pl.col("source")}),
        (inventory.images, {"pictures": pl.struct(*Picture.__struct_fields__)}),
    ]
    published = contents.mapping.senses.sort("sense").select(
        "sense", "title", path=paths.of_sense()
    )
    for senses in published.iter_slices(_SENSES_AT_ONCE):
        is_wanted = pl.col("sense").is_between(senses["sense"][0], senses["sense"][-1])
        for rows, columns in lists:
            items = (
                rows.filter(is_wanted).select("sense", **columns).group_by("sense").agg(pl.all())
            )
            senses = senses.join(items, on="sense", how="left", maintain_order="left")
        yield senses.drop("sense")


def _retired(history: History) -> pl.DataFrame:
    retired = _named(history.retired).with_columns(path=sense_paths())
    heirs = retired.explode("successors").drop_nulls("successors")
    heirs = (
        heirs.select("path", successors=sense_paths("successors"))
        .group_by("path")
        .agg("successors")
    )
    senses = retired.select("path", "title", is_retired=True)
    return senses.join(heirs, on="path", how="left", maintain_order="left")


def _named(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(word_names(rows))
