"""Splitting a column of lists such as `Perl#0:0.148,C++#0:0.126` into items.

Lemmas hold every character that the lists use (`C#`, `3:30`, `1,000`), so a column's layout is
decided once from many cells, and each item is read from the right.
"""

from dataclasses import dataclass

import polars as pl

from harld.formats.rows import LARGEST_NUMBER, NUMBER, quoted, refuse
from harld.formats.words import SENSE_ID, check_words

_SCORE = rf":{NUMBER}"
# The score that ends an item with no id in a list of items with ids, unlike that in "1:1,000".
_FRACTION = r":[0-9]*\.[0-9]+"
_ITEM_END = "(?:,|  |$)"
_SAMPLE_ITEMS = 50_000


@dataclass(frozen=True)
class ListLayout:
    separator: str = ","
    # A bare comma separates items only after this pattern.
    ending: str = ""
    has_scores: bool = False
    has_ids: bool = False

    @classmethod
    def of(cls, cells: pl.Series) -> "ListLayout":
        """The layout of a column's cells, which are not empty."""
        plain = cls(*_separator(cells))
        items = plain._split(cells.to_frame("item"))["item"]
        items = items.gather_every(len(items) // _SAMPLE_ITEMS + 1)
        has_scores = _mostly(items, f".{_SCORE}$")
        has_ids = _mostly(items, f".{SENSE_ID}{f'(?:{_SCORE})?' * has_scores}$")
        return cls(plain.separator, plain.ending, has_scores, has_ids)

    def _split(self, cells: pl.DataFrame) -> pl.DataFrame:
        item = pl.col("item")
        if self.separator == "," and self.ending:
            # Matching without groups is several times faster than replacing the commas.
            pieces = (item + ",").str.extract_all(f".+?(?:(?:{self.ending}),|$)")
            items = cells.with_columns(pieces).explode("item").with_columns(item.str.head(-1))
        else:
            items = cells.with_columns(item.str.split(self.separator)).explode("item")
        return items.with_columns(item.str.strip_chars(" ")).filter(item != "")

    def read(self, cells: pl.DataFrame) -> pl.DataFrame:
        """One row for each item of the column `item`, with its `score` or null cut off."""
        items = self._split(cells)
        items = self._cut_scores(items) if self.has_scores else items.with_columns(score=None)
        check_words(items, "item")
        return items.cast({"score": pl.Float64})

    def _cut_scores(self, items: pl.DataFrame) -> pl.DataFrame:
        item, score = pl.col("item"), pl.col("score")
        run_together = f"{SENSE_ID}{_SCORE} " if self.has_ids else f"{_SCORE}  "
        refuse(
            items,
            item.str.contains(run_together),
            pl.format("two items run together in {}", quoted("item")),
            "Spaces stand where a tab or the list's separator should; put that there.",
        )
        tail = pl.lit(items["item"].str.split(":").list.last())
        kept = item.str.len_chars().cast(pl.Int64) - tail.str.len_chars() - 1
        # "inf" and "nan" are words.
        is_number = (kept > 0) & tail.str.contains("[0-9]")
        items = items.with_columns(
            kept=kept, score=pl.when(is_number).then(tail.cast(pl.Float64, strict=False))
        )
        refuse(
            items,
            ~score.is_between(0, LARGEST_NUMBER),
            pl.format(f"the score of {{}} is not from 0 to {LARGEST_NUMBER:,}", quoted("item")),
            "Mend it, or delete the item.",
        )
        word = pl.when(score.is_null()).then(item).otherwise(item.str.head("kept"))
        return items.with_columns(item=word).drop("kept")


def _separator(cells: pl.Series) -> tuple[str, str]:
    """The separator that most often follows the surest sign of an item's end, and that sign."""
    sample = cells.gather_every(len(cells) // 500 + 1)

    def uses(ending: str) -> float:
        return float(sample.str.count_matches(ending + _ITEM_END).sum())

    for ending in (f"{SENSE_ID}{_SCORE}", _SCORE, SENSE_ID, ""):
        # One "B#2:4" among many scored items does not show that items have ids.
        is_usual = 2 * uses(ending) > uses(_SCORE) or not ending.endswith(_SCORE)
        if is_usual and _mostly(sample, ending + _ITEM_END):
            break
    # Without an ending to go by, the comma of "1,000" is no sign of a separator.
    comma = ",[^ ]" if ending else ",[^ 0-9]"
    counts = {
        separator: sample.str.count_matches(ending + pattern).sum()
        for separator, pattern in ((", ", ", "), ("  ", "  "), (",", comma))
    }
    separator = max(counts, key=counts.__getitem__)
    if ending and not counts[separator]:
        separator = ","
    return separator, f"{SENSE_ID}(?:{_SCORE})?|{_FRACTION}" if SENSE_ID in ending else ending


def _mostly(texts: pl.Series, pattern: str) -> bool:
    return bool(2 * texts.str.contains(pattern).sum() >= len(texts) > 0)


def split_sense_ids(items: pl.Series) -> pl.DataFrame:
    """The `word` of each of `mouse#1`, `mouse#?` and `mouse`, and its `id` or null."""
    parts = items.str.extract_groups(r"(?s)^(?<word>.+)#(?<id>[0-9]{1,9}|\?)$").struct.unnest()
    return parts.with_columns(pl.col("word").fill_null(items))
