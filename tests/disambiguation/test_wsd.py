import io
import json

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

import harld
from harld.core.errors import InputError
from harld.disambiguation.annotations import write_nif
from harld.disambiguation.disambiguator import Disambiguator
from harld.evaluate.all_words import evaluate_wsd
from harld.evaluate.lexical_sample import evaluate_lexical_sample
from tests.support.sites import DEVICE, publish

SENSE = "http://localhost:8000/sense/"
NIF = rdflib.Namespace("http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#")
ALL_WORDS = """<?xml version="1.0" encoding="UTF-8" ?>
<corpus><text id="d0"><sentence id="d0.s0">
<wf lemma="plug" pos="VERB">Plug</wf> <wf lemma="the" pos="DET">the</wf>
<instance id="t0" lemma="mouse" pos="NOUN">mouse</instance> <wf lemma="and" pos="CONJ">and</wf>
<wf lemma="keyboard" pos="NOUN">keyboard</wf> <wf lemma="into" pos="ADP">into</wf>
<instance id="t1" lemma="personal_computer" pos="NOUN">personal computers</instance>
<instance id="t2" lemma="xyzzy" pos="NOUN">xyzzy</instance>
</sentence></text></corpus>
"""
KEYS = {"t0": "mouse%1:06:00::", "t1": "personal_computer%1:06:00::"}


def word_in(disambiguator, text, word):
    return next(found for found in disambiguator.annotate(text) if found.text == word)


@pytest.mark.parametrize(
    ("text", "word", "sense", "synset", "clue"),
    [
        ("Rats and mice are rodents.", "mice", "mouse-n-0", "02330245-n", "Rats"),
        ("Plug the mouse and keyboard in.", "mouse", "mouse-n-1", "03793489-n", "keyboard"),
        ("They sailed from Sumatra to Java.", "Java", "Java-pn-1", "08908248-n", "Sumatra"),
        ("I moved from Lisp to Java.", "Java", "Java-pn-0", "06901053-n", "Lisp"),
    ],
)
def test_context_decides(disambiguator, text, word, sense, synset, clue):
    found = word_in(disambiguator, text, word)
    assert (found.sense, found.synset) == (SENSE + sense, synset)
    assert clue in found.clues
    assert found.confidence > max(0.6, word_in(disambiguator, word, word).confidence)


def test_a_word_may_have_only_a_sense_or_only_a_synset(disambiguator):
    kotlin, river = disambiguator.annotate("Kotlin and the river")
    assert (kotlin.sense, kotlin.synset) == (SENSE + "Kotlin-pn-0", None)
    assert (river.sense, river.synset) == (None, "09411430-n")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("We plant the plants.", "plant:v plant:n"),
        ("The geese didn't leave the leaves", "goose:n leave:v leaf:n"),
        ("She gave up New\nYork's hot dogs", "give up:v new york:n hot dog:n"),
        ("They like cheese like brie", "like:v cheese:n brie:n"),
        ("42 ... the of", ""),
    ],
)
def test_tagging(disambiguator, text, words):
    tokens = disambiguator.tagger.tokens(text)
    assert " ".join(f"{token.word.spelling}:{token.word.part}" for token in tokens) == words


@given(st.lists(st.sampled_from(["mouse", "New York", "n't", "\n\n", " "]) | st.text(max_size=4)))
def test_any_text_gives_words_in_order_at_their_offsets(disambiguator, pieces):
    text, end = "".join(pieces), 0
    for token in disambiguator.tagger.tokens(text):
        assert end <= token.start < token.end
        assert text[token.start : token.end] == token.text
        end = token.end


def test_a_long_text_loses_no_word_between_passages(disambiguator):
    words = list(disambiguator.annotate("The mouse and the keyboard and the computer. " * 150))
    assert [word.text for word in words] == ["mouse", "keyboard", "computer"] * 150
    assert {word.sense for word in words[::3]} == {SENSE + "mouse-n-1"}


def test_another_language_needs_no_lexicon(tmp_path):
    rows = "Bank\t0\tSparkasse:1, Kredit:0.8\nBank\t1\tStuhl:1, Sofa:0.8\n"
    (tmp_path / "senses.tsv").write_text(rows, encoding="utf-8")
    harld.build(
        tmp_path / "senses.tsv", tmp_path / "de", from_="senses", language="de", until="senses"
    )
    german = Disambiguator(tmp_path / "de")
    for text, number in (("Ein Kredit der Bank", 0), ("Ein Sofa und eine Bank", 1)):
        assert word_in(german, text, "Bank").sense == f"{SENSE}Bank-x-{number}"


