"""Settings for how a build runs."""

from dataclasses import dataclass

from harld.settings.fields import Section, setting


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
