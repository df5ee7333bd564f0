"""Showing progress on standard error: bars on a terminal, plain lines in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from harld.cli.terminal import printable
from harld.core.progress import Listener, listening

_LOG_SECONDS = 30


@dataclass
class _Task:
    name: str
    total: int | None
    done: int = 0
    began: float = field(default_factory=time.monotonic)
    logged: float = field(default_factory=time.monotonic)

    @property
    def steps(self) -> str:
        if self.total:
            return f"{self.done / self.total:.0%}"
        return f"{self.done:,}" if self.done else ""


class _Display(Listener):
    def __init__(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        name, steps = (
            TextColumn(f, markup=False) for f in ("{task.description}", "{task.fields[steps]}")
        )
        self.is_terminal = sys.stderr.isatty()
        self.bars = Progress(
            *(name, BarColumn(), steps, TimeElapsedColumn()),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self.tasks: list[_Task] = []

    def start(self, task: str, total: int | None) -> None:
        self.tasks.append(_Task(task, total))
        self.bars.add_task(task, total=total, steps="")

    def advance(self, steps: int) -> None:
        task = self.tasks[-1]
        task.done += steps
        self.bars.update(self.bars.task_ids[-1], completed=task.done, steps=task.steps)
        if not self.is_terminal and time.monotonic() - task.logged > _LOG_SECONDS:
            task.logged = time.monotonic()
            self.note(f"{task.name}: {task.steps}")

    def finish(self) -> None:
        task = self.tasks.pop()
        self.bars.remove_task(self.bars.task_ids[-1])
        if (seconds := time.monotonic() - task.began) >= 1:
            self.note(f"{task.name} took {seconds:,.0f} s")

    def note(self, message: str) -> None:
        self.bars.console.print(printable(message), markup=False, highlight=False, soft_wrap=True)


@contextmanager
def showing_progress() -> Iterator[None]:
    display = _Display()
    if display.is_terminal:
        display.bars.start()
    try:
        with listening(display):
            yield
    finally:
        if display.is_terminal:
            display.bars.stop()
