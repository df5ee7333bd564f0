"""Reading a distributional thesaurus."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from harld.core import progress
from harld.core.errors import InputError
from harld.core.tables import Thesaurus
from harld.formats.rows import Layout, read_rows, with_numbers
from harld.formats.words import Spellings, check_words, numbered

_THESAURUS = Layout(("word", "neighbour", "score"), number_at=2)
_LARGEST_SCORE = 10**9
_ROWS_TO_JUDGE_BY = 1000


def read_thesaurus(files: Sequence[Path], encoding: str = "utf-8") -> Thesaurus:
    """The order of the rows does not matter. A repeated pair keeps its highest score."""
    spellings = Spellings()
    blocks = []
    for rows in progress.track(read_rows(files, _THESAURUS, encoding), "Reading the thesaurus"):
        check_words(rows, "word")
        check_words(rows, "neighbour")
        rows = with_numbers(rows, "score", least=-_LARGEST_SCORE, most=_LARGEST_SCORE)
        score = pl.col("score").cast(pl.Float32)
        blocks.append(rows.select(spellings.code("word"), spellings.code("neighbour"), score))
    if not blocks:
        raise InputError(files[0], f"there are no rows in it. Each must be {_THESAURUS}.")
    words, ids = numbered(spellings.texts())
    pairs = pl.concat(
        b.with_columns(word=ids[b["word"]], neighbour=ids[b["neighbour"]]) for b in blocks
    )
    blocks.clear()
    _refuse_counts(files[0], pairs)
    if unrelated := (pairs["score"] <= 0).sum():
        progress.note(f"Left out {unrelated:,} pairs of the thesaurus whose score is 0 or less.")
    pairs = pairs.filter(pl.col("score") > 0, pl.col("word") != pl.col("neighbour"))
    pairs = pairs.sort("word", "score", "neighbour", descending=[False, True, False])
    key = pl.col("word").cast(pl.UInt64) * 2**32 + pl.col("neighbour")
    return Thesaurus(words, pairs.filter(key.is_first_distinct()))


def _refuse_counts(path: Path, pairs: pl.DataFrame) -> None:
    has_whole_scores = (pairs["score"] == pairs["score"].floor()).all()
    neighbours_have_rows = pairs["neighbour"].is_in(pairs["word"].unique().implode()).any()
    if len(pairs) >= _ROWS_TO_JUDGE_BY and has_whole_scores and not neighbours_have_rows:
        problem = "its second column never holds a word of its first, so it is no thesaurus."
        raise InputError(path, f"{problem} For word-feature counts, use --from counts.")
