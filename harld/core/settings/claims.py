"""Settings for how sure harld must be of what it publishes."""

from dataclasses import dataclass
from typing import Literal

from harld.core.checks import Probability
from harld.core.settings.fields import Section, setting


@dataclass(frozen=True, kw_only=True)
class VettingSettings(Section):
    sense_threshold: Probability = setting(
        0.6, "Least chance that a published sense is a real meaning. 0 publishes all.", paper=0.0
    )
    related_threshold: Probability = setting(
        0.2,
        "Least chance that WordNet would confirm a published neighbour. 0 publishes all.",
        paper=0.0,
    )


@dataclass(frozen=True, kw_only=True)
class ClassSettings(Section):
    classes: Literal["confirmed", "patterns"] = setting(
        "confirmed",
        "Which hypernyms, parents and classes in titles are published: those that a lexicon "
        "confirms, or all that the patterns or the input give, of which most are wrong.",
        paper="patterns",
    )
    class_threshold: Probability = setting(
        0.8, "Least confidence of a confirmed hypernym, parent or class."
    )
