"""Terms, collapsed dependencies and Hearst pairs, from each scheme of labels."""

from collections import Counter

import pytest

from harld.core.languages import language
from harld.corpus.conllu import read_conllu
from harld.corpus.count import ParsedCorpus
from harld.corpus.tokens import save_tokens
from tests.support.samples import conllu, saved


def corpus_of(folder, path, multiwords=()):
    save_tokens(next(read_conllu(path)), folder / "shard")
    corpus = ParsedCorpus.of([folder / "shard"], multiwords)
    return corpus, corpus.terms(corpus.shards)


def edges(folder, sentence, multiwords=()):
    """Each edge as `head relation dependent`, once it is seen to give a feature to both ends."""
    corpus, terms = corpus_of(folder, saved(folder, conllu(sentence)), multiwords)
    rows = corpus.features(terms).select("word", "feature").rows()
    found = {(word, *feature.rsplit("#", 1)) for word, feature in rows}
    down = {edge for edge in found if not edge[2].startswith("-")}
    assert found - down == {(other, word, f"-{relation}") for word, other, relation in down}
    return {f"{word[:-3]} {relation} {other[:-3]}" for word, other, relation in down}


def isas(folder, sentence, tag="en"):
    corpus, terms = corpus_of(folder, saved(folder, conllu(sentence)))
    pairs = corpus.isas(terms, language(tag).hearst).select("lemma", "hyper_lemma")
    return {" ".join(pair) for pair in pairs.rows()}


# Universal Dependencies, spaCy's labels, and the edges of both.
SENTENCES = {
    "preposition": (
        "click//VERB/0/root with//ADP/4/case the//DET/4/det mouse//NOUN/1/obl",
        "click//VERB/0/ROOT with//ADP/1/prep the//DET/4/det mouse//NOUN/2/pobj",
        {"click prep_with mouse"},
    ),
    "list": (
        "cat//NOUN/0/root ,//PUNCT/3/punct rat//NOUN/1/conj or//CCONJ/5/cc dog//NOUN/1/conj",
        "cat//NOUN/0/ROOT ,//PUNCT/1/punct rat//NOUN/1/conj or//CCONJ/3/cc dog//NOUN/3/conj",
        {"cat conj_or rat", "cat conj_or dog"},
    ),
    "copula": (
        "cat//NOUN/4/nsubj is/be/AUX/4/cop small//ADJ/4/amod pet//NOUN/0/root",
        "cat//NOUN/2/nsubj is/be/AUX/0/ROOT small//ADJ/4/amod pet//NOUN/2/attr",
        {"pet nsubj cat", "pet amod small"},
    ),
    "place": (
        "cat//NOUN/4/nsubj is/be/AUX/4/cop in//ADP/4/case box//NOUN/0/root",
        "cat//NOUN/2/nsubj is/be/AUX/0/ROOT in//ADP/2/prep box//NOUN/3/pobj",
        set(),
    ),
    "passive": (
        "rat//NOUN/3/nsubj:pass was/be/AUX/3/aux:pass eaten/eat/VERB/0/root by//ADP/5/case "
        "cat//NOUN/3/obl:agent",
        "rat//NOUN/3/nsubjpass was/be/AUX/3/auxpass eaten/eat/VERB/0/ROOT by//ADP/3/agent "
        "cat//NOUN/4/pobj",
        {"eat nsubjpass rat", "eat prep_by cat"},
    ),
    "name": (
        "Ada//PROPN/3/nsubj Byron//PROPN/1/flat wrote/write/VERB/0/root notes/note/NOUN/3/obj",
        "Ada//PROPN/2/compound Byron//PROPN/3/nsubj wrote/write/VERB/0/ROOT notes/note/NOUN/3/dobj",
        {"Byron compound Ada", "write nsubj Byron", "write dobj note"},
    ),
    "clause": (
        "way//NOUN/0/root of//SCONJ/3/mark seeing/see/VERB/1/acl",
        "way//NOUN/0/ROOT of//ADP/1/prep seeing/see/VERB/2/pcomp",
        {"way acl see"},
    ),
    "two-word preposition": (
        "stop//VERB/0/root because//ADP/4/case of//ADP/2/fixed rain//NOUN/1/obl",
        "stop//VERB/0/ROOT because//SCONJ/1/prep of//ADP/2/pcomp rain//NOUN/2/pobj",
        {"stop prep_of rain"},
    ),
    "become": (
        "milk//NOUN/2/nsubj turns/turn/VERB/0/root sour//ADJ/2/xcomp",
        "milk//NOUN/2/nsubj turns/turn/VERB/0/ROOT sour//ADJ/2/acomp",
        {"turn nsubj milk", "turn xcomp sour"},
    ),
    "German auxiliary": (
        "Katze//NOUN/6/nsubj hat/haben/AUX/6/aux in//ADP/5/case dem/der/DET/5/det "
        "Haus//NOUN/6/obl gejagt/jagen/VERB/0/root",
        "Katze//NOUN/2/sb hat/haben/AUX/0/ROOT im/in/ADP/5/mo Haus//NOUN/3/nk "
        "gejagt/jagen/VERB/2/oc",
        {"jagen nsubj Katze", "jagen prep_in Haus"},
    ),
    "German list": (
        "Hund//NOUN/6/nsubj und//CCONJ/3/cc Katze//NOUN/1/conj sind/sein/AUX/6/cop "
        "kleine/klein/ADJ/6/amod Tiere/Tier/NOUN/0/root",
        "Hund//NOUN/4/sb und//CCONJ/1/cd Katze//NOUN/2/cj sind/sein/AUX/0/ROOT "
        "kleine/klein/ADJ/6/nk Tiere/Tier/NOUN/4/pd",
        {"Hund conj_und Katze", "Tier nsubj Hund", "Tier amod klein"},
    ),
}


