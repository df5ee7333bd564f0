"""Keeping watch over the files of the release in service, so that damage never answers 200."""

import asyncio
import logging
import os
import time
from contextlib import suppress
from pathlib import Path

from harld.core.errors import DamageError
from harld.publish.mending import index_into, mend
from harld.serve.messages import Refusal, refusal_of
from harld.serve.protocol import ServedRelease
from harld.workspace.integrity import PARTS, Part, files, verify
from harld.workspace.releases import Release
from harld.workspace.store import open_store, opened

_log = logging.getLogger("uvicorn.error")
# Seconds between looks at the files' sizes and times, and between readings of all their bytes.
_LOOK_EVERY, _READ_EVERY = 0.1, 3600
_PATIENCE, _PATIENCE_OF_HEALTH = 20, 2

_Stamp = list[tuple[str, int, int]]


class Watch:
    """A request waits until the part that it reads has been checked. Nothing else waits."""

    def __init__(self, release: Release, scratch: Path) -> None:
        self.release, self._scratch, self._index = release, scratch, release.index
        self._checks: dict[Part, asyncio.Task[None]] = {}
        self._stamps: dict[Part, _Stamp] = {}
        self._damage: dict[Part, DamageError] = {}
        self._unsure: set[Part] = set()
        self._looked, self._read = 0.0, time.monotonic()
        self._serve_anew()

    def supply_missing(self) -> None:
        """Make the store and the index, if the release came without them."""
        if not self.release.store.exists():
            open_store(self.release)
        if not self.release.index.exists():
            self._mend("index")

    async def require(self, part: Part) -> None:
        """Refuse a request that would read a damaged part."""
        self._look()
        if part in self._unsure:
            await asyncio.wait([self._checks[part]], timeout=_PATIENCE)
        if part in self._damage:
            raise refusal_of(self._damage[part])
        if part in self._unsure:
            raise Refusal(503, "The release's files are being checked.", {"retry-after": "5"})

    async def damage(self, patience: float | None = _PATIENCE_OF_HEALTH) -> list[DamageError]:
        """All that is known to be wrong, after waiting a little for the checks."""
        self._looked = 0
        self._look()
        if self._unsure:
            await asyncio.wait([self._checks[part] for part in self._unsure], timeout=patience)
        return list(self._damage.values())

    def _look(self) -> None:
        now = time.monotonic()
        if now - self._looked < _LOOK_EVERY:
            return
        self._looked = now
        idle = [part for part in PARTS if part not in self._checks or self._checks[part].done()]
        changed = {part for part in idle if self._stamp(part) != self._stamps.get(part)}
        is_due = now - self._read > _READ_EVERY
        self._read = now if is_due else self._read
        for part in idle:
            # One part's repair may be what another's needs.
            if part in changed or is_due or (changed and part in self._damage):
                self._unsure |= {part} & changed
                self._checks[part] = asyncio.create_task(self._check(part))

    async def _check(self, part: Part) -> None:
        is_first = part not in self._stamps
        try:
            await asyncio.to_thread(self._verify, part)
            was_damaged = bool(self._damage.pop(part, None))
        except DamageError as error:
            was_damaged, self._damage[part] = True, error
            await self._repair(part)
        if was_damaged or (part in self._unsure and not is_first):
            self._serve_anew()
        self._stamps[part] = self._stamp(part)
        self._unsure.discard(part)

    async def _repair(self, part: Part) -> None:
        damage = self._damage[part]
        try:
            await asyncio.to_thread(self._mend, part)
        except Exception as error:
            _log.error("%s", damage if isinstance(error, DamageError) else f"{damage} ({error})")
        else:
            _log.warning("%s was damaged, and has been rebuilt.", self._damage.pop(part).path)

    def _verify(self, part: Part) -> None:
        if part != "index" or self._index == self.release.index:
            verify(self.release, part, read_all=True)
        if part == "store":
            opened(self.release)

    def _mend(self, part: Part) -> None:
        if part != "index" or os.access(self.release.folder, os.W_OK):
            mend(self.release, part)
            return
        written = self.release.manifest_path.stat().st_mtime_ns
        index = self._scratch / f"{self.release.number}-{written}.sqlite"
        if not index.exists():
            verify(self.release, "tables", read_all=True)
            index_into(index, self.release)
        self._index = index
        self._serve_anew()

    def _serve_anew(self) -> None:
        self.served = ServedRelease(str(self.release.folder), str(self._index), time.time_ns())

    def _stamp(self, part: Part) -> _Stamp:
        stamp = []
        for path in files(self.release, part):
            with suppress(OSError):
                status = path.stat()
                stamp.append((path.name, status.st_size, status.st_mtime_ns))
        return stamp
