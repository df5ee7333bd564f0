"""What the stages of one build share."""

import dataclasses
import errno
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from harld.core.checksums import checksum
from harld.core.errors import HarldError, InputError
from harld.core.settings import Settings
from harld.workspace import cluster
from harld.workspace.folder import Workspace

# Polars, Oxigraph and SQLite pass on words for a full disk, but not the system's error number.
_NO_ROOM = (
    *map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)),
    *("disk is full", "disk I/O error"),  # SQLite's, the second for a quota
)


@dataclasses.dataclass
class Build:
    workspace: Workspace
    settings: Settings
    # The folder that holds each kind of table: counts, hypernyms, thesaurus, inventory, alignment.
    outputs: dict[str, Path] = dataclasses.field(default_factory=dict)
    # The folder of every stage so far, which `prune` keeps.
    stages: set[Path] = dataclasses.field(default_factory=set)
    # The name and checksum of each input file, for the release's provenance.
    inputs: list[dict[str, str]] = dataclasses.field(default_factory=list)
    # The parsed corpus, if the build began with one. Calling it parses what is missing.
    shards: Callable[[], list[Path]] | None = None
    _stamps: dict[Path, tuple[int, ...]] = dataclasses.field(default_factory=dict)

    def stage(self, name: str, depends_on: list[object], make: Callable[[Path], None]) -> Path:
        """Run a stage unless it is finished. It depends on sections, checksums and `version`s."""

        def make_from_unchanged_inputs(folder: Path) -> None:
            make(folder)
            for path, stamp in self._stamps.items():
                if _stamp(path) != stamp:
                    raise InputError(path, "it changed during the build. Run the build again.")

        self.outputs[name] = self.workspace.stage(name, depends_on, make_from_unchanged_inputs)
        self.stages.add(self.outputs[name])
        return self.outputs[name]

    def version(self, name: str) -> str | None:
        """Changes whenever that output does."""
        return self.outputs[name].name if name in self.outputs else None

    def register(self, files: list[Path]) -> list[str]:
        """Note files as inputs, and return what a stage that reads them depends on."""
        self._stamps |= {path: _stamp(path) for path in files}
        sums = {path: checksum(path) for path in files}
        self.inputs += [{"name": path.name, "sha256": sha} for path, sha in sums.items()]
        # Extensions decide how the same bytes are read.
        return [sha + "".join(path.suffixes) for path, sha in sums.items()]

    def finish(self) -> None:
        self.workspace.record(self.outputs, self.stages, dataclasses.asdict(self.settings))


@contextmanager
def building(out: Path | str, settings: Settings) -> Iterator[Build]:
    """A build that has the workspace to itself."""
    try:
        workspace = Workspace.create(out)
        with workspace.writing(), cluster.connected(settings.scheduler, workspace.root):
            yield Build(workspace, settings)
    except Exception as error:
        if cause := next((words for words in _NO_ROOM if words in str(error)), None):
            raise HarldError(
                f"The disk has no room for {out} ({cause}). Nothing published was harmed. Make "
                "room (see harld prune), and the same command will carry on."
            ) from error
        raise


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ino
