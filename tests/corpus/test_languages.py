"""Corpora in other languages and scripts, from text to published triples."""

import random

import pytest

import harld
from tests.support.samples import conllu, saved

LEXICON = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="mini" label="Mini" language="de" email="a@example.org" license="CC0" version="1"
 url="https://example.org/mini/">{}</Lexicon></LexicalResource>"""
ANIMALS = ["Ratte", "Katze", "Hund", "Hamster", "Igel", "Hase", "Maus"]
DEVICES = ["Tastatur", "Drucker", "Bildschirm", "Scanner", "Modem", "Rechner", "Maus"]


def german_wordnet():
    entries, synsets = {}, []
    for kind, words in (("Tier", ANIMALS), ("Gerät", DEVICES)):
        for word in [kind, *words]:
            name = f"mini-{kind[0]}{word[:3]}-n"
            entries.setdefault(word, []).append(f'<Sense id="{name}-s" synset="{name}"/>')
            parent = f'<SynsetRelation relType="hypernym" target="mini-{kind[0]}{kind[:3]}-n"/>'
            synsets.append(
                f'<Synset id="{name}" ili="" partOfSpeech="n">{parent * (word != kind)}</Synset>'
            )
    lemmas = (
        f'<LexicalEntry id="mini-w{n}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        f"{''.join(senses)}</LexicalEntry>"
        for n, (word, senses) in enumerate(entries.items())
    )
    return LEXICON.format("\n".join([*lemmas, *synsets]))


def values(site, pattern):
    return [row[0] for row in harld.query(site, f"SELECT DISTINCT ?x {{ {pattern} }}")]


def test_german_trees_link_to_a_german_wordnet_only(tmp_path):
    sentences = []
    for kind, words in (("Tier", ANIMALS), ("Gerät", DEVICES)):
        for word in words:
            sentences += [f"{word}//NOUN/2/nsubj {kind}{n}//VERB/0/root" for n in range(12)] * 2
            sentences += [f"{kind}//NOUN/0/root wie//ADP/3/case {word}//NOUN/1/nmod"]
    corpus, site = saved(tmp_path, conllu(*sentences), "a.CONLLU"), tmp_path / "site"
    harld.build(corpus, site, language="de", jobs=1)
    assert {label.language for label in values(site, "?form ontolex:writtenRep ?x")} == {"de"}
    assert values(site, "?sense skos:closeMatch|skos:broadMatch ?x") == []

    lexicon = saved(tmp_path, german_wordnet(), "mini.xml")
    harld.build(corpus, site, language="de", lexicon=[str(lexicon)], jobs=1)
    links = harld.export(site, "links")
    assert set(links["lexicon"]) == {"mini"}
    assert sorted(links.filter(word="Maus#NN")["synset"]) == ["mini-GMau-n", "mini-TMau-n"]


@pytest.mark.parametrize(
    ("tag", "space", "topics"),
    [
        ("zh", "", ["猫狗鼠马牛羊猪", "红黄蓝绿黑白紫"]),
        ("he", " ", ["חתול כלב עכבר סוס פרה כבש חזיר", "אדום צהוב כחול ירוק שחור לבן סגול"]),
    ],
)
def test_unspaced_and_right_to_left_words_are_published(tmp_path, tag, space, topics):
    pick, lines = random.Random(0).choice, []
    topics = [topic.split() if space else list(topic) for topic in topics]
    for words, marks in zip(topics, ["!?;:", "()[]"], strict=True):
        lines += [space.join([pick(marks), pick(words), pick(marks)]) for _ in range(300)]
    corpus, site = saved(tmp_path, "\n".join(lines)), tmp_path / "site"
    harld.build(corpus, site, language=tag, features="trigram", jobs=1)
    found = {(x.value, x.language) for x in values(site, "?form ontolex:writtenRep ?x")}
    assert found == {(word, tag) for words in topics for word in words}


def test_glosses_alone_are_enough_to_assert_links(tmp_path):
    glosses = {"animal": "Tier wie Ratte oder Hamster", "device": "Gerät an Tastatur und Rechner"}
    senses = "".join(f'<Sense id="{name}-s" synset="{name}"/>' for name in glosses)
    entry = (
        f'<LexicalEntry id="w"><Lemma writtenForm="Maus" partOfSpeech="n"/>{senses}</LexicalEntry>'
    )
    synsets = "".join(
        f'<Synset id="{name}" ili="" partOfSpeech="n"><Definition>{text}</Definition></Synset>'
        for name, text in glosses.items()
    )
    lexicon = saved(tmp_path, LEXICON.format(entry + synsets), "flat.xml")
    rows = f"Maus\t0\t{', '.join(ANIMALS[:-1])}\tTier\nMaus\t1\t{', '.join(DEVICES[:-1])}\tGerät\n"
    options = {"from_": "senses", "language": "de", "lexicon": [str(lexicon)], "until": "links"}
    harld.build(saved(tmp_path, rows, "senses.tsv"), tmp_path / "site", **options)
    assert harld.export(tmp_path / "site", "links")["synset"].to_list() == list(glosses)
