"""Having a workspace to oneself for the length of a build."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harld.core.errors import HarldError
from harld.core.settings import Settings
from harld.workspace import cluster
from harld.workspace.folder import Workspace
from harld.workspace.stages import Stages

# Polars, Oxigraph and SQLite pass on words for a full disk, but not the system's error number.
_NO_ROOM = (
    *map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)),
    *("disk is full", "disk I/O error"),  # SQLite's, the second for a quota
)


@contextmanager
def building(out: Path | str, settings: Settings) -> Iterator[Stages]:
    """Make or open the workspace, lock it, connect to any cluster, and explain a full disk."""
    try:
        workspace = Workspace.create(out)
        with workspace.writing(), cluster.connected(settings.scheduler, workspace.root):
            workspace.mark_as_current()
            yield Stages(workspace)
    except Exception as error:
        if cause := next((words for words in _NO_ROOM if words in str(error)), None):
            raise HarldError(
                f"The disk has no room for {out} ({cause}). Nothing published was harmed. Make "
                "room (see harld prune), and the same command will carry on."
            ) from error
        raise
