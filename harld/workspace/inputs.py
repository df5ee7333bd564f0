"""Finding the files that a user names, and noticing when they change."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from harld.core import progress
from harld.core.checksums import checksum, fingerprint
from harld.core.errors import HarldError, InputError
from harld.core.files import refusing_damage
from harld.workspace.folder import is_workspace


def list_files(
    inputs: Iterable[Path], is_unreadable: Callable[[Path], bool] = lambda _: False
) -> list[Path]:
    """Each named file, and each named folder's files but the hidden and unreadable, once each."""
    found: dict[Path, Path] = {}
    for path in inputs:
        if not path.exists():
            raise InputError(path, "there is no such file or folder. Check the path.")
        if not path.is_dir() and not path.is_file():
            raise InputError(path, "a pipe or device can't be read twice. Save it to a file.")
        for member in _readable_files(path, is_unreadable) if path.is_dir() else [path]:
            found.setdefault(member.resolve(), member)
    if not found:
        raise HarldError("No input was given. Name a file or a folder.")
    return list(found.values())


def _readable_files(folder: Path, is_unreadable: Callable[[Path], bool]) -> list[Path]:
    groups: dict[str, list[Path]] = {"hidden": [], "binary": [], "read": []}
    with refusing_damage(folder):
        for path in sorted(_walk(folder)):
            is_hidden = path.name.startswith(".")
            groups["hidden" if is_hidden else "binary" if is_unreadable(path) else "read"] += [path]
    files = groups.pop("read")
    skipped = " and ".join(
        f"{len(paths):,} {kind} file{'s' * (len(paths) > 1)} ({paths[0].name}"
        f"{', ...' * (len(paths) > 1)})"
        for kind, paths in groups.items()
        if paths
    )
    if not files:
        detail = f", only {skipped}. Unpack any archive, or name the encoding" * bool(skipped)
        raise InputError(folder, f"this folder holds no files to read{detail}.")
    if skipped:
        progress.note(f"Skipped {skipped} in {folder}.")
    return files


def _walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """The files, and the hidden folders unopened."""
    above |= {folder.resolve()}
    for path in folder.iterdir():
        if path.name.startswith(".") or not path.is_dir():
            if path.name != "_SUCCESS":
                yield path
        # A workspace inside the input folder is not part of the corpus.
        elif not is_workspace(path) and path.resolve() not in above:
            yield from _walk(path, above)


@dataclass(frozen=True)
class InputFiles:
    """Files as they were when a build first saw them. A stage that reads them takes this."""

    paths: list[Path]
    checksums: list[str]
    stamps: list[tuple[int, ...]]

    @classmethod
    def of(cls, paths: Iterable[Path]) -> Self:
        listed = list(paths)
        stamps = list(map(_stamp, listed))
        return cls(listed, list(map(checksum, listed)), stamps)

    def digest(self) -> str:
        """Names count too: they decide how the same bytes are read, and they are published."""
        return fingerprint([path.name for path in self.paths], self.checksums)

    def require_unchanged(self) -> None:
        for path, stamp in zip(self.paths, self.stamps, strict=True):
            if _stamp(path) != stamp:
                raise InputError(path, "it changed during the build. Run the build again.")


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ino
