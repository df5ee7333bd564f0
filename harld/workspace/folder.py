"""The folder that a build writes: parsed shards, finished stages and releases."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from harld.core.errors import HarldError
from harld.workspace.atomic import discard_drafts, locked, write_json

# Format 2 adds tables and columns, which `core.tables` marks as optional. Format 1 opens as it is.
FORMAT = 2
REGISTER = "ids.tsv"
CORRECTIONS = "corrections.tsv"
CONFIG = "harld.toml"
_MARKER = "workspace.json"
# What a publisher brings from git to a new workspace, and what file systems put in an empty folder.
_MAY_PRECEDE = (REGISTER, CORRECTIONS, CONFIG, ".git*", ".harld-*", ".DS_Store", "lost+found")


def is_workspace(folder: Path) -> bool:
    return _format_of(folder) is not None


def _format_of(folder: Path) -> int | None:
    """None unless harld wrote the marker: other programs use its name too."""
    try:
        match json.loads((folder / _MARKER).read_bytes()):
            case {"format": int(found), **others} if found > FORMAT or not others:
                return found
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError):
        pass
    return None


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def open(cls, root: Path | str) -> "Workspace":
        root = Path(root)
        found = _format_of(root)
        if found is None:
            raise HarldError(
                f"{root} is not a harld workspace. Make one with: harld build INPUT --out {root}"
            )
        if found > FORMAT:
            raise HarldError(
                f"{root} has the newer workspace format {found}, and this version of harld reads "
                f"up to {FORMAT}. Upgrade harld."
            )
        return cls(root)

    @classmethod
    def create(cls, root: Path | str) -> "Workspace":
        """Open the workspace, making it first if the folder is missing or empty."""
        root = Path(root)
        # Listed before the marker is looked for, since another build may be making it right now.
        has_others = root.is_file() or any(
            not any(fnmatch(path.name, name) for name in _MAY_PRECEDE) for path in root.glob("*")
        )
        if not is_workspace(root):
            if has_others:
                raise HarldError(f"{root} holds other things. Give --out a new or empty folder.")
            root.mkdir(parents=True, exist_ok=True)
            with locked(root, wait=False):
                write_json(root / _MARKER, {"format": FORMAT})
        return cls.open(root)

    def mark_as_current(self) -> None:
        """An older harld would publish the sentences that a build now keeps, so it must refuse."""
        if _format_of(self.root) != FORMAT:
            write_json(self.root / _MARKER, {"format": FORMAT})

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keep other writers out, and clear away what a killed one left. Readers need no lock."""
        with locked(self.root, wait=False):
            for folder in (self.parsed, self.encoded, self.stages, self.releases):
                discard_drafts(folder)
            yield

    @property
    def parsed(self) -> Path:
        return self.root / "parsed"

    @property
    def encoded(self) -> Path:
        """The vectors of the corpus's uses, in pieces that outlast a build that is killed."""
        return self.root / "encoded"

    @property
    def stages(self) -> Path:
        return self.root / "stages"

    @property
    def releases(self) -> Path:
        return self.root / "releases"

    @property
    def live(self) -> Path:
        """The file with the number of the release that is served."""
        return self.root / "live"

    @property
    def cache(self) -> Path:
        """Other servers' answers. They cost days of quota, and so outlive any stage."""
        return self.root / "cache"

    @property
    def record_path(self) -> Path:
        """The record of the last build that finished."""
        return self.root / "latest.json"
