"""Inventories and lexicons written out by hand or drawn at random."""

import random

import polars as pl

from harld.core.tables import Inventory
from harld.lexicon.model import Lexicon


def inventory_of(senses):
    """From {"mouse#NN#0": (members, hypernyms)}. An item is `rat#NN`, or `rat#NN#0` if resolved."""
    names = sorted(senses, key=lambda name: name.split("#"))
    items = [*names, *(item for lists in senses.values() for some in lists for item in some)]
    words = sorted({tuple(item.split("#")[:2]) for item in items})

    def word(item):
        return words.index(tuple(item.split("#")[:2]))

    def edges(which):
        rows = [
            (sense, word(item), names.index(item) if item in names else None, 1 / rank)
            for sense, name in enumerate(names)
            for rank, item in enumerate(senses[name][which], 1)
        ]
        return _frame(rows, "sense word target weight")

    rows = [(n, word(name), int(name.split("#")[2]), True, 1, "") for n, name in enumerate(names)]
    return names, Inventory(
        words=_frame([(n, *w, None) for n, w in enumerate(words)], "word lemma pos frequency"),
        senses=_frame(rows, "sense word cid induced share title"),
        related=edges(0),
        hypernyms=edges(1),
    )


def lexicon_of(synsets, relations=(), language="en"):
    """From a list of (part, lemmas, gloss words), and (source, kind, target) rows."""
    rows = [(n, f"s{n}", synset[0], None, None, None) for n, synset in enumerate(synsets)]
    senses = [(n, lemma, 1, 0, None) for n, synset in enumerate(synsets) for lemma in synset[1]]
    glosses = [(n, False, word) for n, synset in enumerate(synsets) for word in synset[2]]
    about = ("toy", "Toy", language, "http://example.org/", "", False)
    return Lexicon(
        about=_frame([about], "lexicon title language iri_prefix notice restricted"),
        synsets=_frame(rows, "synset id part topic ili definition"),
        senses=_frame(senses, "synset lemma rank count key"),
        relations=_frame(list(relations), "source kind target"),
        gloss_words=_frame(glosses, "synset example word"),
    )


def random_world(seed):
    """Senses, synsets and relations over a few words. The taxonomy may have cycles."""
    draw = random.Random(seed)
    lemmas = [f"w{n}" for n in range(24)]
    words = [f"{lemma}#{draw.choice(['NN', 'NN', 'VB', ''])}" for lemma in lemmas]
    names = [f"{word}#{cid}" for word in words for cid in range(draw.choice([0, 1, 1, 2]))]
    senses = {
        name: (draw.sample(names + words, draw.randint(0, 7)), draw.sample(names + words, 1))
        for name in names
    }
    synsets = [
        (draw.choice("nnv"), draw.sample(lemmas[:18], draw.randint(1, 2)), draw.sample(lemmas, 2))
        for _ in range(25)
    ]
    kinds = ["hypernym", "hypernym", "instance_hypernym", "holo_part"]
    ends = [draw.sample(range(25), 2) for _ in range(draw.choice([0, 20, 30]))]
    return senses, synsets, [(source, draw.choice(kinds), target) for source, target in ends]


def _frame(rows, columns):
    return pl.DataFrame(rows, columns.split(), orient="row", infer_schema_length=None)
