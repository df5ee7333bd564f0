"""Declaring a setting once: its default, its help, its limits and its value in the paper."""

import dataclasses
import re
import types
import typing
from pathlib import Path
from typing import Any, Self

from harld.core.errors import HarldError


def setting(
    default: Any,
    help: str,
    *,
    least: float | None = None,
    most: float | None = None,
    choices: tuple[str, ...] = (),
    form: tuple[str, str] | None = None,
    paper: Any = dataclasses.MISSING,
) -> Any:
    """A field of a section. `form` is a regular expression and what to call it in an error."""
    rules = {"help": help, "least": least, "most": most, "choices": choices, "form": form}
    return dataclasses.field(default=default, metadata={**rules, "paper": paper})


@dataclasses.dataclass(frozen=True, kw_only=True)
class Section:
    """The settings of one stage. A stage is rerun when, and only when, its section changes."""

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            object.__setattr__(self, field.name, _checked(field, getattr(self, field.name)))

    @classmethod
    def of(cls, settings: "Section") -> Self:
        """This section's part of all the settings."""
        return cls(**{f.name: getattr(settings, f.name) for f in dataclasses.fields(cls)})


def key_of(name: str) -> str:
    """A field's name as a flag or a key of harld.toml: `base_uri` is `base-uri`."""
    return name.rstrip("_").replace("_", "-")


def kind_of(field: dataclasses.Field[Any]) -> type:
    """The type of one value: `int` for `int | None` and for `tuple[int, ...]`."""
    return typing.cast(type, (typing.get_args(field.type) or (field.type,))[0])


def is_repeatable(field: dataclasses.Field[Any]) -> bool:
    return typing.get_origin(field.type) is tuple


def _checked(field: dataclasses.Field[Any], value: Any) -> Any:
    if value is None and isinstance(field.type, types.UnionType):
        return None
    if is_repeatable(field):
        values = value if isinstance(value, list | tuple) else [value]
        return tuple(_checked_one(field, one) for one in values)
    return _checked_one(field, value)


def _checked_one(field: dataclasses.Field[Any], value: Any) -> Any:
    kind, rules = kind_of(field), field.metadata
    if (kind, type(value)) in ((float, int), (Path, str)) or isinstance(value, Path):
        value = kind(value) if kind in (float, Path, str) else value
    wanted = None
    if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
        wanted = {int: "a whole number", float: "a number", bool: "true or false"}.get(kind, "text")
    elif rules["choices"] and value not in rules["choices"]:
        wanted = "one of " + ", ".join(rules["choices"])
    elif rules["least"] is not None and not value >= rules["least"]:
        wanted = f"at least {rules['least']}"
    elif rules["most"] is not None and not value <= rules["most"]:
        wanted = f"at most {rules['most']}"
    elif rules["form"] and not re.fullmatch(rules["form"][0], str(value)):
        wanted = rules["form"][1]
    if wanted:
        raise HarldError(f"The setting {key_of(field.name)} must be {wanted}, not {value!r}.")
    return value
