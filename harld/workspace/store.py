"""A release's Oxigraph store, which can always be loaded again from its dump."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import pyoxigraph as ox

from harld.core.errors import DamageError, HarldError
from harld.workspace.atomic import discard, locked, replacing
from harld.workspace.integrity import REMEDY, record, verify, verify_dump
from harld.workspace.releases import NTRIPLES, RESTRICTED, Release

# A store peaks at about 180 while it is compacted, and the site's index takes 25.
_PEAK_BYTES_A_TRIPLE = 240


def open_store(release: Release, read_all: bool = False) -> ox.Store:
    """The store, read-only. One that is missing, damaged or of another version is rebuilt first.

    `read_all` is as for `verify`.
    """
    try:
        return _verified(release, read_all)
    except DamageError:
        if not os.access(release.folder, os.W_OK):
            raise
    with locked(release.folder, wait=True):
        # Another process may have rebuilt it meanwhile.
        with suppress(DamageError):
            return _verified(release, read_all)
        _load_again(release)
    return opened(release)


def _load_again(release: Release) -> None:
    from harld.workspace.loading import loading_store

    sums = release.dump_checksums()
    for name in sums:
        if name == NTRIPLES or name.endswith(RESTRICTED):
            verify_dump(release.dumps / name, sums[name])
    discard(release.store)
    require_room(release.folder, release.manifest.counts.triples)
    with replacing(release.store) as draft, loading_store(release.dumps / NTRIPLES, draft):
        pass
    record(release, "store")


def _verified(release: Release, read_all: bool) -> ox.Store:
    verify(release, "store", read_all)
    return opened(release)


def opened(release: Release) -> ox.Store:
    """The store as it is, for a caller that knows it to be whole."""
    try:
        return ox.Store.read_only(str(release.store))
    except (OSError, RuntimeError) as error:
        raise DamageError(release.store, f"it can't be opened. {REMEDY}") from error


def require_room(folder: Path, triples: int) -> None:
    """Refuse at once a store that would fill the disk minutes later."""
    needed, free = triples * _PEAK_BYTES_A_TRIPLE, shutil.disk_usage(folder).free
    if needed > free:
        raise HarldError(
            f"A store of {triples:,} triples needs about {needed / 1e6:,.1f} MB of disk space, and "
            f"{free / 1e6:,.1f} MB are free. Make room (see harld prune) or lower --max-related, "
            "and run this again."
        )
