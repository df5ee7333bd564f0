"""Settings for linking and typing."""

from dataclasses import dataclass

from harld.core.settings.fields import Section, setting


@dataclass(frozen=True, kw_only=True)
class LinkSettings(Section):
    linker: str = setting(
        "evidence",
        "How senses are linked: only on evidence, or by Algorithms 2 and 3 as published.",
        choices=("evidence", "paper"),
        paper="paper",
    )
    link_threshold: float = setting(
        0.55, "Least confidence of an asserted link.", least=0, most=1, paper=0.0
    )
    type_threshold: float = setting(
        0.65, "Least confidence of an asserted type.", least=0, most=1, paper=0.0
    )
