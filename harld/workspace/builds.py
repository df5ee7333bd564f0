"""Finding the tables of a workspace's last build."""

from pathlib import Path

from harld.core.errors import HarldError
from harld.workspace.folder import Workspace
from harld.workspace.releases import find_live

_NEEDS = {
    "counts": "Build it from text, CoNLL-U or counts.",
    "hypernyms": "Build it from text, or with --hypernyms.",
    "thesaurus": "Build it from text or counts, with --until thesaurus or later.",
    "inventory": "Build it with --until senses or later.",
    "alignment": "Build it with --until links, or to the end.",
}


def find_tables(workspace: Workspace, name: str) -> Path | None:
    """The live release's senses and links, unless a later build stopped before publishing."""
    stopped_early = workspace.latest("inventory") and workspace.latest_settings().get("until")
    release = find_live(workspace)
    if name in ("inventory", "alignment") and release and not stopped_early:
        return release.tables
    return workspace.latest(name)


def tables_folder(workspace: Workspace, name: str) -> Path:
    folder = find_tables(workspace, name)
    if folder is None:
        raise HarldError(f"{workspace.root} has no {name}. {_NEEDS[name]}")
    return folder
