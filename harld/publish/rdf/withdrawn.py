"""The URIs that later releases gave out. They still resolve while an earlier one is live."""

from functools import lru_cache
from pathlib import Path

import pyoxigraph as ox

from harld.workspace.releases import Release


def withdrawn_store(release: Release) -> ox.Store:
    """Later senses, described as retired, and later entries. It is empty unless rolled back to."""
    path = release.withdrawn
    return _loaded(path, path.stat().st_mtime_ns) if path.is_file() else ox.Store()


@lru_cache(maxsize=1)
def _loaded(path: Path, _version: int) -> ox.Store:
    store = ox.Store()
    store.bulk_load(path=path, format=ox.RdfFormat.N_TRIPLES)
    return store
