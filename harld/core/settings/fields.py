"""Declaring a setting once: its type and limits, default, help, and its value in the paper."""

import dataclasses
import difflib
from collections.abc import Mapping
from typing import Any, Self

from harld.core.checks import checked
from harld.core.errors import HarldError


def setting(default: Any, help: str, *, paper: Any = dataclasses.MISSING) -> Any:
    """A field of a section. Its annotation states its limits."""
    return dataclasses.field(default=default, metadata={"help": help, "paper": paper})


@dataclasses.dataclass(frozen=True, kw_only=True)
class Section:
    """Settings that belong together. A stage runs again when a section that it takes changes."""

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = checked(
                f"The setting {key_of(field.name)}", getattr(self, field.name), field.type
            )
            object.__setattr__(self, field.name, value)

    @classmethod
    def of(cls, settings: "Section") -> Self:
        """This section's part of all the settings."""
        return cls(**{f.name: getattr(settings, f.name) for f in dataclasses.fields(cls)})

    @classmethod
    def from_saved(cls, saved: Mapping[str, Any]) -> Self:
        """This section's part of what a build saved, which may have had more or fewer settings."""
        values = {key_of(name): value for name, value in saved.items()}
        names = (field.name for field in dataclasses.fields(cls))
        return cls(**{name: values[key_of(name)] for name in names if key_of(name) in values})

    @classmethod
    def field_named(cls, name: str) -> dataclasses.Field[Any]:
        """The field that a keyword, a flag or a key of harld.toml names."""
        fields = {key_of(field.name): field for field in dataclasses.fields(cls)}
        if key_of(name) not in fields:
            near = difflib.get_close_matches(key_of(name), fields, n=1)
            remedy = f"Did you mean {near[0]}?" if near else "See the command's --help."
            raise HarldError(f"There is no setting {name}. {remedy}")
        return fields[key_of(name)]

    @classmethod
    def given(cls, keywords: Mapping[str, Any]) -> dict[str, Any]:
        """The keywords by their fields' names. One that is None counts as not given."""
        return {
            cls.field_named(k).name: value for k, value in keywords.items() if value is not None
        }


def key_of(name: str) -> str:
    """A field's name as a flag or a key of harld.toml: `base_uri` is `base-uri`."""
    return name.rstrip("_").replace("_", "-")
