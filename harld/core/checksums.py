"""Names for contents, which change when the contents do."""

import dataclasses
import hashlib
import json
from pathlib import Path
from typing import Any

_FINGERPRINT_DIGITS = 20


def fingerprint(*parts: object) -> str:
    """A short name that changes whenever one of the parts does.

    A part is plain data, an object with a `digest()`, or a dataclass of such parts. Of a dataclass
    only the fields that it compares count.
    """
    text = json.dumps(parts, default=_as_plain_data)
    return hashlib.sha256(text.encode()).hexdigest()[:_FINGERPRINT_DIGITS]


def _as_plain_data(part: Any) -> object:
    if hasattr(part, "digest"):
        return part.digest()
    fields = (field for field in dataclasses.fields(part) if field.compare)
    return [type(part).__name__, {field.name: getattr(part, field.name) for field in fields}]


def checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def folder_fingerprint(folder: Path) -> str:
    """Changes with any file under the folder, but not with its place or with compiled Python."""
    files = (
        path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    )
    return fingerprint(
        sorted((path.relative_to(folder).as_posix(), checksum(path)) for path in files)
    )
