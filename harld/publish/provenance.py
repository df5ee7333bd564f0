"""Which of a build's settings a release makes public, and in what form."""

import dataclasses
import re
from pathlib import Path
from typing import Any

from harld.core.settings import Settings
from harld.core.settings.fields import key_of

# Settings that say how a build ran, and not what it made.
_PRIVATE = (
    "accept-retirements",
    "reset",
    "jobs",
    "until",
    "scheduler",
    "ids",
    "corrections",
    "change-uris",
    "babelnet-timeout",
)
_MAY_BE_PLACES = ("encoder", "exclude", "hypernyms", "images", "lexicon", "model", "multiwords")
# The `babelnet:` of `babelnet:PLACE`. A drive on Windows has only one letter.
_KIND = re.compile(r"[a-z][a-z-]+:(?!//)|")


def public_settings(settings: Settings) -> dict[str, Any]:
    """The settings that shape the data, by their flags' names."""
    values = {key_of(name): value for name, value in dataclasses.asdict(settings).items()}
    for key in _MAY_BE_PLACES:
        if isinstance(value := values[key], tuple):
            values[key] = list(map(_public_place, value))
        elif value:
            values[key] = _public_place(str(value))
    return {key: value for key, value in values.items() if key not in _PRIVATE}


def _public_place(value: str) -> str:
    """A local path keeps only its last part. A URL loses its query, which may hold a secret."""
    place = _KIND.sub("", value, count=1)
    public = place.partition("?")[0] if "://" in place else Path(place).name
    return value.removesuffix(place) + public
