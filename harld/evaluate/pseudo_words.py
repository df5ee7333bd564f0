"""Whether both meanings of a pseudo-word are found, and whether Algorithm 1 tells them apart."""

import numpy as np
import polars as pl

from harld.core import progress
from harld.core.settings import Settings, choose
from harld.core.tables import Counts, Inventory, best
from harld.evaluate.figures import Figure, mean, proportion
from harld.evaluate.known_words import first_synsets, require_english
from harld.evaluate.merged_words import FREQUENCIES, choose_pairs, merge_words
from harld.evaluate.subject import Subject, UntestableError
from harld.induce.disambiguate import disambiguate
from harld.induce.senses import induce_senses
from harld.induce.thesaurus import build_thesaurus
from harld.induce.weights import feature_vectors, salient_pairs

_TEST = "pseudo-words"
_TOP_MEMBERS = 10
_CONTEXTS_A_MEANING = 5
_BOTH, _CHOICE = "both meanings found", "Algorithm 1 chooses the right one"


def measure(subject: Subject) -> list[Figure]:
    require_english(subject)
    counts = Counts.load(subject.build.counts)
    pairs, controls = choose_pairs(counts.words, subject.seed)
    if pairs.is_empty():
        raise UntestableError(
            "It needs nouns with one meaning that occur {:,} to {:,} times.".format(*FREQUENCIES)
        )
    if subject.build.record.uses:
        progress.note("The pseudo-words test clusters neighbours, as only rare words here were.")
    systems = {"harld": subject.build.settings, "paper": choose(preset="paper")}
    return [
        figure
        for system, settings in systems.items()
        for figure in score(counts, pairs, controls, settings, system, subject.seed, subject.jobs)
    ]


def score(
    counts: Counts,
    pairs: pl.DataFrame,
    controls: pl.Series,
    settings: Settings,
    system: str = "harld",
    seed: int = 0,
    jobs: int = 0,
) -> list[Figure]:
    """Induce senses from the counts with `pairs` merged. harld's figures come with baselines."""
    contexts = _contexts(counts, pairs, settings, jobs)
    merged = merge_words(counts, pairs)
    vectors = feature_vectors(merged, salient_pairs(merged, settings))
    asked = pl.concat([pairs["word"], controls, contexts["context"]])
    thesaurus = build_thesaurus(merged, settings, jobs)
    inventory = disambiguate(induce_senses(thesaurus, settings, jobs, vectors, asked), jobs)

    classes = sense_classes(inventory, inventory.related)
    has_both = _has_both(pairs, classes)
    polysemy = classes.filter(pl.col("word").is_in(controls.implode()))["word"].unique_counts()
    edges = _edges(inventory, contexts.join(pairs.filter(has_both), on="word", how="semi"), classes)
    figures = [
        proportion(_TEST, _BOTH, system, has_both),
        mean(_TEST, "senses per one-meaning word", system, polysemy),
        _accuracy(edges, system, pl.col("sense") == pl.col("target")),
    ]
    if system == "harld":
        dealt = sense_classes(inventory, _dealt_at_random(inventory, seed))
        figures += [
            proportion(_TEST, _BOTH, "first sense", _has_both(pairs, classes.filter(cid=0))),
            proportion(_TEST, _BOTH, "random", _has_both(pairs, dealt)),
            _accuracy(edges, "first sense", pl.col("cid") == 0),
            _accuracy(edges, "random", 1 / pl.len().over("edge")),
        ]
    return figures


def _contexts(counts: Counts, pairs: pl.DataFrame, settings: Settings, jobs: int) -> pl.DataFrame:
    """Words that were near just one half of a pseudo-`word`, and that half's `topic`."""
    halves = pl.concat(
        [
            pairs.select("word", "topic", half="word"),
            pairs.select("word", topic="other_topic", half="other"),
        ]
    )
    near = build_thesaurus(counts, settings, jobs, halves["half"]).neighbours
    near = near.select(half="word", context="neighbour").join(
        halves, on="half", maintain_order="left"
    )
    is_clear = (pl.len().over("word", "context") == 1) & ~pl.col("context").is_in(
        halves["half"].implode()
    )
    return best(near.filter(is_clear), _CONTEXTS_A_MEANING, "half").select(
        "word", "context", "topic"
    )


def sense_classes(inventory: Inventory, related: pl.DataFrame) -> pl.DataFrame:
    """Each sense's `class`: the commonest lexicographer file of its top members, if it has one."""
    votes = (
        best(related, _TOP_MEMBERS)
        .join(first_synsets(inventory.words), on="word")
        .group_by("sense", "topic")
        .agg(pl.len(), pl.min("rank"))
        .sort("sense", "len", "rank", descending=[False, True, False])
    )
    winners = best(votes, 1).select("sense", pl.col("topic").alias("class"))
    return inventory.senses.join(winners, on="sense", how="left", maintain_order="left")


def _has_both(pairs: pl.DataFrame, classes: pl.DataFrame) -> pl.Series:
    found = set(classes.select("word", "class").iter_rows())
    rows = pairs.select("word", "topic", "other_topic").iter_rows()
    return pl.Series([{(word, a), (word, b)} <= found for word, a, b in rows], dtype=pl.Boolean)


def _dealt_at_random(inventory: Inventory, seed: int) -> pl.DataFrame:
    """Each word's members, dealt at random into senses of the same sizes."""
    related = inventory.related
    owner = inventory.senses["word"].gather(related["sense"]).to_numpy()
    order = np.lexsort((np.random.default_rng(seed).random(len(related)), owner))
    return related.with_columns(related["sense"][order]).sort("sense", -pl.col("weight"), "word")


def _edges(inventory: Inventory, contexts: pl.DataFrame, classes: pl.DataFrame) -> pl.DataFrame:
    """Each `edge` from a context to its pseudo-word, once for each sense that it could mean."""
    owner = pl.lit(inventory.senses["word"]).gather("sense")
    edges = inventory.related.select("word", "target", context=owner).with_row_index("edge")
    candidates = classes.select("word", "sense", "cid", "class")
    return edges.join(contexts, on=["word", "context"]).join(candidates, on="word")


def _accuracy(edges: pl.DataFrame, system: str, chance: pl.Expr) -> Figure:
    """Edges to one pseudo-word are not independent, so each pseudo-word is one sample."""
    is_right = pl.col("class") == pl.col("topic")
    scored = edges.with_columns(right=(chance * is_right.cast(pl.Float64)).fill_null(0))
    each = scored.sort("word", "edge", "sense").group_by("word", maintain_order=True)
    shares = each.agg(pl.sum("right") / pl.n_unique("edge"))["right"]
    return mean(_TEST, _CHOICE, system, shares)
