"""Errors that a user can mend. The command line prints them without a traceback."""

from pathlib import Path


class HarldError(Exception):
    """Something went wrong, and the message says what to do about it."""


class InputError(HarldError):
    """A file can't be read as what it was given for."""

    def __init__(self, path: Path | str, problem: str, line: int | None = None) -> None:
        super().__init__(path, problem, line)
        self.path, self.problem, self.line = path, problem, line

    def __str__(self) -> str:
        place = f"{self.path}, line {self.line}" if self.line else self.path
        return f"{place}: {self.problem}"


class DamageError(InputError):
    """A file that harld wrote is no longer as it was written."""
