"""Whether URIs keep their meaning as a corpus grows, measured on pseudo-words."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from harld.core.checks import Count, Seed, checking_limits
from harld.core.errors import HarldError
from harld.core.name_columns import KEY, named_senses
from harld.core.settings import Settings
from harld.core.tables import Counts, Inventory
from harld.evaluate.figures import Figure, proportion
from harld.evaluate.merged_words import choose_pairs, merge_words
from harld.evaluate.pseudo_words import sense_classes
from harld.evaluate.subject import Subject
from harld.identity.matching import number_senses
from harld.identity.register import Register
from harld.induce.senses import induce_senses
from harld.induce.thesaurus import build_thesaurus
from harld.induce.weights import feature_vectors, salient_pairs
from harld.workspace.builds import current_build

_STEPS = ("part to whole", "another seed")


@checking_limits
def evaluate_stability(
    part: Path | str, whole: Path | str, seed: Seed = 0, jobs: Count = 0
) -> list[Figure]:
    """Measure, on pseudo-words, how well URIs keep their meaning when a corpus grows.

    Senses are induced from one workspace's counts, then from another's, then with another seed.

    Args:
        part: A workspace with the counts of some millions of English words.
        whole: One with the counts of that text and more. `until="counts"` is enough for both.
        seed: Draws other pseudo-words.
        jobs: Cores to use; 0 is all.

    Returns:
        For each step, the shares of meanings that keep their URI and of URIs that change meaning.
    """
    subjects = [Subject(current_build(folder)) for folder in (part, whole)]
    small, large = (Counts.load(subject.build.counts) for subject in subjects)
    pairs, controls = choose_pairs(large.words, seed)
    if pairs.is_empty():
        raise HarldError(f"{whole} has too few frequent English nouns to make pseudo-words.")
    both = large.words.join(small.words, on=["lemma", "pos"])
    in_small = pl.col("word", "other").replace_strict(
        both["word"], both["word_right"], default=None
    )
    small_pairs = pairs.with_columns(in_small).drop_nulls()
    small_controls = both.filter(pl.col("word").is_in(controls.implode()))["word_right"]
    settings = subjects[1].build.settings
    reseeded = dataclasses.replace(settings, seed=settings.seed ^ 1)
    return compare_builds(
        [
            *_builds(small, small_pairs, small_controls, [settings], jobs),
            *_builds(large, pairs, controls, [settings, reseeded], jobs),
        ]
    )


def _builds(
    counts: Counts, pairs: pl.DataFrame, controls: pl.Series, runs: list[Settings], jobs: int
) -> Iterator[tuple[Inventory, pl.DataFrame]]:
    """The senses of the pseudo-words and the controls, as whole builds would give them."""
    merged, asked = merge_words(counts, pairs), pl.concat([pairs["word"], controls])
    thesaurus = build_thesaurus(merged, runs[0], jobs)
    vectors = feature_vectors(merged, salient_pairs(merged, runs[0]))
    for settings in runs:
        inventory = induce_senses(thesaurus, settings, jobs, vectors, asked)
        senses = sense_classes(inventory, inventory.related).join(pairs, on="word")
        found = pl.col("class")
        is_known = (found == pl.col("topic")) | (found == pl.col("other_topic"))
        yield inventory, senses.select("sense", meaning=pl.when(is_known).then(found))


def compare_builds(builds: list[tuple[Inventory, pl.DataFrame]]) -> list[Figure]:
    """Each build against the one before: with the register, and with the clustering's numbers.

    A build comes with the known `meaning`, if any, of each `sense` of a pseudo-word.
    """
    register, matched, afresh = Register(), [], []
    for inventory, meanings in builds:
        senses = number_senses(inventory, register).senses
        register = register.with_published(senses, senses["name"])
        meanings = meanings.with_columns(is_pseudo=True)
        matched.append(senses.join(meanings, on="sense", how="left"))
        afresh.append(named_senses(inventory).join(meanings, on="sense", how="left"))
    return [
        figure
        for step, name in enumerate(_STEPS)
        for system, numbered in (("harld", matched), ("numbered afresh", afresh))
        for figure in _figures(name, system, *numbered[step : step + 2])
    ]


def _figures(test: str, system: str, before: pl.DataFrame, after: pl.DataFrame) -> list[Figure]:
    uris = before.join(after, on=KEY, how="left", suffix="_after").with_columns(
        is_current=pl.col("sense_after").is_not_null(),
        is_same=pl.col("meaning").eq_missing(pl.col("meaning_after")),
        is_other=(pl.col("meaning") != pl.col("meaning_after")).fill_null(False),
    )
    known = uris.drop_nulls("meaning")
    found_again = known.join(after, on=["name", "meaning"], how="semi")
    kept = found_again.group_by("name", "meaning").agg(pl.any("is_same"))
    current, controls = known.filter("is_current"), uris.filter(pl.col("is_pseudo").is_null())
    outcomes = {
        "meanings found both times that keep their URI": kept["is_same"],
        "URIs that pass to the other meaning": current["is_other"],
        "URIs whose class changes at all": ~current["is_same"],
        "senses of one-meaning words that stay current": controls["is_current"],
    }
    return [proportion(test, measure, system, values) for measure, values in outcomes.items()]
