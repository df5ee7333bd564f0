"""Settings for the thesaurus and for inducing senses."""

from dataclasses import dataclass

from harld.settings.fields import Section, setting


@dataclass(frozen=True, kw_only=True)
class WeightSettings(Section):
    features_per_word: int = setting(1000, "Most salient features kept for a word.", least=1)
    words_per_feature: int = setting(1000, "Most salient words kept for a feature.", least=2)


@dataclass(frozen=True, kw_only=True)
class ThesaurusSettings(WeightSettings):
    similarity: str = setting(
        "cosine",
        "How words are compared: the cosine of PMI weights, or the count of shared features.",
        choices=("cosine", "shared"),
        paper="shared",
    )
    neighbours: int = setting(200, "Similar words kept for a word.", least=1, most=2000)


@dataclass(frozen=True, kw_only=True)
class SenseSettings(Section):
    ego_size: int = setting(
        100, "The paper's N: words in an ego network.", least=2, most=2000, paper=200
    )
    ego_edges: int = setting(
        100, "The paper's n: neighbours that each of them is joined to.", least=1, paper=200
    )
    min_cluster_size: int = setting(5, "Fewest members of a sense.", least=1)
    min_sense_share: float = setting(
        0.1, "Least share of its word's ego network, by weight.", least=0, most=1, paper=0.0
    )
    seed: int = setting(0, "Seed of the clustering.", least=0, most=2**32 - 1)
