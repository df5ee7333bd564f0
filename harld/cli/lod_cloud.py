"""harld lod-cloud"""

from pathlib import Path
from typing import Annotated

import typer

import harld
from harld.cli.terminal import WorkspaceArgument, print_table

app = typer.Typer()


@app.command()
def lod_cloud(
    workspace: WorkspaceArgument,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Where to write the record. [default: DIR/lod-cloud.json]"
        ),
    ] = None,
) -> None:
    """Check the LOD cloud's criteria and write the submission record."""
    from harld.workspace.atomic import write_json

    submission, path = harld.lod_cloud(workspace), out or workspace / "lod-cloud.json"
    write_json(path, submission.record)
    print_table(
        ("criterion", "state", "found", "remedy"),
        (
            (name, "met" if is_met else "missing", found[:50], "" if is_met else remedy)
            for name, is_met, found, remedy in submission.criteria
        ),
    )
    if not submission.is_ready:
        print(f"\nNot ready. The record so far is in {path}.")
        raise typer.Exit(1)
    print(f"\nWrote {path}. Once the site is online, submit it at https://lod-cloud.net/.")
