"""Every setting of a build. Each is a flag, a key of harld.toml and a keyword of `build`."""

import dataclasses
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from harld.core.checks import class_of
from harld.core.errors import HarldError, InputError
from harld.core.settings.claims import ClassSettings, VettingSettings
from harld.core.settings.description import DescriptionSettings
from harld.core.settings.fields import key_of
from harld.core.settings.inputs import CountSettings, InputSettings
from harld.core.settings.lexicons import LexiconSettings
from harld.core.settings.links import JoinSettings, LinkSettings
from harld.core.settings.publication import PublicationSettings
from harld.core.settings.run import RunSettings
from harld.core.settings.senses import SenseSettings, ThesaurusSettings, UseSettings

_NAMES_OR_PATHS = ("lexicon", "multiwords", "model", "encoder", "images")


# Dataclasses list fields from the last base to the first; this is the order of `--help`.
@dataclasses.dataclass(frozen=True, kw_only=True)
class Settings(
    DescriptionSettings,
    PublicationSettings,
    ClassSettings,
    VettingSettings,
    JoinSettings,
    LinkSettings,
    LexiconSettings,
    SenseSettings,
    UseSettings,
    ThesaurusSettings,
    CountSettings,
    RunSettings,
    InputSettings,
):
    """All sections together."""


class Choice(NamedTuple):
    """A build's settings, and those of them that later builds take over."""

    settings: Settings
    lasting: dict[str, Any]


def choose(config: Path | str | None = None, **chosen: Any) -> Settings:
    """Defaults, overridden by the preset, then by the config file, then by keywords."""
    given = read_config(Path(config)) if config else {}
    given |= Settings.given(chosen)
    if given.get("preset") == "paper":
        paper = {field.name: field.metadata["paper"] for field in dataclasses.fields(Settings)}
        given = {k: v for k, v in paper.items() if v is not dataclasses.MISSING} | given
    return Settings(**given)


def read_config(path: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        given = Settings.given({k: placed(path.parent, k, value) for k, value in values.items()})
        Settings(**given)
    except (OSError, ValueError, RecursionError, HarldError) as error:
        raise InputError(path, str(error)) from error
    return given


def placed(folder: Path, key: str, value: Any) -> Any:
    """A setting's value, with any path in it taken as relative to the folder."""
    if isinstance(value, list | tuple):
        return [placed(folder, key, one) for one in value]
    if not isinstance(value, str | Path):
        return value
    path = folder / value
    may_be_path = key_of(key) in _NAMES_OR_PATHS and path.exists()
    return str(path) if may_be_path or class_of(Settings.field_named(key).type) is Path else value
