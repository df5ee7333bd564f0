"""Algorithms 2 and 3 against a plain reading of the paper."""

from collections import Counter
from fractions import Fraction

import pytest

from harld.align import paper
from harld.align.alignment import align
from harld.core.settings import choose
from tests.support.made_up import inventory_of, lexicon_of, random_world


def plain_links(senses, synsets, relations, threshold):
    def own(synset):
        return {*synsets[synset][1], *synsets[synset][2]}

    def similarity(name, synset, links):
        items = [*senses[name][0], *senses[name][1]]
        ours = {item.split("#")[0] for item in items}
        ours = ours.union(*(own(links[item]) for item in items if item in links))
        related = [b for s, _, t in relations for a, b in ((s, t), (t, s)) if a == synset]
        return Fraction(len(ours & own(synset).union(*map(own, related))), len(ours))

    def candidates(name):
        lemma, tag, _ = name.split("#")
        parts = {"NN": "n", "VB": "v", "": "nv"}[tag]
        return [n for n, synset in enumerate(synsets) if lemma in synset[1] and synset[0] in parts]

    links = {}
    for name in senses:
        alone = sum(other[:-1] == name[:-1] for other in senses) == 1
        if alone and len(found := candidates(name)) == 1:
            links |= {name: found[0]} if similarity(name, found[0], {}) >= threshold else {}
    for _ in range(5):
        step = {}
        for name in senses.keys() - links.keys():
            ranks = {synset: similarity(name, synset, links) for synset in candidates(name)}
            tops = [synset for synset, rank in ranks.items() if rank == max(ranks.values())]
            if len(tops) == 1 and ranks[tops[0]] >= threshold:
                step[name] = tops[0]
        links |= step
    return links


def plain_types(senses, relations, links):
    types = {}
    for name in senses.keys() - links.keys():
        ranks = Counter()
        for member in filter(links.__contains__, senses[name][0]):
            level = {links[member]}
            for hop in (1, 2, 3):
                level = {t for s, kind, t in relations if s in level and "hypernym" in kind}
                ranks.update(dict.fromkeys(level, Fraction(1, hop)))
        if ranks:
            types[name] = sorted(ranks, key=lambda synset: (-ranks[synset], synset))[:3]
    return types


def by_name(names, matches):
    found = {}
    for sense, synset in matches.select("sense", "synset").iter_rows():
        found.setdefault(names[sense], []).append(synset)
    return found


@pytest.mark.parametrize("seed", range(20))
def test_the_preset_is_the_published_method(seed):
    senses, synsets, relations = random_world(seed)
    names, inventory = inventory_of(senses)
    links, types, *_ = align(inventory, lexicon_of(synsets, relations), choose(preset="paper"))
    expected = plain_links(senses, synsets, relations, 0)
    assert by_name(names, links.filter("asserted")) == {n: [s] for n, s in expected.items()}
    assert by_name(names, types) == plain_types(senses, relations, expected)


@pytest.mark.parametrize("seed", range(8))
def test_a_threshold_on_equation_3(seed):
    senses, synsets, relations = random_world(seed)
    names, inventory = inventory_of(senses)
    links = paper.link(inventory, lexicon_of(synsets, relations), 0.5)
    expected = plain_links(senses, synsets, relations, 0.5)
    assert by_name(names, links) == {name: [synset] for name, synset in expected.items()}


def test_a_worked_example():
    synsets = [
        ("n", ["mouse"], ["small", "tail"]),
        ("n", ["mouse"], ["cursor"]),
        ("n", ["rat"], ["long", "tail"]),
        ("n", ["rodent"], []),
        ("n", ["mammal"], []),
    ]
    relations = [(0, "hypernym", 3), (2, "hypernym", 3), (3, "hypernym", 4)]
    names, inventory = inventory_of(
        {
            # One sense and one synset: linked at once, on no shared word.
            "rat#NN#0": (["vole#NN"], []),
            # {rat} meets neither synset, but the link of rat brings "tail": 1/3 against 0.
            "mouse#NN#0": (["rat#NN#0"], []),
            # A tie, so no link.
            "mouse#NN#1": (["joystick#NN"], []),
            # Two votes of 1 for rodent, and two of 1/2 for mammal.
            "degu#NN#0": (["rat#NN#0", "mouse#NN#0"], []),
        }
    )
    links, types, *_ = align(inventory, lexicon_of(synsets, relations), choose(preset="paper"))
    assert by_name(names, links) == {"rat#NN#0": [2], "mouse#NN#0": [0]}
    assert by_name(names, types) == {"degu#NN#0": [3, 4]}
    assert types.select("confidence", "asserted").rows() == [(1, True), (0.5, False)]
