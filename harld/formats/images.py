"""Reading a publisher's table of pictures."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from harld.core.tables import Inventory
from harld.core.web_iris import web_iri
from harld.formats.rows import Layout, quoted, read_rows, refuse, with_numbers
from harld.formats.words import with_lemma_and_pos

_IMAGES = Layout(("word", "cid", "url", "page", "author", "licence"), number_at=1, optional=3)


def read_images(files: Sequence[Path], inventory: Inventory, encoding: str) -> pl.DataFrame:
    """The table `Inventory.images`."""
    senses = inventory.senses.filter("induced").join(inventory.words, on="word")
    blocks = [Inventory().images]
    for rows in read_rows(files, _IMAGES, encoding):
        rows = with_lemma_and_pos(with_numbers(rows, "cid", whole=True), "word")
        rows = rows.join(senses, on=["lemma", "pos", "cid"], how="left", maintain_order="left")
        refuse(
            rows,
            pl.col("sense").is_null(),
            pl.format("there is no sense {} of {}", "cid", quoted("word")),
            "Name the sense as harld export DIR senses does, or delete the row.",
        )
        blocks.append(Inventory(images=_with_iris(_with_iris(rows, "url"), "page")).images)
    return pl.concat(blocks).unique(["sense", "url"], keep="first").sort("sense", "url")


def _with_iris(rows: pl.DataFrame, column: str) -> pl.DataFrame:
    iris = pl.Series(column, [web_iri(text or "") for text in rows[column]], pl.String)
    refuse(
        rows,
        pl.col(column).is_not_null() & pl.lit(iris).is_null(),
        pl.format(f"the {column} {{}} is not a web address", quoted(column)),
        "It must start with http:// or https://.",
    )
    return rows.with_columns(iris)
