"""Settings for linking and typing."""

from dataclasses import dataclass
from typing import Literal

from harld.core.checks import Probability
from harld.core.settings.fields import Section, setting


@dataclass(frozen=True, kw_only=True)
class LinkSettings(Section):
    linker: Literal["evidence", "paper"] = setting(
        "evidence",
        "How senses are linked: only on evidence, or by Algorithms 2 and 3 as published.",
        paper="paper",
    )
    link_threshold: Probability = setting(0.55, "Least confidence of an asserted link.", paper=0.0)
    type_threshold: Probability = setting(0.85, "Least confidence of an asserted type.", paper=0.0)
    gap_threshold: Probability = setting(
        0.8, "Least confidence of the claim that a lexicon lacks a sense.", paper=1.0
    )


@dataclass(frozen=True, kw_only=True)
class JoinSettings(Section):
    join_threshold: Probability = setting(
        0.9, "Senses of a word that link to one synset with more confidence than this become one."
    )
