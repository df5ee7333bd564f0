"""Remembering erased words without keeping them.

An erased word or phrase is known by its *mark*: its number of words, a colon, and the SHA-256 of
its plain spelling. Whoever guesses the word can confirm it, but no file spells it out.
"""

import hashlib
from collections.abc import Collection, Iterable

import polars as pl

from harld.core.errors import HarldError
from harld.core.exclusion import spaced


def mark_of(term: str) -> str:
    words = pl.select(spaced(pl.lit(term))).item().split()
    if not words:
        raise HarldError(f"{term!r} has no letter or digit. Give the word to erase.")
    return _mark(" ".join(words))


def revealed(marks: Collection[str], texts: Iterable[pl.Series]) -> list[str]:
    """The erased terms that occur in these texts, as `mentions` takes them."""
    if not marks:
        return []
    lines = pl.concat([one.cast(pl.String).alias("text") for one in texts]).unique().to_frame()
    words = lines.with_row_index().select("index", word=spaced(pl.col("text")).str.split(" "))
    words, found = words.explode("word").filter(pl.col("word") != ""), []
    for length in sorted({int(mark.partition(":")[0]) for mark in marks}):
        run = pl.concat_str((pl.col("word").shift(-n) for n in range(length)), separator=" ")
        is_in_one_text = pl.col("index") == pl.col("index").shift(1 - length)
        runs = words.select(run.filter(is_in_one_text).unique()).to_series()
        found += [term for term in runs if _mark(term) in marks]
    return sorted(found)


def _mark(plain: str) -> str:
    return f"{plain.count(' ') + 1}:{hashlib.sha256(plain.encode()).hexdigest()}"
