"""Settings for how a build runs."""

from dataclasses import dataclass
from pathlib import Path

from harld.core.settings.fields import Section, setting


@dataclass(frozen=True, kw_only=True)
class RunSettings(Section):
    preset: str = setting(
        "default", "Use paper for the method exactly as published.", choices=("default", "paper")
    )
    until: str | None = setting(
        None,
        "Stop after this stage, and publish nothing.",
        choices=("counts", "thesaurus", "senses", "links"),
    )
    jobs: int = setting(0, "Cores to use; 0 is all. It never changes the result.", least=0)
    scheduler: str | None = setting(
        None, "A Dask scheduler's address, to parse, count and induce on a cluster."
    )
    ids: Path | None = setting(None, "A copy of the register of ids, to read and keep up to date.")
    corrections: Path | None = setting(
        None, "A lexicographer's corrections. By default corrections.tsv in --out."
    )
    change_uris: bool = setting(
        False, "Allow another base URI or namespace, though every published URI changes."
    )
