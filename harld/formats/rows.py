"""Reading tab-separated rows, with the place of each so that an error can name it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from harld.errors import InputError
from harld.files import read_blocks

LARGEST_NUMBER = 1e15
_HEADINGS = r"(?i)^(\w*(freq|count|score|sim|weight)\w*|\w*[ _]?id|n|sense)$"


@dataclass(frozen=True)
class Layout:
    """A kind of table. The column at `number_at` holds numbers, which tells a header from a row."""

    columns: tuple[str, ...]
    number_at: int
    optional: int = 0

    def __str__(self) -> str:
        return "<TAB>".join(self.columns)


def read_rows(files: Sequence[Path], layout: Layout, encoding: str) -> Iterator[pl.DataFrame]:
    """Blocks of rows as text, with `file` and `line`. Blank rows and any header are left out."""
    for path in files:
        at_top = True
        for block in read_blocks(path, encoding):
            lines = pl.Series("text", [block.text]).str.split("\n").explode().to_frame()
            rows = lines.with_row_index("line", block.first_line).select(
                "line",
                file=pl.lit(str(path), pl.Categorical),
                cells=pl.col("text").str.strip_chars_end("\t ").str.split("\t"),
            )
            rows = rows.filter(
                pl.col("cells").list.len() > 1 - (pl.col("cells").list.first() != "")
            )
            if at_top and len(rows):
                rows, at_top = _without_header(rows, layout), False
            yield _in_columns(rows, layout)


def _without_header(rows: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    """Drop a header, and any one-cell title rows above it."""
    cells = pl.col("cells").list
    first_full = rows.select((cells.len() > 1).arg_max()).item()
    heading = cells.get(layout.number_at, null_on_oob=True).str.strip_chars(' "')
    is_header = rows[first_full].select(heading.str.contains(_HEADINGS)).item()
    return rows[first_full + 1 :] if is_header else rows


def _in_columns(rows: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    cells, most = pl.col("cells").list, len(layout.columns)
    refuse(
        rows,
        ~cells.len().is_between(most - layout.optional, most),
        pl.format("the row has {} tab-separated columns", cells.len()),
        f"Each row must be {layout}; delete any title row, and check --from.",
    )
    columns = {
        name: cells.get(i, null_on_oob=True).str.strip_chars(" ")
        for i, name in enumerate(layout.columns)
    }
    return rows.select("file", "line", **columns)


def refuse(rows: pl.DataFrame, is_bad: pl.Expr, problem: pl.Expr, remedy: str) -> None:
    """Raise an error about the first bad row, if there is one."""
    bad = rows.filter(is_bad).head(1)
    if len(bad):
        path, line, text = bad.select("file", "line", problem=problem).row(0)
        raise InputError(path, f"{text}. {remedy}", line)


def quoted(column: str) -> pl.Expr:
    return pl.format("'{}'", pl.col(column).str.head(60))


def with_numbers(rows: pl.DataFrame, column: str, whole: bool = False) -> pl.DataFrame:
    """The rows, with a column of text read as numbers that are not negative."""
    number = pl.col(column).cast(pl.Float64, strict=False)
    most = 2**32 - 1 if whole else LARGEST_NUMBER
    is_good = number.is_between(0, most) & ((number == number.floor()) | (not whole))
    kind = "a whole number" if whole else "a number"
    refuse(
        rows,
        pl.col(column).is_not_null() & ~is_good.fill_null(False),
        pl.format(f"the {column} {{}} is not {kind} from 0 to {most:.0f}", quoted(column)),
        "Mend it, or check the order of the columns and --from.",
    )
    return rows.with_columns(number.cast(pl.Int64) if whole else number)
