"""What the default method does differently from the paper's."""

import math
import random

import polars as pl
import pytest

from harld.core.settings import choose
from harld.core.tables import Thesaurus
from harld.induce.clues import add_clues
from harld.induce.labels import label_senses
from harld.induce.senses import induce_senses
from harld.induce.thesaurus import build_thesaurus, write_thesaurus
from harld.induce.weights import feature_vectors, salient_pairs
from tests.induce import plain

DEFAULT = choose()


def topics(count, words=12, features=20, seed=0):
    """Word `t3w0#NN` has most of the features `t3f0` to `t3f19`, and no others."""
    rng = random.Random(seed)
    return {
        (f"t{topic}w{word}#NN", f"t{topic}f{feature}"): rng.randint(2, 30)
        for topic in range(count)
        for word in range(words)
        for feature in range(features)
        if rng.random() < 0.7
    }


def seen_with(word, topic, features=20, count=9):
    return {(word, f"t{topic}f{feature}"): count for feature in range(features)}


def induced(counts, settings=DEFAULT, jobs=1, bare=False):
    table = plain.counts_table(counts)
    pairs = salient_pairs(table, settings)
    vectors = None if bare else feature_vectors(table, pairs)
    senses = induce_senses(build_thesaurus(table, settings, jobs), settings, jobs, vectors)
    return add_clues(senses, table, pairs, settings, jobs)


def topics_of(inventory, word, table="related"):
    """For each of the word's senses, the topics that its members or clues come from."""
    clusters = plain.clusters_of(inventory, table)
    return [{name[:2] for name in names} for (w, _), names in clusters.items() if w == word]


def test_similarity_matches_the_reference():
    counts = topics(3) | seen_with("x#NN", 0) | seen_with("x#NN", 1) | seen_with("run#VB", 0)
    counts |= seen_with("Rex#NP", 0) | {("x#NN", "Rome#NP#conj"): 4, ("Rex#NP", "Rome#NP#conj"): 3}
    weights = {
        pair: (lmi / counts[pair]) ** 0.75 * (0.7 if "#NP#" in pair[1] else 1)
        for pair, lmi in plain.salient(counts, 1000, 1000).items()
    }
    unseen = 10 * sum(weight**2 for weight in weights.values()) / len(weights)
    vectors = plain.by_word(weights)
    length = {w: math.hypot(*v.values(), math.sqrt(unseen)) for w, v in vectors.items()}
    expected = {
        other: sum(w * vector.get(f, 0) for f, w in vectors["x#NN"].items())
        / (length["x#NN"] * length[other])
        for other, vector in vectors.items()
        if other not in ("x#NN", "run#VB")
    }
    found = plain.lists_of(build_thesaurus(plain.counts_table(counts), DEFAULT))
    assert dict(found["x#NN"]) == pytest.approx(dict(plain.ranked(expected)), rel=1e-4)
    assert "Rex#NP" in dict(found["x#NN"])
    assert "run#VB" not in found


def test_a_spilled_or_partial_thesaurus_has_the_same_rows(tmp_path):
    counts = plain.counts_table(topics(100))
    whole = build_thesaurus(counts, DEFAULT).neighbours
    write_thesaurus(counts, DEFAULT, tmp_path, 2)
    assert Thesaurus.load(tmp_path).neighbours.equals(whole)
    some = build_thesaurus(counts, DEFAULT, only=pl.Series([3, 1100], dtype=pl.UInt32))
    assert some.neighbours.equals(whole.filter(pl.col("word").is_in([3, 1100])))


@pytest.mark.parametrize("bare", [False, True])
def test_each_meaning_is_a_sense_with_its_own_clues(bare):
    counts = topics(6) | seen_with("x#NN", 0) | seen_with("x#NN", 1, features=14)
    inventory = induced(counts, bare=bare)
    assert topics_of(inventory, "x#NN") == [{"t0"}, {"t1"}]
    assert topics_of(inventory, "x#NN", "clues") == [{"t0"}, {"t1"}]
    assert len(topics_of(inventory, "t2w0#NN")) == 1
    for (word, _), clues in plain.clusters_of(inventory, "clues").items():
        assert all((word, clue) in counts for clue in clues)
    assert inventory.senses.group_by("word").agg(pl.sum("share"))["share"].round(9).eq(1).all()


