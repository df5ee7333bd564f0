"""Dropping and reordering senses, in all the tables that name them."""

import dataclasses
from typing import TypeVar

import polars as pl

from harld.core.tables import Alignment, Id, Inventory, Tables

T = TypeVar("T", bound=Tables)


def with_senses(
    inventory: Inventory, alignment: Alignment, senses: pl.DataFrame
) -> tuple[Inventory, Alignment]:
    """The tables with only these rows of `senses`, in this order.

    An edge to a sense that is dropped names its entry.
    """
    row_of = pl.repeat(None, len(inventory.senses), dtype=Id, eager=True)
    row_of = row_of.scatter(senses["sense"], pl.int_range(len(senses), dtype=Id, eager=True))
    inventory = dataclasses.replace(inventory, senses=senses)
    return _in_rows(inventory, row_of), _in_rows(alignment, row_of)


def _in_rows(tables: T, row_of: pl.Series) -> T:
    moved = {}
    for field in dataclasses.fields(tables):
        frame = getattr(tables, field.name)
        if "sense" in frame.columns:
            ids = {"sense", "target", "parent"}.intersection(frame.columns)
            frame = frame.with_columns(**{name: row_of.gather(frame[name]) for name in ids})
            frame = frame.drop_nulls(ids - {"target"})
            is_sorted = frame["sense"].is_sorted()
            moved[field.name] = frame if is_sorted else frame.sort("sense", maintain_order=True)
    return dataclasses.replace(tables, **moved)
