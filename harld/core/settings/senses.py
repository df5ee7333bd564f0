"""Settings for the thesaurus and for inducing senses."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from harld.core.checks import Positive, Probability, Seed
from harld.core.settings.fields import Section, setting


@dataclass(frozen=True, kw_only=True)
class WeightSettings(Section):
    features_per_word: Annotated[int, Meta(ge=1, le=50_000)] = setting(
        1000, "Most salient features kept for a word."
    )
    words_per_feature: Annotated[int, Meta(ge=2)] = setting(
        1000, "Most salient words kept for a feature."
    )


@dataclass(frozen=True, kw_only=True)
class ThesaurusSettings(WeightSettings):
    similarity: Literal["cosine", "shared"] = setting(
        "cosine",
        "How words are compared: the cosine of PMI weights, or the count of shared features.",
        paper="shared",
    )
    neighbours: Annotated[int, Meta(ge=1, le=2000)] = setting(200, "Similar words kept for a word.")


@dataclass(frozen=True, kw_only=True)
class SenseSettings(Section):
    induction: Literal["distinct", "paper"] = setting(
        "distinct",
        "How senses, hypernyms and clues are made: near clusters merged, specific hypernyms and "
        "the word's own contexts, or as published.",
        paper="paper",
    )
    ego_size: Annotated[int, Meta(ge=2, le=2000)] = setting(
        200, "The paper's N: words in an ego network."
    )
    ego_edges: Positive = setting(
        80, "The paper's n: neighbours that each of them is joined to.", paper=200
    )
    min_cluster_size: Positive = setting(5, "Fewest members of a sense.")
    min_distinctness: Annotated[float, Meta(ge=0.001)] = setting(
        0.42, "How clear a further sense must be. Lower gives more senses."
    )
    seed: Seed = setting(0, "Seed of the clustering.")


@dataclass(frozen=True, kw_only=True)
class UseSettings(Section):
    min_uses: Annotated[int, Meta(ge=10)] = setting(
        40, "Fewest occurrences of a word whose uses are clustered."
    )
    merge_threshold: Probability = setting(
        0.75,
        "Two clusters of uses merge if they are one sense with this chance. Higher gives more "
        "senses.",
    )


@dataclass(frozen=True, kw_only=True)
class ResourceSettings(SenseSettings, ThesaurusSettings):
    """All that describing senses from their tagged counts takes."""
