"""Reading tab-separated rows, with the place of each so that an error can name it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from harld.errors import InputError
from harld.files import Block, read_blocks

LARGEST_NUMBER = 10**15
NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_HEADING = re.compile(r"[\w ]*(freq|count|score|sim|weight)[\w ]*|\w+[ _]id|\w?id|n|sense(id)?")
_MOST_TITLE_ROWS = 20
_QUOTED = r'^"(?:[^"]|"")*"$'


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
        order: Sequence[str] = ()
        has_quoting = None
        for block in read_blocks(path, encoding):
            rows = numbered_lines(path, block).with_columns(cells=pl.col("text").str.split("\t"))
            if has_quoting is None and '"' in block.text:
                has_quoting = _has_quoting(rows)
            if has_quoting:
                rows = rows.with_columns(pl.col("cells").list.eval(_unquoted(pl.element())))
            if not order and len(rows):
                skipped, order = _header(rows["cells"].head(_MOST_TITLE_ROWS).to_list(), layout)
                rows = rows[skipped:]
            if len(rows):
                yield _in_columns(rows, layout, order)


def numbered_lines(path: Path, block: Block) -> pl.DataFrame:
    """The lines that are not blank: `file`, `line` and `text`."""
    lines = pl.Series("text", [block.text]).str.split("\n").explode().to_frame()
    lines = lines.with_row_index("line", block.first_line).filter(
        pl.col("text").str.strip_chars_start() != ""
    )
    return lines.with_columns(file=pl.lit(str(path), pl.Categorical))


def _has_quoting(rows: pl.DataFrame) -> bool:
    """Whether a spreadsheet wrote the quotes. In other tools' files they are part of the words."""
    cells = rows.filter(pl.col("text").str.contains('"', literal=True))["cells"].explode()
    marked = cells.filter(cells.str.contains('"', literal=True))
    needs_them = marked.str.contains('^".*[,"].*"$').any()
    fills_a_column = (rows["cells"].list.first().str.starts_with('"')).all()
    return marked.str.contains(_QUOTED).all() and (needs_them or fills_a_column)


def _unquoted(cell: pl.Expr) -> pl.Expr:
    inside = cell.str.slice(1).str.head(-1).str.replace_all('""', '"', literal=True)
    return pl.when(cell.str.contains(_QUOTED)).then(inside).otherwise(cell)


def _header(top: list[list[str]], layout: Layout) -> tuple[int, Sequence[str]]:
    """How many rows a header and the title rows above it take, and the order of the columns."""
    for number, cells in enumerate(top, 1):
        names = [name for cell in cells if (name := cell.strip().lower())]
        if len(names) < 2:
            continue
        order = list(layout.columns)
        numbers = order[layout.number_at]
        known = [numbers if n not in order and _HEADING.fullmatch(n) else n for n in names]
        if sorted(known) == sorted(order[: len(known)]):
            return number, known + order[len(known) :]
        has_heading = any(map(_HEADING.fullmatch, names[layout.number_at :][:1]))
        return number if has_heading else 0, order
    return 0, layout.columns


def _in_columns(rows: pl.DataFrame, layout: Layout, order: Sequence[str]) -> pl.DataFrame:
    cells, text, most = pl.col("cells").list, pl.col("text"), len(order)
    if (rows["cells"].list.len() != most).any():
        is_misfit = (cells.len() < most - layout.optional) | (
            cells.slice(most).list.join("").str.strip_chars() != ""
        )
        problem = (
            pl.when((cells.len() == 1) & text.str.contains(r"[,;]\S"))
            .then(pl.lit("the row has no tab; commas or semicolons can't separate columns"))
            .otherwise(pl.format("the row has {} tab-separated column(s)", cells.len()))
        )
        remedy = f"Each row must be {layout}; delete any title row, and check --from."
        refuse(rows, is_misfit, problem, remedy)
    columns = {
        name: cells.get(order.index(name), null_on_oob=True).str.strip_chars(" \xa0")
        for name in layout.columns
    }
    optional = pl.col(layout.columns[most - layout.optional :])
    return rows.select("file", "line", **columns).with_columns(optional.replace("", None))


def refuse(rows: pl.DataFrame, is_bad: pl.Expr, problem: pl.Expr, remedy: str) -> None:
    """Raise an error about the first bad row, if there is one."""
    bad = rows.filter(is_bad).head(1)
    if len(bad):
        path, line, text = bad.select("file", "line", problem=problem).row(0)
        raise InputError(path, f"{text}. {remedy}", line)


def quoted(column: str) -> pl.Expr:
    return pl.format("'{}'", pl.col(column).fill_null("").str.head(60))


def with_numbers(
    rows: pl.DataFrame, column: str, whole: bool = False, least: int = 0, most: int = LARGEST_NUMBER
) -> pl.DataFrame:
    """The rows, with a column of text read as numbers."""
    number = pl.lit(rows[column].cast(pl.Float64, strict=False))
    most = min(most, 2**32 - 1) if whole else most
    is_good = number.is_between(least, most) & ((number == number.floor()) | (not whole))
    kind = "a whole number" if whole else "a number"
    refuse(
        rows,
        pl.col(column).is_not_null() & ~is_good.fill_null(False),
        pl.format(f"the {column} {{}} is not {kind} from {least:,} to {most:,}", quoted(column)),
        "Write it as in 1234 or 0.5, or check the order of the columns and --from.",
    )
    return rows.with_columns(number.cast(pl.Int64) if whole else number)
