import json
import lzma
import textwrap

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harld.core.errors import InputError
from harld.corpus.conllu import read_conllu
from harld.corpus.text import MAX_PARAGRAPH_CHARACTERS, read_paragraphs
from tests.support.samples import conllu, saved

PARAGRAPHS = [
    "The café by the river opens at nine every day, and closes when the last guest has gone.",
    "Its owner keeps two cats, which sleep on the warm lid of the coffee machine all morning.",
]
FORMS = {
    "lines": "\n".join(PARAGRAPHS),
    "wrapped": "\n\n".join(textwrap.fill(text, 30) for text in PARAGRAPHS),
    "json": json.dumps({"id": 1, "text": "\n".join(PARAGRAPHS).replace("é", "e\u0301")}),
    "wikiextractor": '<doc id="1" title="A">\n{}\n</doc>\n<doc>\n{}\n</doc>'.format(*PARAGRAPHS),
    "leipzig": "1\t{}\n2\t{}".format(*PARAGRAPHS),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_paragraphs(tmp_path, form):
    assert list(read_paragraphs(saved(tmp_path, FORMS[form]))) == PARAGRAPHS


def test_a_leipzig_line_with_no_id_is_kept(tmp_path):
    path = saved(tmp_path, "1\tOne.\nTwo.\n3\tThree.")
    assert list(read_paragraphs(path)) == ["One.", "Two.", "Three."]


@pytest.mark.parametrize("line", ['{"text": "cut', '{"body": "a"}', '["a"]', "[" * 100_000])
def test_bad_json_names_its_line(tmp_path, line):
    with pytest.raises(InputError, match="line 2"):
        list(read_paragraphs(saved(tmp_path, '{"text": "a"}\n' + line)))


def test_a_json_array_is_not_taken_for_prose(tmp_path):
    with pytest.raises(InputError, match="JSON Lines"):
        list(read_paragraphs(saved(tmp_path, json.dumps([{"text": "a"}], indent=1))))


@given(st.lists(st.sampled_from(["word ", "end. ", "字", "。", "x" * 6000]), max_size=6))
def test_long_paragraphs_are_cut_and_nothing_is_lost(tmp_path_factory, pieces):
    text = "".join(piece * (700 if len(piece) < 9 else 1) for piece in pieces)
    found = list(read_paragraphs(saved(tmp_path_factory.getbasetemp(), text, "long")))
    assert all(0 < len(paragraph) <= MAX_PARAGRAPH_CHARACTERS for paragraph in found)
    assert "".join(found).replace(" ", "") == text.replace(" ", "")


def test_ranges_empty_nodes_and_missing_lemmas(tmp_path):
    rows = [
        "# text = Dogs don't #",
        "1 Dogs _ NOUN _ _ 2 nsubj _ _",
        "2-3 don't _ _ _ _ _ _ _ _",
        "2 do do VERB _ _ 0 root _ _",
        "3 n't not PART _ _ 2 advmod _ _",
        "3.1 bark bark VERB _ _ _ _ 2:conj _",
        "4 # # SYM _ _ 2 dep _ SpaceAfter=No",
    ]
    text = "\n".join(row if row[0] == "#" else row.replace(" ", "\t") for row in rows)
    (tokens,) = read_conllu(saved(tmp_path, text))
    assert tokens.select("form", "space", "lemma", "head").rows() == [
        ("Dogs", True, "dogs", 1),
        ("do", False, "do", 0),
        ("n't", True, "not", -1),
        ("#", False, "#", -2),
    ]


@given(st.integers(1, 6).flatmap(lambda n: st.lists(st.integers(0, n), min_size=n, max_size=n)))
def test_a_sentence_is_refused_exactly_when_it_has_a_cycle(tmp_path_factory, heads):
    ancestors = heads
    for _ in heads:
        ancestors = [heads[word - 1] if word else 0 for word in ancestors]
    text = conllu(" ".join(f"w//NOUN/{head}/dep" for head in heads))
    shards = read_conllu(saved(tmp_path_factory.getbasetemp(), text, "tree"))
    if any(ancestors):
        with pytest.raises(InputError, match="its own ancestor"):
            list(shards)
    else:
        assert len(next(shards)) == len(heads)


def test_a_treebank_spells_its_own_sentences(shared_data):
    path = shared_data / "treebanks" / "en_ewt-ud-dev.conllu.xz"
    lines = lzma.decompress(path.read_bytes()).decode().split("\n")
    expected = [line[9:].split() for line in lines if line.startswith("# text = ")]
    (tokens,) = read_conllu(path)
    piece = pl.when("space").then(pl.col("form") + " ").otherwise("form")
    spelt = tokens.group_by("sentence", maintain_order=True).agg(piece.str.join(""))["form"]
    assert [text.split() for text in spelt] == expected
