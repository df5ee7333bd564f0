"""What commands share for printing."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

WorkspaceArgument = Annotated[Path, typer.Argument(metavar="DIR", help="A workspace.")]

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_WIDEST_PADDING = 60


def printable(text: str) -> str:
    """Text from the data, with anything that a terminal would obey spelt out."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def write_tsv(rows: Iterable[Iterable[str]]) -> None:
    """Rows for a program to read, so in UTF-8 whatever the terminal's encoding is."""
    sys.stdout.buffer.writelines("\t".join(map(printable, row)).encode() + b"\n" for row in rows)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns. Nothing is cut short, so that IRIs can be copied."""
    cells = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [min(max(map(len, column)), _WIDEST_PADDING) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
