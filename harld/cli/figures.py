"""Printing measured figures, as tables or JSON."""

import dataclasses
import itertools
import json
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from harld.cli.terminal import print_table, printable

if TYPE_CHECKING:
    from harld.evaluate.figures import Figure

FormatOption = Annotated[Literal["table", "json"], typer.Option(help="How to print the figures.")]


def print_figures(figures: "list[Figure]", format: str) -> None:
    """JSON is a list of the figures' fields. A test's table has a column for each system."""
    if format == "json":
        print(json.dumps([dataclasses.asdict(figure) for figure in figures], indent=2))
        return
    for test, group in itertools.groupby(figures, lambda figure: figure.test):
        cells = {(figure.measure, figure.system): _cell(figure) for figure in group}
        measures, systems = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
        rows = [[m, *(cells.get((m, system), "") for system in systems)] for m in measures]
        print_table([printable(test), *systems], rows)
        print()


def _cell(figure: "Figure") -> str:
    if figure.value is None:
        return "no cases"
    text = f"{figure.value:,}" if isinstance(figure.value, int) else f"{figure.value:.3f}"
    if figure.low is not None:
        text += f" [{figure.low:.3f}, {figure.high:.3f}]"
    return text if figure.n is None else f"{text} n={figure.n}"
