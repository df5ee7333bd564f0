"""Checking a value against its annotated type, and saying in words what was wanted."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta

from harld.core.errors import HarldError

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Probability = Annotated[float, Meta(ge=0, le=1)]
Seed = Annotated[int, Meta(ge=0, le=2**32 - 1)]

P = ParamSpec("P")
R = TypeVar("R")

_WORDS_FOR = {int: "a whole number", float: "a number", bool: "true or false", Path: "a path"}


def form(pattern: str, called: str) -> Meta:
    """The limit of a text that must match a pattern, and what an error calls such a text."""
    return Meta(pattern=rf"\A(?:{pattern})\Z", description=called)


def address(pattern: str, called: str) -> Meta:
    """The same as `form`, for a text that must also be a well-formed IRI."""
    return Meta(pattern=form(pattern, called).pattern, description=called, extra={"is_iri": True})


def checked(name: str, value: Any, kind: Any) -> Any:
    """The value as that type. A path will do for a text, and one value for a tuple of them."""
    plain = str(value) if isinstance(value, Path) else value
    if is_repeatable(kind):
        values = plain if isinstance(plain, list | tuple) else [plain]
        return tuple(checked(name, one, get_args(kind)[0]) for one in values)
    try:
        value = msgspec.convert(plain, kind, dec_hook=lambda path_type, text: path_type(text))
        if value and _parts(kind)[1].extra:
            _require_iri(value)
    except ValueError:
        raise HarldError(f"{name} must be {_wanted(kind)}, not {plain!r}.") from None
    return value


def _require_iri(text: str) -> None:
    from pyoxigraph import NamedNode  # which --help needn't wait for

    NamedNode(text)
    if not urlsplit(text).hostname or urlsplit(text).port == 0:
        raise ValueError(text)


def checking_limits(function: Callable[P, R]) -> Callable[P, R]:
    """Refuse a call in which an argument breaks the limits that its annotation states."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> R:
        for name, value in signature.bind(*arguments, **keywords).arguments.items():
            kind = signature.parameters[name].annotation
            if any(get_origin(one) is Annotated for one in (kind, *get_args(kind))):
                checked(f"The {name}", value, kind)
        return function(*arguments, **keywords)

    return call


def is_repeatable(kind: Any) -> bool:
    return get_origin(kind) is tuple


def choices_of(kind: Any) -> tuple[str, ...]:
    single, _ = _parts(kind)
    return get_args(single) if get_origin(single) is Literal else ()


def class_of(kind: Any) -> type:
    """The class of one value: `int` for `Positive | None`, and for `tuple[int, ...]`."""
    return str if choices_of(kind) else _parts(kind)[0]


def _parts(kind: Any) -> tuple[Any, Meta]:
    """The type of one value that is not None, and its limits."""
    if get_origin(kind) in (Union, UnionType, tuple):
        kind = get_args(kind)[0]
    return get_args(kind)[:2] if get_origin(kind) is Annotated else (kind, Meta())


def _wanted(kind: Any) -> str:
    single, limits = _parts(kind)
    if choices := choices_of(kind):
        return "one of " + ", ".join(choices)
    what = limits.description or _WORDS_FOR.get(single, "text")
    if limits.le is not None:
        return f"{what} of at least {limits.ge:,} and at most {limits.le:,}"
    return what if limits.ge is None else f"{what} of at least {limits.ge:,}"
