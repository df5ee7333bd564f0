"""Explaining why an input gives no senses."""

from harld.core.errors import HarldError
from harld.core.settings.senses import SenseSettings


def too_small(words: int, has_counts: bool, settings: SenseSettings) -> HarldError:
    lack = f"none has {settings.min_cluster_size} similar words that belong together"
    if has_counts:
        return HarldError(
            f"The corpus is too small to give any senses: {words:,} words are frequent enough, "
            f"and {lack}. Add text (a million words is a fair start), or lower --min-word-count "
            "and --min-cluster-size."
        )
    return HarldError(
        f"The input is too small to give any senses: of its {words:,} words, {lack}. A word's "
        "neighbours need neighbours of their own. Add words, or lower --min-cluster-size."
    )