@pytest.mark.parametrize("name", SENTENCES)
def test_both_schemes_give_the_same_features(tmp_path, name):
    universal, spacy, expected = SENTENCES[name]
    assert edges(tmp_path, universal) == edges(tmp_path, spacy) == expected


def test_a_treebank_matches_a_plain_reading(tmp_path, shared_data):
    path = shared_data / "treebanks" / "en_ewt-ud-test.conllu.xz"
    tokens = next(read_conllu(path)).rows(named=True)
    markers = {i + t["head"]: t for i, t in enumerate(tokens) if t["relation"] == "case"}
    expected = Counter()
    for i, token in enumerate(tokens):
        head = tokens[i + token["head"]]
        is_on = token["relation"] == "obl" and markers.get(i, {}).get("lemma") == "on"
        if (
            is_on
            and token["upos"] == "NOUN"
            and token["lemma"].isalpha()
            and head["upos"] == "VERB"
        ):
            expected[f"{head['lemma']}#VB#-prep_on"] += 1
    corpus, terms = corpus_of(tmp_path, path)
    found = Counter(
        feature
        for _, word, feature in corpus.features(terms).rows()
        if word.removesuffix("#NN").isalpha() and feature.endswith("#VB#-prep_on")
    )
    assert expected.total() > 30
    assert found == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "new//ADJ/3/amod programming//NOUN/3/compound languages/language/NOUN/4/nsubj "
            "appear//VERB/0/root",
            {"programming language amod new", "appear nsubj programming language"},
        ),
        (
            "New//PROPN/2/compound York//PROPN/3/compound City//PROPN/4/nsubj grow//VERB/0/root",
            {"grow nsubj New York City"},
        ),
        ("white//ADJ/2/amod house//NOUN/0/root", {"house amod white"}),
        ("the//DET/2/det Alps//PROPN/3/nsubj rise//VERB/0/root", {"rise nsubj Alps"}),
        (
            "give//VERB/0/root programming//NOUN/1/iobj language//NOUN/1/obj",
            {"give dative programming", "give dobj language"},
        ),
    ],
)
def test_a_multiword_takes_the_edges_of_its_words(tmp_path, sentence, expected):
    listed = ["programming language", "New York", "New York City", "White House", "the Alps"]
    assert edges(tmp_path, sentence, listed) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "pet//NOUN/0/root such//ADJ/5/case as//ADP/2/fixed big//ADJ/5/amod "
            "cat//NOUN/1/nmod and//CCONJ/7/cc dog//NOUN/5/conj",
            {"cat pet", "dog pet"},
        ),
        (
            "such//ADJ/2/amod pet//NOUN/0/ROOT as//ADP/2/prep cat//NOUN/3/pobj",
            {"cat pet"},
        ),
        (
            "cat//NOUN/0/root ,//PUNCT/3/punct dog//NOUN/1/conj or//CCONJ/6/cc other//ADJ/6/amod "
            "pet//NOUN/1/conj",
            {"cat pet", "dog pet"},
        ),
        (
            "pet//NOUN/0/root ,//PUNCT/4/punct especially//ADV/4/advmod cat//NOUN/1/appos",
            {"cat pet"},
        ),
        (
            "cat//NOUN/2/nsubj is/be/AUX/0/ROOT a//DET/4/det kind//NOUN/2/attr of//ADP/4/prep "
            "pet//NOUN/5/pobj",
            {"cat pet"},
        ),
        (
            "cat//NOUN/5/nsubj is/be/AUX/5/cop not//PART/5/advmod a//DET/5/det dog//NOUN/0/root",
            set(),
        ),
        ("cat//NOUN/5/nsubj is/be/AUX/5/cop in//ADP/5/case a//DET/5/det box//NOUN/0/root", set()),
    ],
)
def test_english_hearst_patterns(tmp_path, sentence, expected):
    assert isas(tmp_path, sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Tiere/Tier/NOUN/0/root wie//ADP/3/case Katzen/Katze/NOUN/1/nmod",
        "Tiere/Tier/NOUN/0/root wie//ADP/6/case zu//ADP/5/case dem/der/DET/5/det "
        "Beispiel//NOUN/6/nmod Katzen/Katze/NOUN/1/nmod",
        "Katze//NOUN/0/ROOT und//CCONJ/1/cd andere//ADJ/4/nk Tiere/Tier/NOUN/2/cj",
        "Katze//NOUN/2/sb ist/sein/AUX/0/ROOT ein//DET/4/nk Tier//NOUN/2/pd",
    ],
)
def test_german_hearst_patterns(tmp_path, sentence):
    assert isas(tmp_path, sentence, "de-CH") == {"Katze Tier"}
    assert isas(tmp_path, sentence, "fr") == set()
