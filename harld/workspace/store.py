"""A release's Oxigraph store, which can always be loaded again from its dump."""

import shutil
from contextlib import suppress
from pathlib import Path

import pyoxigraph as ox

from harld.core.errors import HarldError
from harld.workspace.atomic import discard, locked, replacing
from harld.workspace.releases import NTRIPLES, Release

# A store peaks at about 180 while it is compacted, and the site's index takes 25.
_PEAK_BYTES_A_TRIPLE = 240


def open_store(release: Release) -> ox.Store:
    """The store, read-only. One that is missing, damaged or of another version is rebuilt first."""
    if (store := _opened(release)) is not None:
        return store
    from harld.workspace.loading import loading_store

    triples = release.manifest.counts.triples
    with locked(release.folder, wait=True):
        if _opened(release) is None:
            if not release.has_whole_dump():
                raise HarldError(
                    f"The store of {release.folder} can't be opened, and the dump that would "
                    "rebuild it is damaged. Restore that folder from a backup."
                )
            discard(release.store)
            require_room(release.folder, triples)
            with replacing(release.store) as draft, loading_store(release.dumps / NTRIPLES, draft):
                pass
    return ox.Store.read_only(str(release.store))


def _opened(release: Release) -> ox.Store | None:
    with suppress(OSError, RuntimeError):
        return ox.Store.read_only(str(release.store))
    return None


def require_room(folder: Path, triples: int) -> None:
    """Refuse at once a store that would fill the disk minutes later."""
    needed, free = triples * _PEAK_BYTES_A_TRIPLE, shutil.disk_usage(folder).free
    if needed > free:
        raise HarldError(
            f"A store of {triples:,} triples needs about {needed / 1e6:,.1f} MB of disk space, and "
            f"{free / 1e6:,.1f} MB are free. Make room (see harld prune) or lower --max-related, "
            "and run this again."
        )
