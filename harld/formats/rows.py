"""Reading tab-separated rows, with the place of each so that an error can name it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from harld.core import progress
from harld.core.errors import InputError
from harld.core.files import Block, read_blocks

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


def read_rows(
    files: Sequence[Path], layout: Layout, encoding: str | None = None
) -> Iterator[pl.DataFrame]:
    """Blocks of rows as text, with `file` and `line`. Blank rows and any header are left out."""
    for path in files:
        places, has_quoting = None, None
        for block in read_blocks(path, encoding):
            rows = numbered_lines(path, block).with_columns(cells=pl.col("text").str.split("\t"))
            if has_quoting is None and '"' in block.text:
                has_quoting = _has_quoting(rows)
            if has_quoting:
                rows = rows.with_columns(pl.col("cells").list.eval(_unquoted(pl.element())))
            if places is None and len(rows):
                skipped, names = _header(rows["cells"].head(_MOST_TITLE_ROWS).to_list(), layout)
                places, rows = _places(path, names, layout), rows[skipped:]
            if places and len(rows):
                yield _in_columns(rows, layout, places)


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


def _header(top: list[list[str]], layout: Layout) -> tuple[int, list[str]]:
    """How many rows a header and the title rows above it take, and its names."""
    numbers = layout.columns[layout.number_at]
    for count, cells in enumerate(top, 1):
        names = [cell.strip().lower() for cell in cells]
        headings = [i for i, name in enumerate(names) if _HEADING.fullmatch(name)]
        if any(re.fullmatch(NUMBER, name) for name in names[1:]):
            break
        if headings and numbers not in names:
            names[layout.number_at if layout.number_at in headings else headings[-1]] = numbers
        is_in_place = names[layout.number_at :][:1] == [numbers]
        if is_in_place or len(set(names) & set(layout.columns)) > 1:
            return count, names
        if len(list(filter(None, names))) >= len(layout.columns) - layout.optional:
            break
    return 0, []


def _places(path: Path, names: list[str], layout: Layout) -> list[str]:
    """What each of the file's columns holds: what the header says, or else what is usual there."""
    places = [name if name in layout.columns else "" for name in names]
    places += [""] * (len(layout.columns) - len(places))
    for usual, column in enumerate(layout.columns):
        if column not in places and not places[usual]:
            places[usual] = column
        if column not in places and usual < len(layout.columns) - layout.optional:
            raise InputError(path, f"the header has no column {column}. Each row must be {layout}.")
    for name, place in zip(names, places, strict=False):
        if name and not place:
            progress.note(f"The column {name} of {path} is not used.")
    return places


def _in_columns(rows: pl.DataFrame, layout: Layout, places: list[str]) -> pl.DataFrame:
    cells, required = pl.col("cells").list, layout.columns[: len(layout.columns) - layout.optional]
    if (rows["cells"].list.len() != len(places)).any():
        is_short = cells.len() <= max(map(places.index, required))
        is_long = cells.slice(len(places)).list.join("").str.strip_chars() != ""
        problem = (
            pl.when((cells.len() == 1) & pl.col("text").str.contains(r"[,;]\S"))
            .then(pl.lit("the row has no tab; commas or semicolons can't separate columns"))
            .otherwise(pl.format("the row has {} tab-separated column(s)", cells.len()))
        )
        remedy = f"Each row must be {layout}; delete any title row, and check --from."
        refuse(rows, is_short | is_long, problem, remedy)

    def column(name: str) -> pl.Expr:
        if name not in places:
            return pl.lit(None, pl.String)
        text = cells.get(places.index(name), null_on_oob=True).str.strip_chars(" \xa0")
        return text if name in required else pl.when(text != "").then(text)

    return rows.select("file", "line", **{name: column(name) for name in layout.columns})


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
