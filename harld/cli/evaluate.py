"""harld evaluate"""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from harld.cli.figures import FormatOption, print_figures
from harld.cli.progress import showing_progress
from harld.cli.terminal import WorkspaceArgument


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
app = typer.Typer()
app.add_typer(commands, name="evaluate")


@commands.command("workspace")
def evaluate_workspace(
    workspace: WorkspaceArgument,
    test: Annotated[
        list[str] | None,
        typer.Option(
            help="Run only this: structure, thesaurus, pseudo-words, coverage, linking or typing."
        ),
    ] = None,
    format: FormatOption = "table",
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Draws other cases.")] = 0,
    jobs: Annotated[int, typer.Option(min=0, help="Cores to use; 0 is all.")] = 0,
) -> None:
    """Run every test that a workspace allows. No labelled data is needed."""
    from harld.evaluate.run import evaluate

    with showing_progress():
        figures = evaluate(workspace, test or (), seed, jobs)
    print_figures(figures, format)
