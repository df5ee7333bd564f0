"""harld evaluate uses, tagged-text, wsd, lexical-sample, taxonomy, subtrees and pruning"""

from pathlib import Path
from typing import Annotated, Literal

import typer

import harld
from harld.cli.figures import FormatOption, print_figures
from harld.cli.progress import showing_progress
from harld.cli.taxonomy import RootOption
from harld.cli.terminal import WorkspaceArgument

commands = typer.Typer()

_Data = Annotated[Path, typer.Argument(metavar="XML", help="The instances.")]
_Keys = Annotated[Path, typer.Argument(metavar="KEYS", help="Their WordNet 3.0 sense keys.")]
_Count = Annotated[int, typer.Option(help="The most subtrees to draw.")]
_Seed = Annotated[int, typer.Option(help="Draws other subtrees and other noise.")]


@commands.command("uses")
def labelled_uses(
    workspace: WorkspaceArgument,
    files: Annotated[
        list[Path], typer.Argument(help="Tables of word, meaning, left, target and right.")
    ],
    words: Annotated[
        Literal["held-out", "tuning", "all"], typer.Option(help="Which half of each file's words.")
    ] = "held-out",
    format: FormatOption = "table",
) -> None:
    """Compare the senses of nouns' uses with people's labels, by the adjusted Rand index."""

    with showing_progress():
        figures = harld.evaluate_uses(workspace, files, words)
    print_figures(figures, format)


@commands.command("tagged-text")
def tagged_text(
    workspace: WorkspaceArgument, data: _Data, keys: _Keys, format: FormatOption = "table"
) -> None:
    """Score senses, links and confidences on every second text of SemCor."""

    with showing_progress():
        figures = harld.evaluate_tagged_text(workspace, data, keys)
    print_figures(figures, format)


@commands.command("wsd")
def all_words(
    workspace: WorkspaceArgument, data: _Data, keys: _Keys, format: FormatOption = "table"
) -> None:
    """Score disambiguation on a file in the unified all-words format."""

    print_figures(harld.evaluate_wsd(workspace, data, keys), format)


@commands.command("lexical-sample")
def lexical_sample(
    workspace: WorkspaceArgument, data: _Data, keys: _Keys, format: FormatOption = "table"
) -> None:
    """Score plain overlap on a Senseval sample's nouns, as the paper's Table 13 does."""

    print_figures(harld.evaluate_lexical_sample(workspace, data, keys), format)


@commands.command("taxonomy")
def taxonomy(
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="The right taxonomy.")],
    root: RootOption,
    outputs: Annotated[
        list[Path] | None, typer.Argument(metavar="[TAXONOMY]...", help="Taxonomies to score.")
    ] = None,
    workspace: Annotated[
        Path | None, typer.Option(help="Also induce one, with and without its senses.")
    ] = None,
    terms: Annotated[
        Path | None, typer.Option(help="The terms to arrange. By default, the gold's.")
    ] = None,
    format: FormatOption = "table",
) -> None:
    """Score taxonomies in TExEval's format by edges and by Cumulative Fowlkes & Mallows."""

    print_figures(harld.evaluate_taxonomy(gold, root, outputs or (), workspace, terms), format)


@commands.command("subtrees")
def subtrees(
    workspace: WorkspaceArgument,
    count: _Count = 10,
    seed: _Seed = 1,
    format: FormatOption = "table",
) -> None:
    """Score taxonomy induction on partly hidden WordNet subtrees."""

    print_figures(harld.evaluate_subtrees(workspace, count, seed), format)


@commands.command("pruning")
def pruning(count: _Count = 30, seed: _Seed = 1, format: FormatOption = "table") -> None:
    """Compare ContrastMedium with cycle breaking on WordNet subtrees with noise added."""

    print_figures(harld.evaluate_pruning(count, seed), format)
