"""Settings for how a build runs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from harld.core.checks import Count
from harld.core.settings.fields import Section, setting

Stop = Literal["counts", "thesaurus", "senses", "links"]


@dataclass(frozen=True, kw_only=True)
class RunSettings(Section):
    preset: Literal["default", "paper"] = setting(
        "default", "Use paper for the method exactly as published."
    )
    until: Stop | None = setting(None, "Stop after this stage, and publish nothing.")
    jobs: Count = setting(0, "Cores to use; 0 is all. It never changes the result.")
    scheduler: str | None = setting(
        None, "A Dask scheduler's address, to parse, encode and induce on a cluster."
    )
    ids: Path | None = setting(None, "A copy of the register of ids, to read and keep up to date.")
    corrections: Path | None = setting(
        None, "A lexicographer's corrections. By default corrections.tsv in --out."
    )
    change_uris: bool = setting(
        False, "Allow another base URI or namespace, though every published URI changes."
    )
    accept_retirements: bool = setting(
        False, "Publish even if that retires over a fifth of a public site's senses."
    )
    reset: tuple[str, ...] = setting(
        (), "A setting of earlier builds to forget, such as title; or all. Repeatable."
    )

    def reaches(self, stage: Stop) -> bool:
        """Whether the build goes as far as that stage."""
        return self.until is None or get_args(Stop).index(stage) <= get_args(Stop).index(self.until)
