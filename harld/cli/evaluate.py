"""harld evaluate"""

import shlex
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import harld
from harld.cli import evaluate_applications
from harld.cli.figures import FormatOption, print_figures
from harld.cli.progress import showing_progress
from harld.cli.terminal import WorkspaceArgument

_SeedOption = Annotated[int, typer.Option(help="Draws other cases.")]
_JobsOption = Annotated[int, typer.Option(help="Cores to use; 0 is all.")]


class _WorkspaceByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, "--help"):
            args = ["workspace", *args]
        return super().parse_args(ctx, args)


commands = typer.Typer(
    cls=_WorkspaceByDefault,
    help="Measure quality.\n\n`harld evaluate DIR` is short for `harld evaluate workspace DIR`.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
commands.add_typer(evaluate_applications.commands)
app = typer.Typer()
app.add_typer(commands, name="evaluate")


@commands.command("workspace")
def every_test(
    workspace: WorkspaceArgument,
    test: Annotated[
        list[str] | None,
        typer.Option(
            help="Run only this: structure, thesaurus, pseudo-words, coverage, "
            "linking, typing or classes."
        ),
    ] = None,
    format: FormatOption = "table",
    seed: _SeedOption = 0,
    jobs: _JobsOption = 0,
) -> None:
    """Run every test that a workspace allows. No labelled data is needed."""

    with showing_progress():
        figures = harld.evaluate_workspace(workspace, test or (), seed, jobs)
    print_figures(figures, format)


@commands.command()
def sheet(
    workspace: WorkspaceArgument,
    out: Annotated[Path, typer.Option(help="A new CSV file.")],
    size: Annotated[int, typer.Option(help="Rows of each kind.")] = 100,
    seed: _SeedOption = 0,
) -> None:
    """Draw neighbours, links and types for a person to judge."""

    rows = harld.draw_sheet(workspace, out, size, seed)
    print(f"Wrote {rows:,} rows. Put yes or no under verdict, save as CSV, and run:")
    print(f"  harld evaluate score {shlex.quote(str(out))}")


@commands.command()
def score(
    sheet: Annotated[Path, typer.Argument(help="A judged sheet, saved as CSV or text.")],
    format: FormatOption = "table",
) -> None:
    """Score a judged sheet."""

    print_figures(harld.score_sheet(sheet), format)


@commands.command()
def stability(
    part: Annotated[Path, typer.Argument(help="A workspace with the counts of part of a corpus.")],
    whole: Annotated[Path, typer.Argument(help="A workspace with the counts of all of it.")],
    format: FormatOption = "table",
    seed: _SeedOption = 0,
    jobs: _JobsOption = 0,
) -> None:
    """Measure, on pseudo-words, how well URIs keep their meaning when a corpus grows."""

    with showing_progress():
        figures = harld.evaluate_stability(part, whole, seed, jobs)
    print_figures(figures, format)
