"""Listing a workspace's releases, going back to one, and pruning old ones."""

from pathlib import Path

from harld.core.errors import HarldError
from harld.workspace.atomic import discard, replacing
from harld.workspace.builds import unused_by_last_build
from harld.workspace.folder import REGISTER, Workspace
from harld.workspace.releases import (
    Release,
    all_releases,
    find_live,
    live_release,
    make_live,
    numbered_release,
    release_before,
    require_same_uris,
)


def list_releases(workspace: Path | str) -> list[Release]:
    """List the releases that a workspace keeps.

    Args:
        workspace: The folder that a build wrote.

    Returns:
        The releases, oldest first.

    Example:
        >>> [release.number for release in harld.list_releases("demo")]
        [1]
    """
    return all_releases(Workspace.open(workspace))


def rollback(
    workspace: Path | str, number: int | None = None, change_uris: bool = False
) -> Release:
    """Make another kept release the live one. A running server follows.

    Args:
        workspace: The folder that a build wrote.
        number: The release's. By default the one before the live release.
        change_uris: Allow a release with another base URI or namespace.

    Returns:
        The release that is now live.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("senses.tsv").write_text("mouse#NN\\t0\\trat#NN, vole#NN")
        >>> for title in ("Good", "Mistaken"):
        ...     _ = harld.build("senses.tsv", "site", from_="senses", title=title)
        >>> harld.rollback("site").settings.title
        'Good'
    """
    from harld.workspace.store import open_store

    opened = Workspace.open(workspace)
    with opened.writing():
        live = live_release(workspace)
        wanted = (
            release_before(opened, live) if number is None else numbered_release(opened, number)
        )
        if wanted is None:
            raise HarldError(f"No release before {live.number} is kept in {workspace}.")
        if not change_uris:
            require_same_uris(live.iris, wanted.iris)
        open_store(wanted)
        _describe_withdrawn(wanted, all_releases(opened)[-1])
        make_live(opened, wanted)
    return wanted


def _describe_withdrawn(release: Release, newest: Release) -> None:
    from harld.identity.history import withdrawn_history
    from harld.identity.register import read_registers
    from harld.publish.rdf.dumps import joined
    from harld.publish.rdf.history import history_lines
    from harld.publish.rdf.triples import Writer

    then, now = (read_registers([one.folder / REGISTER]) for one in (release, newest))
    writer = Writer.of(release.settings)
    with replacing(release.withdrawn) as draft:
        draft.write_bytes(joined(history_lines(withdrawn_history(then, now), writer)))


def prune(workspace: Path | str, keep: int | None = None) -> list[Path]:
    """Delete the stages and vectors that the last build didn't use, and other parsers' parses.

    Args:
        workspace: The folder that a build wrote.
        keep: If given, also delete all releases but the live one and this many of the newest.

    Returns:
        The folders and files that were deleted.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("senses.tsv").write_text("mouse#NN\\t0\\trat#NN, vole#NN")
        >>> for title in ("First", "Second"):
        ...     _ = harld.build("senses.tsv", "site", from_="senses", title=title)
        >>> harld.prune("site", keep=1)[0].as_posix()
        'site/releases/1'
    """
    if keep is not None and keep < 1:
        raise HarldError("Keep at least 1 release: the newest one holds the register of ids.")
    opened = Workspace.open(workspace)
    with opened.writing():
        old = all_releases(opened)[:-keep] if keep else []
        live = find_live(opened)
        folders = [release.folder for release in old if release != live] + unused_by_last_build(
            opened
        )
        for folder in folders:
            discard(folder)
    return folders
