"""Listing a workspace's releases, going back to one, and pruning old ones."""

from pathlib import Path

from harld.core.errors import HarldError
from harld.workspace.atomic import discard, replacing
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
    """The releases that are kept, oldest first."""
    return all_releases(Workspace.open(workspace))


def rollback(
    workspace: Path | str, number: int | None = None, change_uris: bool = False
) -> Release:
    """Make a kept release live: that number, or the one before the live one."""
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
    from harld.identity.history import history_lines, withdrawn_history
    from harld.identity.register import read_registers
    from harld.publish.rdf.dumps import joined
    from harld.publish.rdf.triples import Writer

    then, now = (read_registers([one.folder / REGISTER]) for one in (release, newest))
    writer = Writer(release.iris, release.manifest["settings"]["language"].lower())
    with replacing(release.withdrawn) as draft:
        draft.write_bytes(joined(history_lines(withdrawn_history(then, now), writer)))


def prune(workspace: Path | str, keep: int | None = None) -> list[Path]:
    """Delete the stages that the last build didn't use, and return the deleted folders.

    With `keep`, also delete all releases but the live one and that many of the newest.
    """
    if keep is not None and keep < 1:
        raise HarldError("Keep at least 1 release: the newest one holds the register of ids.")
    opened = Workspace.open(workspace)
    with opened.writing():
        old = all_releases(opened)[:-keep] if keep else []
        live = find_live(opened)
        folders = [release.folder for release in old if release != live] + opened.unused_stages()
        for folder in folders:
            discard(folder)
    return folders
