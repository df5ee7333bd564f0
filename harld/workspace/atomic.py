"""Writing and deleting so that a kill leaves no half of anything, one writer at a time."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from harld.core.errors import DamageError, HarldError

_LOCK = ".harld-lock"
DRAFT = ".harld-draft-"
_NEXT = ".harld-next-"  # a whole folder that is about to replace another

T = TypeVar("T")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a name for a draft, file or folder, that becomes `path` only once it is whole."""
    draft = _draft_of(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield draft
        _sync([*draft.rglob("*"), draft])
        draft.replace(path)
        _sync([path.parent])
    finally:
        _delete(draft)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """The same for a folder that exists. If a kill falls between its going and the new one's
    coming, `discard_drafts` finishes the change."""
    with replacing(path.with_name(_NEXT + path.name)) as draft:
        yield draft
    _finish_replacing(path.parent)


def _finish_replacing(parent: Path) -> None:
    for whole in parent.glob(f"{_NEXT}*"):
        path = whole.with_name(whole.name.removeprefix(_NEXT))
        old = path.replace(_draft_of(path)) if path.exists() else None
        whole.replace(path)
        _sync([parent])
        if old:
            _delete(old)


def discard(path: Path) -> None:
    """Delete a file or folder so that a kill can't leave a part of it under its name."""
    if path.exists():
        _delete(path.replace(_draft_of(path)))


def discard_drafts(folder: Path) -> None:
    """Delete what killed processes left. The caller must hold the folder's lock."""
    _finish_replacing(folder)
    for draft in folder.glob(f"{DRAFT}*"):
        _delete(draft)


def _draft_of(path: Path) -> Path:
    # Process ids repeat across the machines and containers that share a folder.
    return path.with_name(f"{DRAFT}{os.urandom(4).hex()}-{path.name}")


def _delete(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    if not path.is_dir():
        path.unlink(missing_ok=True)


def _sync(paths: Iterable[Path]) -> None:
    """Without this, a power cut can leave a finished name on unwritten bytes."""
    for path in paths if os.name == "posix" else ():
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def locked(folder: Path, wait: bool) -> Iterator[None]:
    """Be the folder's only writer. The system frees the lock of a process that dies."""
    import filelock

    try:
        lock = filelock.FileLock(folder / _LOCK).acquire(blocking=wait)
    except filelock.Timeout:
        raise HarldError(
            f"Another harld is already changing {folder}. Run this again when it has finished."
        ) from None
    with lock:
        discard_drafts(folder)
        yield


def write_json(path: Path, value: object) -> None:
    plain = msgspec.to_builtins(value, enc_hook=str)
    with replacing(path) as draft:
        draft.write_text(json.dumps(plain, indent=2) + "\n", encoding="ascii")


def read_json(path: Path, kind: type[T]) -> T:
    """A record that `write_json` wrote."""
    try:
        return msgspec.convert(json.loads(path.read_bytes()), kind)
    except (ValueError, FileNotFoundError, NotADirectoryError) as error:
        raise DamageError(path, f"it is damaged ({error}). Restore it from a backup.") from error
