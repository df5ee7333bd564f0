"""Splitting a column of lists such as `Perl#0:0.148,C++#0:0.126` into items.

Lemmas hold every character that the lists use (`C#`, `3:30`, `1,000`), so a column's layout is
decided once from all its cells, and each item is read from the right.
"""

import polars as pl

from harld.formats.rows import quoted, refuse, with_numbers
from harld.formats.words import NUMBER, SENSE_ID, with_lemma_and_pos

_SCORE = rf":{NUMBER}"
_SAMPLE_CELLS = 20_000


def read_items(rows: pl.DataFrame, column: str) -> pl.DataFrame:
    """One row an item: `row`, `lemma`, `pos`, `id` (a number, "?" or null) and `score` or null."""
    cells = rows.select("row", "file", "line", item=column).filter(pl.col("item") != "")
    sample = cells["item"].gather_every(len(cells) // _SAMPLE_CELLS + 1)
    items = cells.with_columns(_split(pl.col("item"), sample)).explode("item")
    items = items.with_columns(pl.col("item").str.strip_chars(" ")).filter(pl.col("item") != "")
    has_scores = _mostly(items["item"], f".{_SCORE}$")
    items = _cut_suffix(items, "score", ":", NUMBER, has_scores)
    has_ids = _mostly(items["item"], f".{SENSE_ID}$")
    items = _cut_suffix(items, "id", "#", r"\d{1,9}|\?", has_ids)
    if has_scores:
        refuse(
            items,
            pl.col("item").str.contains(f"{SENSE_ID}{_SCORE} " if has_ids else f"{_SCORE}  "),
            pl.format("two items run together in {}", quoted("item")),
            "Spaces stand where a tab or the list's separator should; put that there.",
        )
    items = with_lemma_and_pos(with_numbers(items, "score"), "item")
    return items.select("row", "lemma", "pos", "id", "score")


def _split(cell: pl.Expr, sample: pl.Series) -> pl.Expr:
    """Split at the separator that most often follows the surest sign of an item's end."""
    for ending in (f"{SENSE_ID}{_SCORE}", _SCORE, SENSE_ID, ""):
        if not _mostly(sample, f"{ending}(?:,|  |$)"):
            continue
        counts = {
            separator: sample.str.count_matches(ending + pattern).sum()
            for separator, pattern in ((",", ",[^ ]"), (", ", ", "), ("  ", "  "))
        }
        separator = max(counts, key=counts.__getitem__)
        if separator != "," or not ending:
            return cell.str.split(separator)
        if SENSE_ID in ending:
            ending = f"{SENSE_ID}(?:{_SCORE})?"
        return cell.str.replace_all(f"({ending}),", "${1}\t").str.split("\t")
    return cell.str.split(",")


def _mostly(texts: pl.Series, pattern: str) -> bool:
    return bool(2 * texts.str.contains(pattern).sum() >= len(texts) > 0)


def _cut_suffix(
    items: pl.DataFrame, name: str, mark: str, pattern: str, is_used: bool
) -> pl.DataFrame:
    if not is_used:
        return items.with_columns(pl.lit(None, pl.String).alias(name))
    item = pl.col("item")
    items = items.with_columns(item.str.extract(f".{mark}({pattern})$").alias(name))
    kept = item.str.len_chars() - (pl.col(name).str.len_chars() + 1).fill_null(0)
    return items.with_columns(item.str.head(kept))
