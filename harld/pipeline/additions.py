"""The stages that each add one table to a finished, linked inventory."""

import dataclasses
from collections.abc import Callable

import polars as pl

from harld.core.tables import Alignment, Inventory, scan
from harld.corpus.examples import find_examples
from harld.hierarchy.cleaning import clean_hierarchy
from harld.pipeline.context import Build
from harld.pipeline.corpus import parsed_corpus

_TABLES = ("broader", "examples")


def make_additions(build: Build) -> list[str | None]:
    """Run those that the settings ask for, and return their versions."""
    linked = build.outputs["alignment"]
    _add(build, "broader", linked.name, lambda i: clean_hierarchy(i, Alignment.load(linked)))
    if limit := build.settings.examples:
        _add(build, "examples", limit, lambda i: find_examples(parsed_corpus(build), i, limit))
    return [build.version(name) for name in _TABLES]


def with_additions(build: Build) -> Inventory:
    added = {n: scan(build.outputs[n], n).collect() for n in _TABLES if n in build.outputs}
    return dataclasses.replace(Inventory.load(build.outputs["inventory"]), **added)


def _add(
    build: Build, name: str, depends_on: object, make: Callable[[Inventory], pl.DataFrame]
) -> None:
    inventory = build.outputs["inventory"]
    build.stage(
        name,
        [inventory.name, depends_on],
        lambda to: make(Inventory.load(inventory)).write_parquet(to / f"{name}.parquet"),
    )
