"""Reading sense inventories: JoBimText, SenseGram, josimtext and PCZ files."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

import polars as pl

from harld.core import progress
from harld.core.errors import InputError
from harld.core.tables import UNRESOLVED, Inventory
from harld.formats.items import ListLayout, split_sense_ids
from harld.formats.rows import NUMBER, Layout, quoted, read_rows, refuse, with_numbers
from harld.formats.words import Spellings, check_words, numbered

_SENSES = Layout(("word", "cid", "cluster", "isas"), number_at=1, optional=1)
_LISTS = ("cluster", "isas")
_LARGEST_CID = 999_999_999
_BATCH_BYTES = 2_000_000


def read_senses(files: Sequence[Path], encoding: str = "utf-8") -> Inventory:
    """The files' senses, with their own numbers and any disambiguation that they have."""
    reader = _Reader()
    # The parts of one table share a layout, which a small part alone may not show.
    for _, parts in groupby(files, lambda f: f.parent if f.name.startswith("part-") else f):
        reader.read_table(read_rows(list(parts), _SENSES, encoding))
    if not reader.rows:
        raise InputError(files[0], f"there are no senses in it. Each row must be {_SENSES}.")
    return reader.inventory()


class _Reader:
    """Keeps only numbers for each item, so that memory follows the items and not their text."""

    def __init__(self) -> None:
        self.spellings = Spellings()
        self.rows: list[pl.DataFrame] = []
        self.items: dict[str, list[pl.DataFrame]] = {column: [] for column in _LISTS}

    def read_table(self, blocks: Iterable[pl.DataFrame]) -> None:
        layouts: dict[str, ListLayout] = {}
        has_labels = None
        for rows in progress.track(_batches(blocks), "Reading senses"):
            check_words(rows, "word")
            rows = with_numbers(rows, "cid", whole=True, most=_LARGEST_CID)
            rows = rows.with_row_index("row", sum(map(len, self.rows)))
            has_labels = _has_labels(rows) if has_labels is None else has_labels
            if has_labels:
                rows = rows.with_columns(cluster="isas", isas=pl.lit(""))
            self.rows.append(rows.drop(_LISTS))
            for column in _LISTS:
                cells = rows.select("row", "file", "line", item=column).filter(pl.col("item") != "")
                if len(cells):
                    layout = layouts[column] = layouts.get(column) or ListLayout.of(cells["item"])
                    self.items[column].append(self._coded(layout.read(cells), layout))

    def _coded(self, items: pl.DataFrame, layout: ListLayout) -> pl.DataFrame:
        if not layout.has_ids:
            # The tab keeps the end of a word such as "B#2" from being read as an id.
            items = items.with_columns(pl.col("item") + "\t")
        return items.select("row", "score", code=self.spellings.code("item"))

    def inventory(self) -> Inventory:
        rows = pl.concat(self.rows)
        names = split_sense_ids(self.spellings.texts())
        words, ids = numbered(pl.concat([rows["word"], names["word"].str.strip_suffix("\t")]))
        rows = rows.with_columns(word=ids[: len(rows)], spelling="word")
        refuse(
            rows,
            ~pl.struct("word", "cid").is_first_distinct(),
            pl.format("sense {} of {} is listed twice", "cid", quoted("spelling")),
            "Give one of them another number.",
        )
        names = names.with_columns(
            word=ids[len(rows) :], cid=pl.col("id").cast(pl.Int64, strict=False)
        )
        senses = (
            pl.concat([rows, names.drop_nulls("cid")], how="diagonal")
            .group_by("word", "cid")
            .agg(pl.max("row"))
            .sort("word", "cid")
            .with_row_index("sense")
        )
        targets = names.join(senses, on=["word", "cid"], how="left", maintain_order="left").select(
            "word", target=pl.when(pl.col("id") == "?").then(UNRESOLVED).otherwise("sense")
        )
        sense_of_row = senses.drop_nulls("row").sort("row")["sense"]
        related, hypernyms = (_edges(self.items[c], sense_of_row, targets) for c in _LISTS)
        return Inventory(
            words=words, senses=_with_shares(senses, related), related=related, hypernyms=hypernyms
        )


def _batches(blocks: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    held: list[pl.DataFrame] = []
    size = 0.0
    for block in blocks:
        held.append(block)
        size += block.estimated_size()
        if size >= _BATCH_BYTES:
            yield pl.concat(held)
            held, size = [], 0
    if held:
        yield pl.concat(held)


def _has_labels(rows: pl.DataFrame) -> bool:
    """josimtext may put a one-word label before the cluster."""
    third_is_list = rows["cluster"].str.contains(f", |  |:{NUMBER}(,|$)").any()
    return not third_is_list and rows["isas"].str.contains("  ").any()


def _edges(
    batches: list[pl.DataFrame], sense_of_row: pl.Series, targets: pl.DataFrame
) -> pl.DataFrame:
    """An item with no score weighs as little as any in its list. A repeat adds nothing."""
    edges = [Inventory().related]
    while batches:
        items = batches.pop()
        items = (
            items.hstack(targets[items["code"]])
            .with_columns(
                sense=sense_of_row.gather(items["row"]),
                weight=pl.coalesce("score", pl.min("score").over("row"), 1.0),
            )
            .sort("sense", "weight", descending=[False, True], maintain_order=True)
            .unique(["sense", "word", "target"], keep="first", maintain_order=True)
        )
        edges.append(Inventory(related=items).related)
    return pl.concat(edges).sort("sense", maintain_order=True)


def _with_shares(senses: pl.DataFrame, related: pl.DataFrame) -> pl.DataFrame:
    # Weights from different senses of a file are not comparable, so members count alike.
    size = pl.col("len").fill_null(0)
    sizes = senses.join(related.group_by("sense").len(), on="sense", how="left").sort("sense")
    share = (size / size.sum().over("word")).fill_nan(0)
    return sizes.with_columns(induced=pl.col("row").is_not_null(), share=share, title=None)
