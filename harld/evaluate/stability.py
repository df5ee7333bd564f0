"""Whether URIs keep their meaning as a corpus grows, measured on pseudo-words."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from harld.errors import HarldError
from harld.evaluate.figures import Figure, proportion
from harld.evaluate.known_words import first_synsets
from harld.evaluate.merged_words import choose_pairs, merge_words
from harld.evaluate.subject import Subject
from harld.identity.matching import number_senses
from harld.identity.names import KEY, named_senses
from harld.identity.register import Register
from harld.induce.senses import induce_senses
from harld.induce.thesaurus import build_thesaurus
from harld.settings import Settings
from harld.tables import Counts, Inventory, best
from harld.workspace import Workspace

_STEPS = ("part to whole", "another seed")


def evaluate_stability(
    part: Path | str, whole: Path | str, seed: int = 0, jobs: int = 0
) -> list[Figure]:
    """Induce senses from one workspace's counts, then from another's, then with another seed.

    `whole` is built from the corpus of `part` and more; `--until counts` is enough for both.
    """
    subjects = [Subject(Workspace.open(folder)) for folder in (part, whole)]
    small, large = (Counts.load(subject.folder("counts")) for subject in subjects)
    pairs = choose_pairs(large.words, seed)[0]
    if pairs.is_empty():
        raise HarldError(f"{whole} has too few frequent English nouns to make pseudo-words.")
    builds = rebuilds(small, large, pairs, subjects[1].settings, jobs)
    return compare_builds(list(builds), large.words, pairs)


def rebuilds(
    small: Counts, large: Counts, pairs: pl.DataFrame, settings: Settings, jobs: int
) -> Iterator[Inventory]:
    """The three inventories. `pairs` has the ids of `large`."""
    ids = large.words.join(small.words, on=["lemma", "pos"])["word", "word_right"].to_dict()
    same = pl.col("word", "other").replace_strict(*ids.values(), default=None)
    merged = merge_words(small, pairs.with_columns(same).drop_nulls())
    yield induce_senses(build_thesaurus(merged, settings, jobs), settings, jobs)
    thesaurus = build_thesaurus(merge_words(large, pairs), settings, jobs)
    for seed in (settings.seed, settings.seed ^ 1):
        yield induce_senses(thesaurus, dataclasses.replace(settings, seed=seed), jobs)


def compare_builds(
    builds: list[Inventory], words: pl.DataFrame, pairs: pl.DataFrame
) -> list[Figure]:
    """Each build against the one before: with the register, and with the clustering's numbers."""
    lemma = pl.lit(words["lemma"])
    name = lemma.gather("word") + "+" + lemma.gather("other")
    topics = pairs.select(lemma=name, meanings=pl.concat_list("topic", "other_topic"))
    register, matched, afresh = Register(), [], []
    for inventory in builds:
        senses = number_senses(inventory, register).senses
        register = register.with_published(senses, senses["name"])
        classes = _classes(inventory, topics)
        matched.append(senses.join(classes, on="sense", how="left"))
        afresh.append(named_senses(inventory).join(classes, on="sense", how="left"))
    return [
        figure
        for step, name in enumerate(_STEPS)
        for system, numbered in (("harld", matched), ("numbered afresh", afresh))
        for figure in _figures(name, system, *numbered[step : step + 2])
    ]


def _classes(inventory: Inventory, topics: pl.DataFrame) -> pl.DataFrame:
    """Each pseudo-word sense's `topic`, the commonest among its top members, and its `meaning`."""
    senses = inventory.senses.join(inventory.words.join(topics, on="lemma"), on="word")
    members = best(
        inventory.related.join(senses, on="sense", how="semi", maintain_order="left"), 10
    )
    votes = members.join(first_synsets(inventory.words), on="word").group_by("sense", "topic")
    ranked = votes.agg(pl.len(), pl.min("rank")).sort("len", "rank", descending=[True, False])
    classes = ranked.unique("sense", keep="first").join(senses, on="sense")
    topic = pl.col("topic")
    return classes.select("sense", topic, meaning=pl.when(topic.is_in("meanings")).then(topic))


def _figures(test: str, system: str, before: pl.DataFrame, after: pl.DataFrame) -> list[Figure]:
    uris = before.join(after, on=KEY, how="left", suffix="_after")
    known = uris.drop_nulls("meaning")
    found_again = known.join(after, on=["name", "meaning"], how="semi")
    is_same = pl.col("meaning").eq_missing(pl.col("meaning_after"))
    kept = found_again.group_by("name", "meaning").agg(kept=is_same.any())["kept"]
    current = known.drop_nulls("sense_after")
    is_other = current.select(~is_same & pl.col("meaning_after").is_not_null()).to_series()
    outcomes = {
        "meanings found both times that keep their URI": kept,
        "URIs that pass to the other meaning": is_other,
        "URIs whose class changes at all": current.select(~is_same).to_series(),
        "senses of all words that stay current": uris["sense_after"].is_not_null(),
    }
    return [proportion(test, measure, system, values) for measure, values in outcomes.items()]
