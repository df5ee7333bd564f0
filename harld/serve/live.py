"""Following a workspace's live release."""

import asyncio
import logging
import os
from pathlib import Path
from urllib.parse import urlsplit

from harld.serve.protocol import ServedRelease
from harld.workspace.atomic import locked
from harld.workspace.releases import Release, live_release
from harld.workspace.store import open_store

_log = logging.getLogger("uvicorn.error")


class LiveRelease:
    """The release to answer from. A new one takes over only once it is ready to be served."""

    def __init__(self, workspace: Path, scratch: Path) -> None:
        self._scratch = scratch
        self._workspace, self._pointer = workspace, workspace / "live"
        self._seen = self._stamp()
        self._switching: asyncio.Task[None] | None = None
        self._adopt(*self._made_ready())

    async def refresh(self) -> None:
        stamp = self._stamp()
        if stamp != self._seen and not self._switching:
            self._seen = stamp
            self._switching = asyncio.create_task(self._switch())
            # A store that has to be rebuilt takes longer; meanwhile the old release answers.
            await asyncio.wait([self._switching], timeout=1)

    async def _switch(self) -> None:
        try:
            self._adopt(*await asyncio.to_thread(self._made_ready))
        except Exception as error:
            _log.error("Release %s stays in service: %s", self.release.number, error)
        finally:
            self._switching = None

    def _adopt(self, release: Release, index: Path) -> None:
        self.release, self.iris = release, release.iris
        written = release.manifest_path.stat().st_mtime_ns
        self.served = ServedRelease(str(release.folder), str(index), written)
        self.root = urlsplit(self.iris.base).path

    def _made_ready(self) -> tuple[Release, Path]:
        """The live release, and its index. Whichever of its derived files it lacks is made now."""
        release = live_release(self._workspace)
        open_store(release)
        index = release.index
        if not index.is_file() and not os.access(release.folder, os.W_OK):
            # A read-only release that an earlier harld wrote has an index of another layout.
            index = self._scratch / f"{release.manifest.fingerprint}-{index.name}"
        if not index.is_file():
            from harld.publish.contents import Contents
            from harld.publish.site.writer import write_index

            with locked(index.parent, wait=True):
                if not index.is_file():
                    write_index(Contents(release.tables, release.settings), index)
        return release, index

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self._pointer.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns
