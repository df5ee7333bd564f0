"""Telling whether the files of a release are still as they were written."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from isal import isal_zlib

from harld.core.checksums import checksum
from harld.core.errors import DamageError
from harld.workspace.atomic import read_json, write_json
from harld.workspace.folder import REGISTER
from harld.workspace.releases import Release

Part = Literal["tables", "dumps", "store", "index"]
PARTS: tuple[Part, ...] = get_args(Part)
REMEDY = "Run the build again, or restore the release's folder from a backup."
_BLOCK_BYTES = 2**22
_UNREAD = ("LOG", "LOCK", ".")  # the store's own notes, and drafts


class _Sum(NamedTuple):
    size: int
    modified: int
    crc: int


def record(release: Release, part: Part) -> None:
    """Note the checksums of a part that has just been written."""
    sums = {
        path.relative_to(release.folder).as_posix(): _sum(path) for path in files(release, part)
    }
    write_json(release.checksums_of(part), sums)


def verify(release: Release, part: Part, read_all: bool = False) -> None:
    """Raise `DamageError` for the first file of a part that is missing or has changed.

    Unless `read_all`, a file is trusted if it has the size and the time that were noted. Of a
    release that an earlier harld wrote, only the dumps have checksums.
    """
    try:
        if release.checksums_of(part).is_file():
            _verify_recorded(release, part, read_all)
        else:
            _verify_unrecorded(release, part)
    except OSError as error:
        path = error.filename or release.folder / part
        raise DamageError(path, f"it can't be read ({error.strerror}). {REMEDY}") from error


def _verify_recorded(release: Release, part: Part, read_all: bool) -> None:
    noted, found = read_json(release.checksums_of(part), dict[str, _Sum]), {}
    for name, known in noted.items():
        path = release.folder / name
        _require_file(path)
        status = path.stat()
        is_trusted = not read_all and (status.st_size, status.st_mtime_ns) == known[:2]
        found[name] = known if is_trusted or status.st_size != known.size else _sum(path)
        if (status.st_size, found[name].crc) != (known.size, known.crc):
            raise _changed(path)
    if found != noted:
        # The files were copied. With their new times noted, the next check is quick again.
        with suppress(OSError):
            write_json(release.checksums_of(part), found)


def is_whole(release: Release, part: Part, read_all: bool = False) -> bool:
    try:
        verify(release, part, read_all)
    except DamageError:
        return False
    return True


def verify_dump(path: Path, sha256: str) -> None:
    _require_file(path)
    if checksum(path) != sha256:
        raise _changed(path)


def files(release: Release, part: Part) -> list[Path]:
    if part == "index":
        return [release.index]
    found = sorted(
        one for one in (release.folder / part).glob("*") if not one.name.startswith(_UNREAD)
    )
    return [*found, release.folder / REGISTER, release.manifest_path] if part == "tables" else found


def _verify_unrecorded(release: Release, part: Part) -> None:
    if part == "dumps":
        for name, sha256 in release.dump_checksums().items():
            verify_dump(release.dumps / name, sha256)
    elif release.manifest.has_checksums:
        _require_file(release.checksums_of(part))
    elif not (release.index if part == "index" else release.folder / part).exists():
        raise DamageError(release.folder / part, f"it is missing. {REMEDY}")


def _sum(path: Path) -> _Sum:
    status, crc = path.stat(), 0
    with path.open("rb") as stream:
        while block := stream.read(_BLOCK_BYTES):
            crc = isal_zlib.crc32(block, crc)
    return _Sum(status.st_size, status.st_mtime_ns, crc)


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise DamageError(path, f"it is missing. {REMEDY}")


def _changed(path: Path) -> DamageError:
    return DamageError(path, f"it is damaged: it doesn't match its checksum. {REMEDY}")
