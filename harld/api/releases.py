"""Listing a workspace's releases, going back to one, and pruning old ones."""

from pathlib import Path

from harld.core.errors import HarldError
from harld.workspace.atomic import discard
from harld.workspace.builds import unused_by_last_build
from harld.workspace.folder import Workspace
from harld.workspace.releases import (
    Release,
    all_releases,
    find_live,
    live_release,
    numbered_release,
    release_before,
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
    from harld.pipeline.rolling_back import roll_back

    opened = Workspace.open(workspace)
    with opened.writing():
        if number is None:
            live = live_release(workspace)
            if not (before := release_before(opened, live)):
                raise HarldError(f"No release before {live.number} is kept in {workspace}.")
            number = before.number
        wanted = numbered_release(opened, number)
        roll_back(opened, wanted, change_uris)
    return wanted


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


def erase(workspace: Path | str, word: str) -> list[Release]:
    """Take a word out of every kept release and the register, and keep it out of later builds.

    This can't be undone. Its URIs then answer 410.

    Args:
        workspace: The folder that a build wrote.
        word: A word or a phrase. It goes in any letter case and part of speech, with every phrase,
            clue and sentence that holds it.

    Returns:
        The releases that held it.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("senses.tsv").write_text("mouse#NN\\t0\\trat#NN, vole#NN")
        >>> _ = harld.build("senses.tsv", "site", from_="senses")
        >>> [release.number for release in harld.erase("site", "rat")]
        [1]
        >>> harld.show("site", "mouse")[0].related
        ['vole']
    """
    from harld.pipeline.erasing import erase_everywhere

    opened = Workspace.open(workspace)
    with opened.writing():
        return erase_everywhere(opened, word)
