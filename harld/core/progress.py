"""How long stages say how far they are. The library is silent until someone listens."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")


class Listener:
    """Receives a build's progress. Override what you need."""

    def start(self, task: str, total: int | None) -> None:
        """A task begins; `total` is its number of steps, if known."""

    def advance(self, steps: int) -> None:
        """The newest task has done more steps."""

    def finish(self) -> None:
        """The newest task has ended."""

    def note(self, message: str) -> None:
        """Something that the user should know."""


_listener: ContextVar[Listener] = ContextVar("listener", default=Listener())  # noqa: B039


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the progress of the calls inside this block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def task(name: str, total: int | None = None) -> Iterator[Listener]:
    listener = _listener.get()
    listener.start(name, total)
    try:
        yield listener
    finally:
        listener.finish()


def track(items: Iterable[T], name: str, total: int | None = None) -> Iterator[T]:
    with task(name, total) as listener:
        for item in items:
            yield item
            listener.advance(1)


def note(message: str) -> None:
    _listener.get().note(message)
