"""Following a workspace's live release."""

import asyncio
import logging
import time
from pathlib import Path
from urllib.parse import urlsplit

from harld.serve.watch import Watch
from harld.workspace.folder import Workspace
from harld.workspace.releases import live_release

_log = logging.getLogger("uvicorn.error")
_RETRY_SECONDS, _PATIENCE_SECONDS = 1, 20


class LiveRelease:
    """The release to answer from. A new one takes over only once it is whole."""

    def __init__(self, workspace: Path, scratch: Path) -> None:
        self._workspace, self._scratch = Workspace(workspace), scratch
        self._seen = self._stamp()
        self._switching: asyncio.Task[None] | None = None
        self._next_try, self._complaint = 0.0, ""
        watch = Watch(live_release(workspace), scratch)
        watch.supply_missing()
        self._adopt(watch)

    async def refresh(self) -> None:
        stamp = self._stamp()
        if stamp != self._seen and not self._switching and time.monotonic() > self._next_try:
            self._switching = asyncio.create_task(self._switch(stamp))
            # A store that has to be rebuilt takes longer; meanwhile the old release answers.
            await asyncio.wait([self._switching], timeout=1)

    async def has_replaced_pruned(self, watch: Watch) -> bool:
        """A release may be pruned while the next is still being checked. This waits for that."""
        if watch.release.folder.exists():
            return False
        await self.refresh()
        if self._switching and self.watch is watch:
            await asyncio.wait([self._switching], timeout=_PATIENCE_SECONDS)
        return self.watch is not watch

    async def _switch(self, stamp: tuple[int, int] | None) -> None:
        """A pointer may come before its release does, as in a sync, so a failure is tried again."""
        started = time.monotonic()
        try:
            watch = Watch(live_release(self._workspace.root), self._scratch)
            for damage in await watch.damage(patience=None):
                raise damage
            self._adopt(watch)
            self._seen, self._complaint = stamp, ""
        except Exception as error:
            # Checking a large release again and again would take the whole machine.
            now = time.monotonic()
            self._next_try = now + max(_RETRY_SECONDS, 3 * (now - started))
            if str(error) != self._complaint:
                _log.error("Release %s stays in service: %s", self.watch.release.number, error)
            self._complaint = str(error)
        finally:
            self._switching = None

    def _adopt(self, watch: Watch) -> None:
        self.iris = watch.release.iris
        self.watch, self.root = watch, urlsplit(self.iris.base).path

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self._workspace.live.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns
