"""`--preset paper` against the plain reference, and against examples worked out on paper."""

import random

import numpy as np
import polars as pl
import pytest
from scipy.sparse import random_array

from harld.core.matrices import binary, to_table
from harld.core.settings import choose
from harld.induce.clues import add_clues
from harld.induce.disambiguate import disambiguate
from harld.induce.labels import label_senses
from harld.induce.senses import induce_senses
from harld.induce.thesaurus import build_thesaurus
from harld.induce.titles import title_senses
from harld.induce.top_products import top_products
from harld.induce.weights import lmi, salient_pairs
from tests.induce import plain

seeds = pytest.mark.parametrize("seed", range(4))
PETS = {("cat", "purr"): 3, ("cat", "eat"): 1, ("dog", "eat"): 2, ("dog", "bark"): 2}


def paper(**settings):
    return choose(preset="paper", **settings)


def random_counts(seed):
    """Four topics of words, each with its own features and a few of the others'."""
    rng = random.Random(seed)
    return {
        (f"w{word:02}", f"f{feature:02}"): rng.randint(1, 999)
        for word in range(60)
        for feature in range(80)
        if rng.random() < (0.6 if feature % 4 in (word % 4, word % 7) else 0.05)
    }


def random_senses(seed):
    rng = random.Random(seed)
    names = [f"w{number:02}" for number in range(60)]
    return {
        (word, cid): {name: rng.random() for name in rng.sample(names, 6) if name != word}
        for word in names[:50]
        for cid in range(rng.randint(1, 3))
    }


def salient_weights(counts, settings):
    table = plain.counts_table(counts)
    cells = to_table(lmi(table, salient_pairs(table, settings)), "word", "feature", "lmi")
    words, features = plain.names_of(table.words), table.features["name"]
    return {(words[w], features[f]): weight for w, f, weight in cells.iter_rows()}


def cids_of_targets(inventory, table):
    cids = inventory.senses["cid"]
    return {
        key: {name: None if target is None else cids[target] for name, target in cluster.items()}
        for key, cluster in plain.clusters_of(inventory, table, "target").items()
    }


def test_the_preset_has_the_published_values():
    s = paper()
    assert (s.features_per_word, s.words_per_feature, s.neighbours) == (1000, 1000, 200)
    assert (s.ego_size, s.ego_edges, s.min_cluster_size) == (200, 200, 5)


def test_lmi_worked_example():
    # (cat, purr) is 3 · log2(8 · 3 / (4 · 3)); (cat, eat) is negative.
    expected = {("cat", "purr"): 3, ("dog", "bark"): 2, ("dog", "eat"): 2 * np.log2(4 / 3)}
    assert salient_weights(PETS, paper()) == pytest.approx(expected)
    pruned = salient_weights(PETS, paper(features_per_word=1))
    assert pruned == pytest.approx({("cat", "purr"): 3, ("dog", "bark"): 2})


@seeds
def test_pruning_matches_the_reference(seed):
    counts = random_counts(seed)
    found = salient_weights(counts, paper(features_per_word=9, words_per_feature=7))
    assert found == pytest.approx(plain.salient(counts, 9, 7), rel=1e-5)


def test_thesaurus_worked_example():
    has = {"cat": "pqr", "dog": "pqs", "fox": "pt", "car": "uvwxyz"}
    counts = plain.counts_table({(word, f): 2 for word, features in has.items() for f in features})
    assert plain.lists_of(build_thesaurus(counts, paper())) == {
        "cat": [("dog", 2), ("fox", 1)],
        "dog": [("cat", 2), ("fox", 1)],
        "fox": [("cat", 1), ("dog", 1)],
    }


@seeds
def test_thesaurus_matches_the_reference(seed):
    counts, settings = random_counts(seed), paper(features_per_word=12, neighbours=5)
    found = plain.lists_of(build_thesaurus(plain.counts_table(counts), settings))
    assert found == plain.thesaurus(plain.salient(counts, 12, 1000), 5)


@pytest.mark.parametrize("k", [1, 2, 7, 400])
@pytest.mark.parametrize("is_count", [False, True])
def test_top_products_match_the_whole_product(k, is_count):
    left = random_array((1100, 40), density=0.1, rng=k, format="csr")
    right = random_array((40, 300), density=0.3, rng=k, format="csr")
    left, right = (binary(m) if is_count else (m * 9).ceil() for m in (left, right))
    expected = [
        (row, column, values[column])
        for row, values in enumerate((left @ right).toarray())
        for column in np.argsort(-values, kind="stable")[:k]
        if values[column]
    ]
    assert pl.concat(top_products(left, right, k, 1, "")).rows() == expected


def test_chinese_whispers_worked_example():
    animals, devices = ["cat", "dog", "rat"], ["key", "pad", "pen"]
    lists = {w: [(o, 5) for o in group if o != w] for group in (animals, devices) for w in group}
    lists["rat"].append(("pad", 1))
    lists["mouse"] = [("pad", 9), ("rat", 8), ("cat", 7), ("dog", 6), ("key", 2), ("pen", 1)]
    senses = induce_senses(plain.thesaurus_table(lists), paper(min_cluster_size=3))
    clusters = plain.clusters_of(senses)
    assert list(clusters["mouse", 0].items()) == [("rat", 8), ("cat", 7), ("dog", 6)]
    assert list(clusters["mouse", 1].items()) == [("pad", 9), ("key", 2), ("pen", 1)]
    assert senses.senses.filter(word=3)["share"].to_list() == pytest.approx([21 / 33, 12 / 33])


