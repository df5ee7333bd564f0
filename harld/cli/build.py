"""harld build"""

import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

import harld
from harld.cli.flags import with_flags
from harld.cli.progress import showing_progress
from harld.cli.terminal import print_table
from harld.core.settings import Settings

app = typer.Typer()


@app.command()
@with_flags(Settings)
def build(
    inputs: Annotated[list[Path], typer.Argument(metavar="INPUT...", help="Files or folders.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The workspace to make or update.")],
    config: Annotated[Path | None, typer.Option(help="A TOML file of these options.")] = None,
    **settings: Any,
) -> None:
    """Build a site from a corpus or another tool's files."""
    with showing_progress():
        outcome = harld.build(inputs, out, config, **settings)
    print_counts(outcome.counts)
    if (held := outcome.held_back) and (held.senses or held.neighbours):
        print(
            f"\nHeld back: {held.senses:,} doubtful senses, and {held.neighbours:,} doubtful or "
            "offensive neighbours of the others. For the doubtful, see --sense-threshold and "
            "--related-threshold."
        )
    folder = shlex.quote(str(out))
    if outcome.release and outcome.changes:
        print("\nSenses added: {:,}. Senses retired: {:,}.".format(*outcome.changes))
        print(f"Release {outcome.release.number} is live. Next: harld serve {folder}")
    else:
        print("\nNothing was published. Next: the same command without --until")


def print_counts(counts: dict[str, int]) -> None:
    names = [name for name in ("words", "senses", "links", "types", "triples") if name in counts]
    print_table(names, [[f"{counts[name]:,}" for name in names]])
