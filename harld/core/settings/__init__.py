"""Every setting of a build. Each is a flag, a key of harld.toml and a keyword of `build`."""

import dataclasses
import difflib
import tomllib
from pathlib import Path
from typing import Any

from harld.core.errors import HarldError, InputError
from harld.core.settings.description import DescriptionSettings
from harld.core.settings.fields import key_of, kind_of
from harld.core.settings.inputs import CountSettings, InputSettings
from harld.core.settings.lexicons import LexiconSettings
from harld.core.settings.links import LinkSettings
from harld.core.settings.publication import PublicationSettings
from harld.core.settings.run import RunSettings
from harld.core.settings.senses import SenseSettings, ThesaurusSettings


# Dataclasses list fields from the last base to the first; this is the order of `--help`.
@dataclasses.dataclass(frozen=True, kw_only=True)
class Settings(
    DescriptionSettings,
    PublicationSettings,
    LinkSettings,
    LexiconSettings,
    SenseSettings,
    ThesaurusSettings,
    CountSettings,
    RunSettings,
    InputSettings,
):
    """All sections together."""


_FIELDS = {key_of(field.name): field for field in dataclasses.fields(Settings)}


def choose(config: Path | str | None = None, **chosen: Any) -> Settings:
    """Defaults, overridden by the preset, then by the config file, then by keywords."""
    given = _read_config(Path(config)) if config else {}
    given |= {_field(name).name: value for name, value in chosen.items() if value is not None}
    if given.get("preset") == "paper":
        paper = {field.name: field.metadata["paper"] for field in _FIELDS.values()}
        given = {k: v for k, v in paper.items() if v is not dataclasses.MISSING} | given
    return Settings(**given)


def _field(name: str) -> dataclasses.Field[Any]:
    if key_of(name) not in _FIELDS:
        near = difflib.get_close_matches(key_of(name), _FIELDS, n=1)
        remedy = f"Did you mean {near[0]}?" if near else "See harld build --help."
        raise HarldError(f"There is no setting {name}. {remedy}")
    return _FIELDS[key_of(name)]


def _read_config(path: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        given = {_field(key).name: _beside(path, key, value) for key, value in values.items()}
        Settings(**given)
    except (OSError, ValueError, RecursionError, HarldError) as error:
        raise InputError(path, str(error)) from error
    return given


def _beside(config: Path, key: str, value: Any) -> Any:
    """A config file's paths are relative to its own folder."""
    if isinstance(value, list):
        return [_beside(config, key, one) for one in value]
    if not isinstance(value, str):
        return value
    path = config.parent / value
    may_be_path = key_of(key) in ("lexicon", "multiwords", "model", "images") and path.exists()
    return str(path) if may_be_path or kind_of(_field(key)) is Path else value
