"""The senses as a PCZ file, which `--from senses` reads back, with any counts after it."""

from pathlib import Path

import polars as pl

from harld.core.tables import Inventory, fixed_point
from harld.formats.words import spelt
from harld.workspace.builds import current_build


def rows(workspace: Path | str) -> pl.DataFrame:
    folder = current_build(workspace, with_senses=True).inventory
    return sense_rows(Inventory.load(folder, "words", "senses", "related", "hypernyms"))


def sense_rows(inventory: Inventory) -> pl.DataFrame:
    name = pl.lit(spelt(inventory.words)).gather("word")
    cid = pl.lit(inventory.senses["cid"]).gather("target").cast(pl.String).fill_null("?")
    item = pl.format("{}#{}:{}", name, cid, fixed_point(pl.col("weight")))
    rows = inventory.senses.filter("induced").select("sense", "cid", "count", "share", word=name)
    for column, edges in (("cluster", inventory.related), ("isas", inventory.hypernyms)):
        items = edges.select("sense", item.alias(column))
        lists = items.group_by("sense").agg(pl.col(column).str.join(","))
        rows = rows.join(lists, on="sense", how="left", maintain_order="left")
    is_counted = rows["count"].is_not_null().any()
    counts = [pl.col("count"), fixed_point(pl.col("share").round_sig_figs(3))] if is_counted else []
    return rows.select("word", "cid", "cluster", "isas", *counts)
