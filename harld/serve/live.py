"""Following a workspace's live release."""

import asyncio
import logging
from pathlib import Path
from urllib.parse import urlsplit

from harld.publish.description import index_path
from harld.workspace.atomic import locked
from harld.workspace.releases import Release, live_release
from harld.workspace.store import open_store

_log = logging.getLogger("uvicorn.error")


class LiveRelease:
    """The release to answer from. A new one takes over only once it is ready to be served."""

    def __init__(self, workspace: Path) -> None:
        self._workspace, self._pointer = workspace, workspace / "live"
        self._seen = self._stamp()
        self._switching: asyncio.Task[None] | None = None
        self._adopt(_made_ready(workspace))

    async def refresh(self) -> None:
        stamp = self._stamp()
        if stamp != self._seen and not self._switching:
            self._seen = stamp
            self._switching = asyncio.create_task(self._switch())
            # A store that has to be rebuilt takes longer; meanwhile the old release answers.
            await asyncio.wait([self._switching], timeout=1)

    async def _switch(self) -> None:
        try:
            self._adopt(await asyncio.to_thread(_made_ready, self._workspace))
        except Exception as error:
            _log.error("Release %s stays in service: %s", self.release.number, error)
        finally:
            self._switching = None

    def _adopt(self, release: Release) -> None:
        self.release, self.iris = release, release.iris
        # What workers know it by. A workspace that is made anew reuses its folders' names.
        self.key = str(release.folder), release.manifest_path.stat().st_mtime_ns
        self.root = urlsplit(self.iris.base).path

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self._pointer.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns


def _made_ready(workspace: Path) -> Release:
    release = live_release(workspace)
    open_store(release)
    if not index_path(release).is_file():
        from harld.publish.site.writer import write_index

        with locked(release.folder, wait=True):
            if not index_path(release).is_file():
                write_index(release)
    return release
