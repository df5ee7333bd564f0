"""Settings for the thesaurus and for inducing senses."""

from dataclasses import dataclass

from harld.core.settings.fields import Section, setting


@dataclass(frozen=True, kw_only=True)
class WeightSettings(Section):
    features_per_word: int = setting(
        1000, "Most salient features kept for a word.", least=1, most=50_000
    )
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
    induction: str = setting(
        "distinct",
        "How senses, hypernyms and clues are made: near clusters merged, specific hypernyms and "
        "the word's own contexts, or as published.",
        choices=("distinct", "paper"),
        paper="paper",
    )
    ego_size: int = setting(200, "The paper's N: words in an ego network.", least=2, most=2000)
    ego_edges: int = setting(
        80, "The paper's n: neighbours that each of them is joined to.", least=1, paper=200
    )
    min_cluster_size: int = setting(5, "Fewest members of a sense.", least=1)
    min_distinctness: float = setting(
        0.42, "How clear a further sense must be. Lower gives more senses.", least=0.001
    )
    seed: int = setting(0, "Seed of the clustering.", least=0, most=2**32 - 1)
