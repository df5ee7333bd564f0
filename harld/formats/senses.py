"""Reading sense inventories: JoBimText, SenseGram, josimtext and PCZ files."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from harld.errors import InputError
from harld.formats.items import read_items
from harld.formats.rows import Layout, quoted, read_rows, refuse, with_numbers
from harld.formats.words import NUMBER, with_lemma_and_pos
from harld.tables import UNRESOLVED, Inventory, number_words

_SENSES = Layout(("word", "cid", "cluster", "isas"), number_at=1, optional=2)


def read_senses(files: Sequence[Path], encoding: str = "utf-8") -> Inventory:
    """The file's senses, with its own numbers and any disambiguation that it has."""
    blocks = list(read_rows(files, _SENSES, encoding))
    if not sum(map(len, blocks)):
        raise InputError(files[0], f"there are no senses in it. Each row must be {_SENSES}.")
    rows = with_numbers(pl.concat(blocks), "cid", whole=True).with_row_index("row")
    rows = with_lemma_and_pos(_without_labels(rows), "word")
    refuse(
        rows,
        ~pl.struct("lemma", "pos", "cid").is_first_distinct(),
        pl.format("sense {} of {} is listed twice", "cid", quoted("word")),
        "Give one of them another number.",
    )
    members, isas = read_items(rows, "cluster"), read_items(rows, "isas")
    items = pl.concat([members, isas]).with_columns(cid=pl.col("id").cast(pl.Int64, strict=False))
    mentions = pl.concat(
        [
            rows.select("lemma", "pos", "cid", "row"),
            items.select("lemma", "pos", "cid", row=pl.lit(None, pl.UInt32)).unique(),
        ]
    )
    words = number_words(mentions)
    senses = (
        mentions.drop_nulls("cid")
        .join(words, on=["lemma", "pos"])
        .group_by("word", "cid")
        .agg(pl.max("row"))
        .sort("word", "cid")
        .with_row_index("sense")
    )
    related = _edges(members, words, senses)
    return Inventory(
        words=words,
        senses=_with_shares(senses, related),
        related=related,
        hypernyms=_edges(isas, words, senses),
    )


def _without_labels(rows: pl.DataFrame) -> pl.DataFrame:
    """josimtext may put a one-word label before the cluster."""
    third_is_list = rows["cluster"].str.contains(f", |  |:{NUMBER}$").any()
    if third_is_list or not rows["isas"].str.contains("  ").any():
        return rows
    return rows.with_columns(cluster="isas", isas=pl.lit(None, pl.String))


def _edges(items: pl.DataFrame, words: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    targets = senses.select("word", "cid", target="sense")
    return (
        items.with_row_index("place")
        .with_columns(cid=pl.col("id").cast(pl.Int64, strict=False))
        .join(senses.select("row", "sense"), on="row")
        .join(words, on=["lemma", "pos"])
        .join(targets, on=["word", "cid"], how="left")
        .with_columns(
            target=pl.when(pl.col("id") == "?").then(UNRESOLVED).otherwise("target"),
            weight=pl.coalesce("score", pl.min("score").over("sense"), 1.0),
        )
        .sort("sense", -pl.col("weight"), "place")
        .unique(["sense", "word", "target"], keep="first", maintain_order=True)
    )


def _with_shares(senses: pl.DataFrame, related: pl.DataFrame) -> pl.DataFrame:
    # Weights from different senses of a file are not comparable, so members count alike.
    size = pl.col("len").fill_null(0)
    sizes = senses.join(related.group_by("sense").len(), on="sense", how="left").sort("sense")
    share = (size / size.sum().over("word")).fill_nan(0)
    return sizes.with_columns(induced=pl.col("row").is_not_null(), share=share, title=None)