def test_nif_anchors_agree_with_their_offsets(disambiguator):
    text, stream = '😀 A "mouse"\n\\ and a rat', io.BytesIO()
    write_nif(text, disambiguator.annotate(text), stream)
    graph = rdflib.Graph().parse(data=stream.getvalue(), format="turtle")
    assert [str(value) for value in graph.objects(None, NIF.isString)] == [text]
    spans = {
        str(anchor): text[int(graph.value(s, NIF.beginIndex)) : int(graph.value(s, NIF.endIndex))]
        for s, anchor in graph.subject_objects(NIF.anchorOf)
    }
    assert spans == {"mouse": "mouse", "rat": "rat"}


def test_the_command_reads_standard_input(run_harld, small_site):
    done = run_harld("wsd", small_site, "--format", "jsonl", input="\ufeffA mouse.\r\nA rat.\r\n")
    words = [json.loads(line) for line in done.stdout.splitlines()]
    assert [word["sense"] for word in words] == [SENSE + "mouse-n-0", SENSE + "rat-n-0"]


def test_the_command_prints_sense_keys(run_harld, small_site, tmp_path):
    (tmp_path / "all.xml").write_text("\ufeff\n" + ALL_WORDS, encoding="utf-8", newline="\r\n")
    done = run_harld("wsd", small_site, "--xml", tmp_path / "all.xml")
    assert dict(map(str.split, done.stdout.splitlines())) == KEYS


@pytest.mark.parametrize(
    ("xml", "problem"),
    [
        ("<corpus>\n<text>\n</corpus>", "line 3: this is not well-formed"),
        ("<corpus/>", "no <sentence> has an <instance>"),
        ("<sentence><instance>a</instance></sentence>", "has no id"),
    ],
)
def test_bad_xml_is_named(disambiguator, tmp_path, xml, problem):
    (tmp_path / "bad.xml").write_text(xml, encoding="utf-8")
    with pytest.raises(InputError, match=problem):
        disambiguator.sense_keys(tmp_path / "bad.xml")


def test_all_words_scores_count_unanswered_instances(small_site, tmp_path):
    keys = KEYS | {"t2": "xyzzy%1:06:00::"}
    (tmp_path / "all.xml").write_text(ALL_WORDS, encoding="utf-8")
    (tmp_path / "keys").write_text("".join(f"{i} {k}\n" for i, k in keys.items()), encoding="utf-8")
    figures = evaluate_wsd(small_site, tmp_path / "all.xml", tmp_path / "keys")
    accuracy = {f.system: f.value for f in figures if f.measure == "accuracy"}
    assert (accuracy["first sense"], accuracy["harld"]) == pytest.approx((1 / 3, 2 / 3))


def test_related_terms_settle_what_wordnet_ties(small_site, tmp_path):
    context = "<context>A <head>mouse</head> or a joystick</context>"
    sample = (
        f'<corpus><lexelt item="mouse.n"><instance id="m">{context}</instance></lexelt></corpus>'
    )
    (tmp_path / "sample.xml").write_text(sample, encoding="utf-8")
    (tmp_path / "keys").write_text("mouse.n m mouse%1:06:00::\n", encoding="utf-8")
    figures = evaluate_lexical_sample(small_site, tmp_path / "sample.xml", tmp_path / "keys")
    accuracy = {figure.system: figure.value for figure in figures}
    assert [accuracy[s] for s in ("first sense", "WordNet", "+ related terms")] == [0, 0.25, 1]


def test_a_sense_gives_its_own_link_and_a_corrected_one_above_all(site):
    senses, text = {"mouse-0": DEVICE}, "Click the mouse with the cursor."
    publish(site, senses, language="en")
    assert word_in(Disambiguator(site), text, "mouse").synset == "03793489-n"
    for action, synset in (("link\t03614007-n", "03614007-n"), ("unlink", None)):
        (site / "corrections.tsv").write_text(f"mouse-n-0\t{action}\n")
        publish(site, senses, language="en")
        found = word_in(Disambiguator(site), text, "mouse")
        assert (found.sense, found.synset) == (SENSE + "mouse-n-0", synset)


def test_an_only_sense_may_not_fit(site):
    publish(site, {"mouse-0": DEVICE}, language="en")
    disambiguator = Disambiguator(site)
    fits = word_in(disambiguator, "A keyboard, a joystick and a mouse.", "mouse")
    other = word_in(disambiguator, "Rats, voles and mice are small rodents.", "mice")
    assert 0.5 < fits.confidence < 1 and not fits.no_sense_fits
    assert (other.no_sense_fits, other.sense, other.synset) == (True, None, "02330245-n")
