"""The default linker."""

import dataclasses
import subprocess
import sys

import polars as pl
import pytest

from harld.align import alignment
from harld.align.alignment import align
from harld.core.resources import SAMPLE
from harld.core.settings.links import LinkSettings
from harld.core.tables import Inventory
from harld.lexicon.model import Lexicon, embedded_wordnet
from tests.support.made_up import inventory_of, lexicon_of, random_world


def lists(tag, members, hypernyms=""):
    hypernym_tag = "NN" if tag else ""
    return [f"{m}#{tag}" for m in members.split()], [
        f"{h}#{hypernym_tag}" for h in hypernyms.split()
    ]


SENSES = {
    "crane#NN#0": lists("NN", "heron stork egret ibis pelican flamingo swan goose", "bird"),
    "crane#NN#1": lists("NN", "hoist winch derrick forklift elevator pulley", "machine device"),
    "crane#NN#2": lists("NN", "blorf zindle quax vemp trindle"),
    "crane##0": lists("", "herons storks egrets ibis pelicans flamingos swans", "birds"),
    "Peach#NP#0": lists("NP", "Microsoft IBM Intel Sony Nokia Dell", "company firm corporation"),
    "Jordan#NP#0": lists("NP", "Syria Lebanon Iraq Israel Kuwait Yemen Oman", "country"),
    "boil#VB#0": lists("VB", "simmer fry bake roast stew steam poach braise"),
    "bright#JJ#0": lists("JJ", "smart clever intelligent brainy stupid quick"),
    "zorbet#NN#0": lists("NN", "violin cello viola lute guitar harp banjo mandolin", "instrument"),
    "Zorb River#NP#0": lists("NP", "Danube Rhine Elbe Volga Oder Vistula", "river"),
}


@pytest.fixture(scope="module")
def aligned():
    """Each sense's links and types, with the lemmas of the synset and of its parents."""
    names, inventory = inventory_of(SENSES)
    wordnet = embedded_wordnet()
    found = {name: {"link": [], "type": []} for name in names}
    for kind, matches in zip(
        ("link", "type"), align(inventory, wordnet, LinkSettings())[:2], strict=True
    ):
        for match in matches.iter_rows(named=True):
            near = [match["synset"], *wordnet.parents.filter(source=match["synset"])["target"]]
            lemmas = wordnet.senses.filter(pl.col("synset").is_in(near))["lemma"]
            found[names[match["sense"]]][kind].append(match | {"lemmas": set(lemmas)})
    return found


@pytest.mark.parametrize(
    ("name", "kind", "lemma"),
    [
        ("crane#NN#0", "link", "wading bird"),
        ("crane#NN#1", "link", "lifting device"),
        ("crane##0", "link", "wading bird"),
        ("Jordan#NP#0", "link", "Asian country"),
        ("boil#VB#0", "link", "boil"),
        ("bright#JJ#0", "link", "smart"),
        ("zorbet#NN#0", "type", "musical instrument"),
        ("Zorb River#NP#0", "type", "body of water"),
    ],
)
def test_clear_senses_get_the_right_synset(aligned, name, kind, lemma):
    (top,) = [match for match in aligned[name][kind] if match["asserted"]]
    assert lemma in top["lemmas"]


def test_no_link_without_evidence(aligned):
    assert aligned["crane#NN#2"] == {"link": [], "type": []}


def test_a_name_is_not_the_common_noun_and_has_a_neutral_type(aligned):
    assert aligned["Peach#NP#0"]["link"] == []
    assert aligned["Peach#NP#0"]["type"][0]["lemmas"] & {"company", "organization"}


def test_evidence_is_the_senses_own_words(aligned):
    assert "heron" in aligned["crane#NN#0"]["link"][0]["evidence"]
    for name, matches in aligned.items():
        own = {item.split("#")[0] for some in SENSES[name] for item in some}
        for match in matches["link"] + matches["type"]:
            assert match["evidence"] and set(match["evidence"]) <= own


@pytest.mark.parametrize("seed", range(12))
def test_any_lexicon_gives_well_formed_results(seed):
    senses, synsets, relations = random_world(seed)
    synsets = [(part, lemmas, gloss if seed % 2 else []) for part, lemmas, gloss in synsets]
    lexicon = lexicon_of(synsets, relations, "de" if seed % 3 else "en")
    found = align(inventory_of(senses)[1], lexicon, LinkSettings(link_threshold=0.3))
    links, types, gaps, _ = found
    assert len(links) + len(types) or not relations
    assert links["sense"].is_unique().all()
    assert not set(links.filter("asserted")["sense"]) & {*types["sense"], *gaps["sense"]}
    assert types.filter("asserted")["sense"].is_unique().all()
    for matches in found:
        assert matches["confidence"].is_between(0, 1).all()
        assert matches["sense"].is_sorted()


def test_nothing_to_link():
    unknown, toy = inventory_of({"qq#NN#0": ([], [])})[1], lexicon_of([("n", ["a"], [])])
    for inventory, lexicon in ((unknown, toy), (Inventory(), toy), (unknown, Lexicon(toy.about))):
        assert [len(found) for found in align(inventory, lexicon, LinkSettings())][:2] == [0, 0]


def test_weights_scale_blocks_and_cores_change_nothing(monkeypatch):
    sample, settings = Inventory.load(SAMPLE), LinkSettings()
    senses = sample.senses["sense"].gather_every(9)
    first = alignment.align(sample, embedded_wordnet(), settings, senses, jobs=1)
    scaled = sample.related.with_columns(pl.col("weight") * 1000)
    monkeypatch.setattr(alignment, "_BLOCK_SENSES", 170)
    second = alignment.align(
        dataclasses.replace(sample, related=scaled), embedded_wordnet(), settings, senses, jobs=3
    )
    assert len(first[0]) > 100
    assert all(one.equals(other) for one, other in zip(first, second, strict=True))


def test_linking_needs_no_compiler():
    code = "import sys, harld.align.alignment; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
