"""The folder that a build writes: parsed shards, finished stages and releases."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from harld.errors import HarldError

FORMAT = 1
_MARKER = "workspace.json"


def fingerprint(*parts: object) -> str:
    """A short name that changes whenever one of the parts does."""
    return hashlib.sha256(json.dumps(parts, default=repr).encode()).hexdigest()[:20]


def checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a name for a draft, file or folder, that becomes `path` only once it is whole."""
    draft = path.with_name(f".draft-{os.getpid()}-{path.name}")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield draft
        draft.replace(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        draft.unlink(missing_ok=True)


def write_json(path: Path, value: object) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def is_workspace(folder: Path) -> bool:
    return (folder / _MARKER).is_file()


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def open(cls, root: Path | str) -> "Workspace":
        root = Path(root)
        if not is_workspace(root):
            raise HarldError(
                f"{root} is not a harld workspace. Make one with: harld build INPUT --out {root}"
            )
        found = json.loads((root / _MARKER).read_text(encoding="utf-8"))["format"]
        if found > FORMAT:
            raise HarldError(
                f"{root} has workspace format {found}, and this harld reads up to {FORMAT}. "
                "Upgrade harld."
            )
        return cls(root)

    @classmethod
    def create(cls, root: Path | str) -> "Workspace":
        """Open the workspace, making it first if the folder is missing or empty."""
        root = Path(root)
        if not is_workspace(root):
            if root.exists() and (not root.is_dir() or any(root.iterdir())):
                raise HarldError(f"{root} holds other things. Give --out a new or empty folder.")
            write_json(root / _MARKER, {"format": FORMAT})
        return cls.open(root)

    @property
    def parsed(self) -> Path:
        return self.root / "parsed"

    @property
    def releases(self) -> Path:
        return self.root / "releases"

    def stage(self, name: str, depends_on: object, make: Callable[[Path], None]) -> Path:
        """The folder of a stage's output; `make` fills it unless an earlier build has."""
        folder = self.root / "stages" / f"{name}-{fingerprint(depends_on)}"
        if not folder.is_dir():
            with replacing(folder) as draft:
                draft.mkdir()
                make(draft)
        return folder

    def record(self, outputs: dict[str, Path]) -> None:
        """Remember where a finished build's tables are, and drop the stages they supersede."""
        kept = {folder for folder in outputs.values() if folder.parent.name == "stages"}
        paths = {name: path.relative_to(self.root).as_posix() for name, path in outputs.items()}
        write_json(self.root / "latest.json", paths)
        for folder in kept:
            for other in set(folder.parent.glob(f"{folder.name.rpartition('-')[0]}-*")) - kept:
                shutil.rmtree(other)

    def latest(self, name: str) -> Path | None:
        """Where the last finished build left the tables of that name, if it made them."""
        record = self.root / "latest.json"
        paths = json.loads(record.read_text(encoding="utf-8")) if record.is_file() else {}
        return self.root / paths[name] if name in paths else None