@seeds
@pytest.mark.parametrize(("size", "edges"), [(200, 200), (25, 4)])
def test_chinese_whispers_matches_the_reference(seed, size, edges):
    lists = plain.thesaurus(plain.salient(random_counts(seed), 8, 1000), 200)
    table = plain.thesaurus_table(lists)
    settings = paper(ego_size=size, ego_edges=edges, min_cluster_size=2, seed=seed)
    expected = {
        (word, cluster)
        for number, word in enumerate(plain.names_of(table.words))
        for graph in [plain.ego_network(lists, word, size, edges)]
        for cluster in plain.chinese_whispers(graph, seed << 32 | number)
        if len(cluster) >= 2
    }
    found = plain.clusters_of(induce_senses(table, settings))
    assert {(word, frozenset(members)) for (word, _), members in found.items()} == expected
    assert len(expected) > len(lists)


def test_hypernyms_worked_example():
    inventory = plain.inventory_table({("mouse", 0): {"rat": 2, "cat": 1}})
    isas = {("rat", "animal"): 2, ("cat", "animal"): 1, ("cat", "pet"): 8, ("rat", "mouse"): 50}
    labelled = title_senses(label_senses(inventory, plain.isas_table(isas), paper()))
    # animal: (2·2 + 1·1) · 2 = 10, and pet: 1·8 · 1 = 8. No word is a kind of itself.
    assert plain.clusters_of(labelled, "hypernyms") == {("mouse", 0): {"animal": 1, "pet": 0.8}}
    assert labelled.senses["title"].to_list() == ["mouse (animal)"]


@seeds
def test_hypernyms_match_the_reference(seed):
    rng, senses = random.Random(seed), random_senses(seed)
    isas = {
        (f"w{rng.randrange(60):02}", f"h{rng.randrange(15)}"): rng.randint(1, 9) for _ in range(150)
    }
    labelled = label_senses(plain.inventory_table(senses), plain.isas_table(isas), paper())
    for key, found in plain.clusters_of(labelled, "hypernyms").items():
        scores = plain.hypernyms(senses[key], isas)
        expected = {name: score / max(scores.values()) for name, score in scores.items()}
        assert found == pytest.approx(expected, rel=6e-3)
        assert list(found.values()) == sorted(found.values(), reverse=True)


def test_titles_tell_a_word_s_senses_apart():
    near = {"pine": 3, "oak": 2, "elm": 1}
    senses = {("ash", 0): near, ("ash", 1): {"rowan": 1}, ("ash", 2): near, ("yew", 0): {}}
    isas = {("ash", 0): {"tree": 2, "plant": 1}, ("ash", 1): {"tree": 1}}
    titles = title_senses(plain.inventory_table(senses, isas)).senses["title"].to_list()
    assert titles == ["ash (tree: pine, oak)", "ash (tree: rowan)", "ash (pine, oak)", "yew"]


def test_algorithm_1_worked_example():
    senses = {
        ("keyboard", 0): {"piano": 1, "organ": 1},
        ("keyboard", 1): {"mouse": 1, "screen": 1},
        ("mouse", 0): {"rat": 1, "cat": 1},
        ("mouse", 1): {"keyboard": 1, "screen": 1},
        ("screen", 0): {"curtain": 1},
    }
    found = cids_of_targets(disambiguate(plain.inventory_table(senses)), "related")
    assert found["keyboard", 1] == {"mouse": 1, "screen": None}
    assert found["mouse", 1] == {"keyboard": 1, "screen": None}


@seeds
def test_algorithm_1_matches_the_reference(seed):
    senses, others = random_senses(seed), random_senses(seed + 100)
    lists = {"related": senses, "hypernyms": {key: others[key[0], 0] for key in senses}}
    inventory = disambiguate(plain.inventory_table(senses, lists["hypernyms"]))
    for table, clusters in lists.items():
        expected = {key: plain.disambiguate(c, key[0], senses) for key, c in clusters.items()}
        assert cids_of_targets(inventory, table) == expected


def with_clues(senses, counts):
    table = plain.counts_table(counts)
    inventory = add_clues(
        plain.inventory_table(senses), table, salient_pairs(table, paper()), paper()
    )
    return plain.clusters_of(inventory, "clues")


def test_clues_worked_example():
    found = with_clues({("cat", 0): {"cat": 3, "dog": 1}}, PETS)["cat", 0]
    assert list(found.items()) == [("purr", 2.25), ("bark", 0.5), ("eat", 0.2075)]


@seeds
def test_clues_match_the_reference(seed):
    counts = random_counts(seed)
    senses = random_senses(seed) | {(f"w{n}", 0): {"w00": 1} for n in range(50, 60)}
    weights = plain.salient(counts, 1000, 1000)
    for key, found in with_clues(senses, counts).items():
        assert found == pytest.approx(plain.clues(senses[key], weights), rel=1e-3)
