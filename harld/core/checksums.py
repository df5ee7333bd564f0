"""Names for contents, which change when the contents do."""

import hashlib
import json
from pathlib import Path


def fingerprint(*parts: object) -> str:
    """A short name that changes whenever one of the parts does."""
    return hashlib.sha256(json.dumps(parts, default=repr).encode()).hexdigest()[:20]


def checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
