"""Making a command's flags from a section of settings."""

import dataclasses
import inspect
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import typer

from harld.core.checks import choices_of, class_of, is_repeatable
from harld.core.settings.fields import Section, key_of

Command = TypeVar("Command", bound=Callable[..., None])


def with_flags(section: type[Section]) -> Callable[[Command], Command]:
    """Give a command a flag for each setting, in place of its `**keywords`."""

    def decorate(command: Command) -> Command:
        own = list(inspect.signature(command).parameters.values())[:-1]
        flags = [_as_flag(field) for field in dataclasses.fields(section)]
        command.__signature__ = inspect.Signature([*own, *flags])  # type: ignore[attr-defined]
        command.__annotations__ |= {flag.name: flag.annotation for flag in flags}
        return command

    return decorate


def _as_flag(field: dataclasses.Field[Any]) -> inspect.Parameter:
    """A flag is None unless it is given, so that a config file or a preset can decide."""
    kind = class_of(field.type)
    has_default = field.default not in (None, ()) and kind is not bool
    option = typer.Option(
        f"--{key_of(field.name)}",
        help=field.metadata["help"] + (f"  [default: {field.default}]" if has_default else ""),
        metavar="|".join(choices_of(field.type)) or None,
    )
    value: Any = list[kind] if is_repeatable(field.type) else kind  # type: ignore[valid-type]
    return inspect.Parameter(
        field.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[value | None, option],
    )
