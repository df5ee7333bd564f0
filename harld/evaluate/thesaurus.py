"""How near in WordNet a word's ten nearest neighbours are: the paper's Table 2."""

import numpy as np
import polars as pl

from harld.core.matrices import to_table
from harld.core.settings import choose
from harld.core.tables import Counts, Thesaurus, best
from harld.evaluate.figures import Figure, mean
from harld.evaluate.known_words import first_synsets, one_meaning_words, require_english
from harld.evaluate.merged_words import FREQUENCIES
from harld.evaluate.subject import Subject, UntestableError
from harld.induce.thesaurus import build_thesaurus
from harld.lexicon.model import embedded_wordnet
from harld.lexicon.taxonomy import ancestor_steps

TOP = 10
_CANDIDATES = 2 * TOP  # enough to fill the ten when the word's other spellings are left out


def measure(subject: Subject) -> list[Figure]:
    require_english(subject)
    folder = subject.build.thesaurus
    words = Thesaurus.load(folder, "words").words
    tested = one_meaning_words(words)["word"]
    stored = (
        Thesaurus.scan(folder, "neighbours")
        .filter(pl.col("word").is_in(tested.implode()))
        .collect()
    )
    if stored.is_empty():
        raise UntestableError("No noun with one meaning in WordNet has neighbours.")
    systems = {"harld": best(stored, _CANDIDATES, "word")}
    if subject.build.find(subject.build.record.counts):
        counts = Counts.load(subject.build.counts)
        settings = choose(preset="paper", neighbours=_CANDIDATES)
        systems["paper"] = build_thesaurus(counts, settings, subject.jobs, tested).neighbours
    asked = stored["word"].unique().sort().to_numpy().repeat(_CANDIDATES)
    drawn = np.random.default_rng(subject.seed).choice(first_synsets(words)["word"], len(asked))
    systems["random"] = pl.DataFrame({"word": asked, "neighbour": drawn})
    return [
        mean("thesaurus", name, system, samples)
        for system, neighbours in systems.items()
        for name, samples in similarities(words, neighbours).items()
    ]


def similarities(words: pl.DataFrame, neighbours: pl.DataFrame) -> dict[str, pl.Series]:
    """For each way of counting, each word's mean path similarity to its top ten."""
    known = first_synsets(words).select("word", "synset", "key")
    pairs = neighbours.select("word", "neighbour").join(known, on="word", maintain_order="left")
    pairs = pairs.join(
        known, left_on="neighbour", right_on="word", how="left", maintain_order="left"
    )
    pairs = pairs.join(
        _path_similarities(pairs), on=["synset", "synset_right"], how="left", maintain_order="left"
    )
    is_rare = (pl.lit(words["frequency"]).gather("word") < FREQUENCIES[0]).fill_null(False)
    common, path = pairs.filter(~is_rare), pl.col("path")

    def means(rows: pl.DataFrame, value: pl.Expr) -> pl.Series:
        each = best(rows, TOP, "word").group_by("word", maintain_order=True).agg(value)
        return each["path"].drop_nulls()

    return {
        "top-10 path similarity": means(common, path.mean()),
        "...without the word's other spellings": means(
            common.filter(pl.col("key").ne_missing(pl.col("key_right"))), path.mean()
        ),
        "...with neighbours outside WordNet as 0": means(common, path.sum() / TOP),
        "...of rare words": means(pairs.filter(is_rare), path.mean()),
    }


def _path_similarities(pairs: pl.DataFrame) -> pl.DataFrame:
    """One over the number of synsets on the shortest path through a common ancestor."""
    up = to_table(ancestor_steps(embedded_wordnet()), "synset", "ancestor", "steps")
    routes = (
        pairs.select("synset", "synset_right")
        .unique()
        .join(up, on="synset")
        .join(up, left_on=["synset_right", "ancestor"], right_on=["synset", "ancestor"])
    )
    length = (pl.col("steps") + pl.col("steps_right")).min().cast(pl.Float64) - 1
    return routes.group_by("synset", "synset_right").agg(path=1 / length)
