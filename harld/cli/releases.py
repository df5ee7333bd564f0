"""harld releases, diff, rollback, prune and erase"""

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
    from harld.workspace.folder import Workspace
    from harld.workspace.releases import live_release, readable, readable_live

    kept, live = harld.list_releases(workspace), readable_live(Workspace.open(workspace))
    if not kept:
        live_release(workspace)  # which says what to do
    rows = (
        [
            release.number,
            release.manifest.created,
            *(f"{getattr(release.manifest.counts, name):,}" for name in _COUNTS),
            release.iris.base,
            "live" if release == live else "",
        ]
        if readable([release])
        else [release.number, *[""] * (len(_COUNTS) + 2), "damaged"]
        for release in kept
    )
    print_table(["release", "created", *_COUNTS, "base URI", "state"], rows)


@app.command()
def diff(
    workspace: WorkspaceArgument,
    old: Annotated[int | None, typer.Argument(help="By default, the one before NEW.")] = None,
    new: Annotated[int | None, typer.Argument(help="By default, the live release.")] = None,
    format: Annotated[Literal["table", "tsv"], typer.Option()] = "table",
) -> None:
    """List the settings, senses, links and parents that were added, retired or changed."""

    changes = harld.diff(workspace, old, new).fill_null("")
    if format == "tsv":
        write_tsv([changes.columns, *changes.iter_rows()])
    elif changes.is_empty():
        print("The two releases have the same settings, senses, links, types and hierarchy.")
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


@app.command()
def erase(
    workspace: WorkspaceArgument,
    word: Annotated[str, typer.Argument(help="A word or a phrase, in any letter case.")],
) -> None:
    """Take a word out of all releases and later builds, for good. Its URIs answer 410."""
    with showing_progress():
        numbers = ", ".join(str(release.number) for release in harld.erase(workspace, word))
    print(f"Erased from the releases that held it: {numbers or 'none'}. Later builds leave it out.")
