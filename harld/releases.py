"""A workspace's releases: numbered, immutable folders, one of which is live."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from harld.errors import HarldError
from harld.iris import Iris
from harld.workspace import Workspace, checksum, replacing

NTRIPLES = "harld.nt.gz"
TURTLE = "harld.ttl.gz"
RESTRICTED = ".restricted.nt.gz"
CHECKSUMS = "SHA256SUMS"


@dataclass(frozen=True)
class Release:
    folder: Path

    @property
    def number(self) -> int:
        return int(self.manifest["number"])

    @property
    def dumps(self) -> Path:
        return self.folder / "dumps"

    @property
    def store(self) -> Path:
        return self.folder / "store"

    @property
    def tables(self) -> Path:
        """The `Inventory` and `Alignment` tables, with the lists at their full length."""
        return self.folder / "tables"

    @property
    def manifest_path(self) -> Path:
        return self.folder / "release.json"

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """Its number, date, counts, settings and the checksums of its inputs."""
        return dict(json.loads(self.manifest_path.read_text(encoding="utf-8")))

    @property
    def iris(self) -> Iris:
        settings = self.manifest["settings"]
        return Iris.of(settings["base-uri"], settings["namespace"])

    def has_whole_dump(self) -> bool:
        """Whether the store could be loaded again."""
        try:
            sums = (self.dumps / CHECKSUMS).read_text(encoding="utf-8")
            return all(checksum(path) in sums for path in whole_release(self.dumps / TURTLE))
        except FileNotFoundError:
            return False


def whole_release(main_dump: Path) -> list[Path]:
    """The dumps that hold all of a release's triples between them, once each."""
    return [main_dump, *sorted(main_dump.parent.glob(f"*{RESTRICTED}"))]


def all_releases(workspace: Workspace) -> list[Release]:
    """Oldest first."""
    numbers = sorted(
        int(path.name) for path in workspace.releases.glob("*") if path.name.isdecimal()
    )
    return [Release(workspace.releases / str(number)) for number in numbers]


def find_live(workspace: Workspace) -> Release | None:
    pointer = workspace.root / "live"
    if not pointer.is_file():
        return None
    return Release(workspace.releases / pointer.read_text(encoding="ascii").strip())


def live_release(root: Path | str) -> Release:
    release = find_live(Workspace.open(root))
    if release is None:
        raise HarldError(f"{root} has no release yet. Run harld build on it without --until.")
    return release


def make_live(workspace: Workspace, release: Release) -> None:
    with replacing(workspace.root / "live") as draft:
        draft.write_text(f"{release.number}\n", encoding="ascii")