def test_thin_evidence_makes_no_sense():
    counts = topics(6) | seen_with("x#NN", 0) | seen_with("x#NN", 1, 1) | seen_with("y#NN", 2, 2)
    assert topics_of(induced(counts), "y#NN") == []
    assert topics_of(induced(counts), "x#NN") == [{"t0"}]
    assert len(topics_of(induced(counts, choose(preset="paper")), "x#NN")) == 2


@pytest.mark.parametrize(("between", "senses"), [(0.6, 1), (0.01, 2)])
def test_near_clusters_are_merged(between, senses):
    names = [f"{group}{number}" for group in "ab" for number in range(6)]
    lists = {
        name: plain.ranked({o: 1 if o[0] == name[0] else between for o in names if o != name})
        for name in names
    }
    table = plain.thesaurus_table(lists | {"x": [(name, 1) for name in names]})
    assert len(topics_of(induce_senses(table, choose(preset="paper", ego_edges=5)), "x")) == 2
    found = plain.clusters_of(induce_senses(table, choose(ego_edges=5)))
    sizes = [len(members) for (word, _), members in found.items() if word == "x"]
    assert sizes == [12 // senses] * senses


def test_members_are_peers_and_tagging_errors_have_no_senses():
    peers = ["ape#NN", "bee#NN", "cow#NN", "Dumbo#NP", "eel#NN", "fox"]
    names = [*peers, "cat#NN", "Cat#NP", "Ape#NP", "purr#VB", "bee#NP", "eel#JJ"]
    lists = {name: [(o, 20 - i) for i, o in enumerate(names) if o != name] for name in names}
    frequencies = dict.fromkeys(names, 1000) | {"bee#NP": 300, "eel#JJ": 20}
    found = plain.clusters_of(induce_senses(plain.thesaurus_table(lists, frequencies), DEFAULT))
    assert list(found["cat#NN", 0]) == peers
    assert not {"bee#NP", "eel#JJ"} & {word for word, _ in found}


def top_hypernyms(cluster, isas, settings=DEFAULT):
    others = {(f"other{n}", 0): {"oak": 1} for n in range(300)}
    inventory = plain.inventory_table({("elm", 0): cluster} | others)
    labelled = label_senses(inventory, plain.isas_table(isas), settings)
    return list(plain.clusters_of(labelled, "hypernyms")["elm", 0])


def test_hypernyms_prefer_the_specific_and_the_word_s_own():
    cluster = {"oak": 1, "ash": 0.9, "yew": 0.8}
    isas = {(word, "type"): 9 for word in [*cluster, *(f"other{n}" for n in range(300))]}
    isas |= {(word, kind): 3 for word in cluster for kind in ("timber", "tree")}
    assert top_hypernyms(cluster, isas, choose(preset="paper"))[0] == "type"
    assert top_hypernyms(cluster, isas) == ["timber", "tree", "type"]
    own = {("elm", "tree"): 1, ("elm", "language"): 50}
    assert top_hypernyms(cluster, isas | own) == ["tree", "timber", "type"]
    assert top_hypernyms(cluster | {"tree": 0.5}, isas)[0] == "tree"


def test_one_sighting_among_many_members_is_no_label():
    isas = {("m0", "slip"): 1, ("m1", "tree"): 2}
    assert top_hypernyms({f"m{n}": 1 for n in range(20)}, isas) == ["tree"]
    assert top_hypernyms({f"m{n}": 1 for n in range(3)}, isas) == ["tree", "slip"]


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_no_words_or_no_neighbours_give_no_senses(preset):
    lonely = induced({("a", "p"): 2, ("b", "q"): 2}, choose(preset=preset))
    assert lonely.senses.is_empty()
    assert induce_senses(Thesaurus(), choose(preset=preset)).senses.is_empty()
    assert lonely.clues.is_empty()
