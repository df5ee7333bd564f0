"""harld releases, diff, rollback and prune"""

from collections import Counter
from typing import Annotated, Literal

import typer

import harld
from harld.cli.progress import showing_progress
from harld.cli.terminal import WorkspaceArgument, print_table, printable, write_tsv

app = typer.Typer()

_COUNTS = ("senses", "links", "types", "triples")


@app.command()
def releases(workspace: WorkspaceArgument) -> None:
    """List the releases that are kept."""
    from harld.workspace.releases import live_release

    live = live_release(workspace)
    rows = (
        [
            release.number,
            release.manifest.created,
            *(f"{getattr(release.manifest.counts, name):,}" for name in _COUNTS),
            release.iris.base,
            "live" if release == live else "",
        ]
        for release in harld.list_releases(workspace)
    )
    print_table(["release", "created", *_COUNTS, "base URI", "state"], rows)


@app.command()
def diff(
    workspace: WorkspaceArgument,
    old: Annotated[int | None, typer.Argument(help="By default, the one before NEW.")] = None,
    new: Annotated[int | None, typer.Argument(help="By default, the live release.")] = None,
    format: Annotated[Literal["table", "tsv"], typer.Option()] = "table",
) -> None:
    """List the senses and links that were added, retired or changed."""

    changes = harld.diff(workspace, old, new).fill_null("")
    if format == "tsv":
        write_tsv([changes.columns, *changes.iter_rows()])
    elif changes.is_empty():
        print("The two releases have the same senses, links and types.")
    else:
        print_table(changes.columns, changes.iter_rows())
        counts = sorted(Counter(changes.select("kind", "change").iter_rows()).items())
        print("\n" + ", ".join(f"{kind}s {change}: {n:,}" for (kind, change), n in counts))


@app.command()
def rollback(
    workspace: WorkspaceArgument,
    number: Annotated[
        int | None, typer.Argument(help="By default, the release before the live one.")
    ] = None,
    change_uris: Annotated[
        bool, typer.Option("--change-uris", help="Allow a release with another base URI.")
    ] = False,
) -> None:
    """Make another kept release the live one."""

    with showing_progress():
        print(f"Release {harld.rollback(workspace, number, change_uris).number} is live.")


@app.command()
def prune(
    workspace: WorkspaceArgument,
    keep: Annotated[
        int | None,
        typer.Option(help="Also delete all releases but the live one and this many of the newest."),
    ] = None,
) -> None:
    """Delete stages that the last build didn't use and, if asked, old releases."""

    folders = harld.prune(workspace, keep)
    for folder in folders:
        print(printable(f"Deleted {folder}"))
    if not folders:
        print("Nothing was deleted." + ("" if keep else " To delete old releases, add --keep N."))
