"""The evaluations, the quality that they guard, and sameness on any number of cores."""

import dataclasses
import os
import random

import polars as pl
import pytest

import harld
from harld.core.settings import choose
from harld.evaluate import pseudo_words, thesaurus
from harld.evaluate.known_words import one_meaning_words
from harld.evaluate.merged_words import choose_pairs, merge_words
from harld.evaluate.run import evaluate_workspace
from harld.formats.counts import read_counts
from harld.induce.thesaurus import build_thesaurus
from harld.lexicon.model import embedded_wordnet
from harld.workspace.builds import NotBuiltError, current_build
from tests.induce import plain

TOPICS = ["animal", "artifact", "food", "person", "plant", "substance", "body", "state"]


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    """Counts and hypernyms in which WordNet's nouns draw most features from their topic's."""
    rng, folder = random.Random(0), tmp_path_factory.mktemp("made-up")
    lemmas = embedded_wordnet().senses["lemma"].unique().sort()
    words = pl.DataFrame({"lemma": lemmas, "pos": "NN"}).with_row_index("word")
    known = one_meaning_words(words.filter(pl.col("lemma").str.contains("^[a-z]+$")))
    counts, isas = [], []
    for topic in TOPICS:
        for lemma in known.filter(pl.col("topic").str.ends_with(topic))["lemma"][:300]:
            features = [f"{topic}{n}" for n in rng.sample(range(150), 25)]
            features += [f"any{n}" for n in rng.sample(range(3000), 15)]
            counts += [f"{lemma}#NN\t{feature}\t{rng.randint(2, 12)}\n" for feature in features]
            isas.append(f"{lemma}#NN\t{rng.choice([topic, 'thing'])}#NN\t{rng.randint(1, 5)}\n")
    (folder / "counts.tsv").write_text("".join(counts))
    (folder / "isas.tsv").write_text("".join(isas))
    return folder


def values(figures):
    return {(figure.measure, figure.system): figure.value for figure in figures}


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_tables_are_the_same_on_any_number_of_cores(made_up, run_harld, tmp_path, preset):
    def tables(cores):
        out = tmp_path / str(cores)
        done = run_harld(
            *("build", made_up / "counts.tsv", "--hypernyms", made_up / "isas.tsv"),
            *("--from", "counts", "--until", "senses", "--preset", preset),
            *("--out", out, "--jobs", cores),
            env=os.environ | {"POLARS_MAX_THREADS": str(cores)},
        )
        assert done.returncode == 0, done.stderr
        folders = current_build(out).thesaurus, current_build(out).inventory
        return [pl.read_parquet(p) for folder in folders for p in sorted(folder.glob("*.parquet"))]

    assert all(one.equals(many) for one, many in zip(tables(1), tables(5), strict=True))


def test_evaluation_finds_planted_meanings(made_up, tmp_path):
    harld.build(made_up / "counts.tsv", tmp_path, from_="counts", until="senses")
    found = values(evaluate_workspace(tmp_path, ["structure", "thesaurus", "pseudo-words"]))
    assert found["words", "harld"] == len(read_counts([made_up / "counts.tsv"]).words)
    assert (
        found["top-10 path similarity", "harld"] > 1.3 * found["top-10 path similarity", "random"]
    )
    assert found["both meanings found", "harld"] > 0.9
    assert found["both meanings found", "first sense"] == 0
    assert found["senses per one-meaning word", "harld"] < 1.05
    assert found["Algorithm 1 chooses the right one", "harld"] > 0.95
    assert found["Algorithm 1 chooses the right one", "random"] == pytest.approx(0.5, abs=0.03)


def test_an_imported_inventory_has_structure_only(small_site):
    assert values(evaluate_workspace(small_site, "structure"))["senses per word", "harld"] > 1
    for test in ("thesaurus", "pseudo-words"):
        with pytest.raises(NotBuiltError):
            evaluate_workspace(small_site, test)


def test_path_similarity_worked_example():
    # NLTK gives dog and cat 0.2, and dog and puppy 0.5.
    lists = {"dog#NN": [("Dog#NP", 4), ("cat#NN", 3), ("puppy#NN", 2), ("qqq#NN", 1)]}
    table = plain.thesaurus_table(lists)
    found = [
        list(means) for means in thesaurus.similarities(table.words, table.neighbours).values()
    ]
    assert found == [[pytest.approx(1.7 / 3)], [pytest.approx(0.35)], [pytest.approx(0.17)], []]


def test_merging_adds_two_words_up():
    counts = plain.counts_table({("a", "p"): 1, ("a", "q"): 2, ("b", "p"): 4, ("c", "q"): 8})
    merged = merge_words(counts, pl.DataFrame({"word": [2], "other": [0]}).cast(pl.UInt32))
    assert merged.pairs.rows() == [(1, 0, 4), (2, 0, 1), (2, 1, 10)]
    assert merged.words["lemma", "frequency"].rows() == [("a", 0), ("b", 4), ("c+a", 11)]


def test_quality_on_the_wikipedia_counts(shared_data):
    counts = read_counts([shared_data / "counts" / "word-feature.tsv.xz"])
    tested = one_meaning_words(counts.words)["word"]
    assert set(tested).isdisjoint(one_meaning_words(counts.words, tuning=True)["word"])
    # Only nouns are neighbours of nouns, so the rest can be spared.
    is_noun = counts.words["pos"].is_in(["NN", "NP"]).gather(counts.pairs["word"])
    counts = dataclasses.replace(counts, pairs=counts.pairs.filter(is_noun))

    neighbours = build_thesaurus(counts, choose(), only=tested).neighbours
    assert thesaurus.similarities(counts.words, neighbours)["top-10 path similarity"].mean() > 0.185
    found = values(pseudo_words.score(counts, *choose_pairs(counts.words), choose()))
    assert found["both meanings found", "harld"] > 0.57
    assert found["senses per one-meaning word", "harld"] < 1.33
    assert found["Algorithm 1 chooses the right one", "harld"] > 0.93
