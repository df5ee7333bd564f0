"""harld evaluate stability"""

from pathlib import Path
from typing import Annotated

import typer

from harld.cli.evaluate import commands
from harld.cli.figures import FormatOption, print_figures
from harld.cli.progress import showing_progress


@commands.command()
def stability(
    part: Annotated[Path, typer.Argument(help="A workspace with the counts of part of a corpus.")],
    whole: Annotated[Path, typer.Argument(help="A workspace with the counts of all of it.")],
    format: FormatOption = "table",
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Draws other pairs.")] = 0,
    jobs: Annotated[int, typer.Option(min=0, help="Cores to use; 0 is all.")] = 0,
) -> None:
    """Measure, on pseudo-words, how well URIs keep their meaning when a corpus grows."""
    from harld.evaluate.stability import evaluate_stability

    with showing_progress():
        figures = evaluate_stability(part, whole, seed, jobs)
    print_figures(figures, format)
