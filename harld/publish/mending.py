"""Making a release whole before it is served, by rebuilding what is derived and damaged."""

import os
import tempfile
from pathlib import Path

from harld.core.checksums import checksum
from harld.core.errors import DamageError
from harld.workspace.atomic import DRAFT, discard, locked
from harld.workspace.folder import Workspace
from harld.workspace.integrity import PARTS, Part, is_whole, record, verify
from harld.workspace.releases import (
    NTRIPLES,
    TURTLE,
    Release,
    all_releases,
    point_to,
    readable_live,
)
from harld.workspace.store import open_store


def mend(release: Release, part: Part) -> None:
    """Read all of a part, and rebuild it if need be. `DamageError` says why that can't be done.

    The dumps and the index come from the tables, and the store from the dumps.
    """
    if part == "store":
        open_store(release, read_all=True)
        return
    try:
        verify(release, part, read_all=True)
    except DamageError:
        if part == "tables" or not os.access(release.folder, os.W_OK):
            raise
        with locked(release.folder, wait=True):
            # Another process may have rebuilt it meanwhile.
            if not is_whole(release, part, read_all=True):
                verify(release, "tables", read_all=True)
                (_index_again if part == "index" else _dump_again)(release)
        verify(release, part)


def make_whole(release: Release) -> None:
    for part in PARTS:
        mend(release, part)


def make_live(workspace: Workspace, release: Release) -> None:
    """Serve a whole release, then delete the stores and indexes that no one can be reading."""
    before = readable_live(workspace)
    if before == release:
        return
    point_to(workspace, release)
    for other in all_releases(workspace):
        if other not in (release, before) and other.store.exists() and is_whole(other, "dumps"):
            discard_derived(other)


def discard_derived(release: Release) -> None:
    with locked(release.folder, wait=True):
        for derived in (*release.folder.glob("index-*"), *release.folder.glob("store*")):
            discard(derived)


def index_into(path: Path, release: Release) -> None:
    from harld.publish.contents import Contents
    from harld.publish.site.writer import write_index

    write_index(Contents(release.tables, release.settings), path)


def _index_again(release: Release) -> None:
    index_into(release.index, release)
    record(release, "index")


def _dump_again(release: Release) -> None:
    """A dump is put back only if it comes out with the very bytes that were published."""
    from harld.publish.contents import Contents
    from harld.publish.rdf.dumps import write_dumps

    published = release.dump_checksums()
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=release.folder) as name:
        folder, mapping = Path(name), Contents(release.tables, release.settings).mapping
        write_dumps(mapping, release.iris, folder / NTRIPLES, folder / TURTLE)
        for path in folder.iterdir():
            if checksum(path) == published.get(path.name):
                path.replace(release.dumps / path.name)
