"""What a release says of itself, in release.json."""

from typing import Any

import msgspec


class InputFile(msgspec.Struct, frozen=True):
    name: str
    sha256: str


class Sizes(msgspec.Struct, frozen=True):
    """How much a release holds. Only induced senses, and asserted links and types, count."""

    words: int  # those that have senses
    senses: int
    links: int
    types: int
    entries: int
    triples: int


class Provenance(msgspec.Struct, frozen=True):
    """What a build knows of a release before it is written."""

    number: int
    fingerprint: str  # of all that decides its contents
    inputs: list[InputFile]
    stale_corrections: list[str]


class Manifest(Provenance, frozen=True):
    created: str  # ISO 8601, in UTC
    harld: str  # the version that made it
    counts: Sizes
    # By their flags' names. Which there are depends on that version; see `Release.settings`.
    settings: dict[str, Any]
    has_checksums: bool = False  # of all its parts, so that to lack them is to be incomplete
    erased: list[str] = []  # see `core.erasure`
