"""Loading a release's Oxigraph store from its dump."""

from pathlib import Path

import pyoxigraph as ox

from harld import progress
from harld.publish.dumps import open_dump


def load_store(turtle: Path, folder: Path) -> None:
    with progress.task("Loading the store"), open_dump(turtle) as stream:
        store = ox.Store(folder)
        store.bulk_load(stream, ox.RdfFormat.TURTLE, lenient=True)
        store.optimize()
        store.flush()
