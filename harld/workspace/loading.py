"""Loading a store from its dumps, in a process of its own: Oxigraph can't be interrupted."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

import pyoxigraph as ox
from isal import igzip

from harld.core import progress
from harld.core.errors import HarldError
from harld.core.processes import engine_environment, python_module
from harld.workspace.releases import whole_release


@contextmanager
def loading_store(ntriples: Path, folder: Path) -> Iterator[None]:
    """Load while the block runs, and then wait. An error in the block stops the loading."""
    with subprocess.Popen(
        [*python_module(__name__), folder, *whole_release(ntriples)],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=engine_environment(),
        errors="replace",
    ) as process:
        try:
            yield
            with progress.task("Loading the store"):
                complaint = process.stderr.read().strip() if process.stderr else ""
                if process.wait():
                    cause = complaint.rpartition("\n")[2] or "it was killed, perhaps for memory"
                    raise HarldError(f"The store could not be loaded: {cause}.")
        finally:
            process.kill()
            process.wait()


def _load(folder: str, *dumps: str) -> None:
    store = ox.Store(folder)
    for dump in dumps:
        with igzip.open(dump) as stream:
            store.bulk_load(cast(BinaryIO, stream), ox.RdfFormat.N_TRIPLES, lenient=True)
    store.optimize()
    store.flush()


def _end_with_parent() -> None:
    """Standard input closes when the build dies, however it does."""
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _load(*sys.argv[1:])
