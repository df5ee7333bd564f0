import gzip
import random
import unicodedata
from collections import Counter

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harld.core.errors import InputError
from harld.core.tables import UNRESOLVED, HypernymCounts, Inventory, Thesaurus, number_words, tagged
from harld.formats.counts import read_counts
from harld.formats.hypernyms import read_hypernyms
from harld.formats.senses import read_senses
from harld.formats.thesaurus import read_thesaurus
from harld.publish.exports.hypernyms import hypernym_rows
from harld.publish.exports.senses import sense_rows
from harld.publish.exports.thesaurus import thesaurus_rows
from tests.support.samples import saved

ODD = ["C#", "C/C++", "3:30", "1,000", "AT&T", "U.S.", "(version", "#", "Visual Basic", '"so"']


def names(tables):
    return tables.words.select(tagged()).to_series()


def items(inventory, edges="related"):
    """Each edge as (word, cid of its target, weight)."""
    cids = dict(enumerate(inventory.senses["cid"])) | {None: None, UNRESOLVED: "?"}
    rows = getattr(inventory, edges).select("word", "target", "weight").rows()
    return [(names(inventory)[word], cids[target], weight) for word, target, weight in rows]


@pytest.mark.parametrize("lemma", ODD)
@pytest.mark.parametrize(
    ("row", "tag", "cid", "weights"),
    [
        ("w\t0\ta:3, {}:2, b:1", "", None, [3, 2, 1]),
        ("w\t0\ta, {}, b", "", None, [1, 1, 1]),
        ("w\t0\ta:0.3  {}:0.2  b:0.1", "", None, [0.3, 0.2, 0.1]),
        ("w\t0\tlabel\ta:0.3  {}:0.2  b:0.1", "", None, [0.3, 0.2, 0.1]),
        ("w\t0\tlabel\ta  {}  b", "", None, [1, 1, 1]),
        ("w\t0\ta#1:0.3,{}#4:0.2,b#?:0.1\tc#0:1", "", 4, [0.3, 0.2, 0.1]),
        ("w\t0\ta#1:0.3,{}#4:0.2,c:0.15,b#?:0.1", "", 4, [0.3, 0.2, 0.15, 0.1]),
        ("w\t0\ta#1,{}#4,b#2", "", 4, [1, 1, 1]),
        ("w#NN\t0\ta#NN#1:1.000,{}#NP#4:0.5,b#NN#0:1e-05", "#NP", 4, [1, 0.5, 1e-5]),
    ],
)
def test_each_layout_keeps_odd_lemmas_whole(tmp_path, row, tag, cid, weights, lemma):
    found = items(read_senses([saved(tmp_path, row.format(lemma))]))
    assert found[1][:2] == (lemma + tag, cid)
    assert [weight for _, _, weight in found] == weights


def test_a_worked_inventory(tmp_path):
    text = "bank#NOUN\t7\tshore#NN:1, coast#NN, B#2:4\tland:2\nbank#NN\t2\tfirm:3, firm:1\n"
    inventory = read_senses([saved(tmp_path, text)])
    assert inventory.senses.select("cid", "share").rows() == [(2, 0.25), (7, 0.75)]
    assert items(inventory) == [
        ("firm", None, 3),
        ("B#2", None, 4),
        ("shore#NN", None, 1),
        ("coast#NN", None, 1),
    ]
    assert items(inventory, "hypernyms") == [("land", None, 2)]


def test_each_file_has_its_own_layout(tmp_path):
    files = [
        saved(tmp_path, "a\t0\tx#1:0.5,y#2:0.5", "a"),
        saved(tmp_path, "b\t0\tx, 3:30, y", "b"),
    ]
    assert [word for word, _, _ in items(read_senses(files))] == ["x", "y", "x", "3:30", "y"]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("a\t0\tb:1", "listed twice"),
        ("b\tx\tb:1", "cid 'x'"),
        ("b\t0\tc:-1", "score of 'c:-1'"),
        ("b\t0\tc:1e999", "score of"),
        ("\t0\tc:1", "empty"),
        ("b\t0\tc:1\td:1\te", "5 tab-separated"),
    ],
)
def test_bad_sense_rows(tmp_path, row, problem):
    with pytest.raises(InputError, match=f"line 2: .*{problem}"):
        read_senses([saved(tmp_path, f"a\t0\tb:1, c:1\n{row}\n")])


def test_real_inventories_match_a_plain_reading(shared_data):
    path = shared_data / "peers" / "adagram-senses.csv.gz"
    expected = Counter()
    for row in gzip.decompress(path.read_bytes()).decode().splitlines()[1:]:
        for item in row.split("\t")[2].split(","):
            name, _, score = item.rpartition(":")
            word, _, cid = name.rpartition("#")
            expected[word, int(cid), float(score)] += 1
    inventory = read_senses([path])
    edges = inventory.related
    words, cids = names(inventory)[edges["word"]], inventory.senses["cid"][edges["target"]]
    assert Counter(zip(words, cids, edges["weight"], strict=True)) == expected
    with pytest.raises(InputError, match="line 1: two items run together"):
        read_senses([shared_data / "peers" / "pcz-tagged.csv.gz"])


def test_counts_match_a_plain_sum(tmp_path):
    pick = random.Random(0).choice
    words = [*ODD, "cat#NN", "cat#VB", "cat"]
    rows = [(pick(words), f"f{pick(range(30))}", pick(range(1, 9))) for _ in range(600)]
    expected = Counter()
    for word, feature, count in rows:
        expected[word, feature] += count
    counts = read_counts([saved(tmp_path, "".join("{}\t{}\t{}\n".format(*row) for row in rows))])
    features = counts.features["name"]
    assert {(names(counts)[w], features[f]): n for w, f, n in counts.pairs.rows()} == expected
    assert counts.pairs.equals(counts.pairs.sort("word", "feature"))
    assert counts.grand_total.item() == counts.features["total"].sum() == expected.total()
    assert counts.word_totals["total"].to_list() == [
        sum(count for word, _, count in rows if word == name) for name in names(counts)
    ]


def test_a_thesaurus_is_sorted_and_has_no_self_pairs(tmp_path):
    text = "b\ta\t1\na\tc\t2\na\ta\t9\na\tb\t2\na\td\t3\na\tc\t1\nb\tc\t-0.1\n"
    thesaurus = read_thesaurus([saved(tmp_path, text)])
    assert thesaurus_rows(thesaurus).rows() == [
        ("a", "d", 3),
        ("a", "b", 2),
        ("a", "c", 2),
        ("b", "a", 1),
    ]


def test_counts_with_plain_features_are_no_thesaurus(tmp_path):
    text = "".join(f"w{n % 40}\tf{n}\t2\n" for n in range(1000))
    with pytest.raises(InputError, match="--from counts"):
        read_thesaurus([saved(tmp_path, text)])


@pytest.mark.parametrize(
    "text",
    [
        "cat\tanimal\t1",
        "cat ISA animal\t1",
        "cat\tanimal",
        "source\thypernym\tcount\thyponym\nweb\tanimal\t1\tcat",
        "Made by:\n\nword\tbroader\tfrequency\tnote\ncat\tanimal\t1\tchecked",
        "Hyponym\tHypernym\ncat\tanimal",
        "My pairs\t\t\n\nHYPERNYM\tHYPONYM\tFreq\nanimal\tcat\t1.0",
    ],
)
def test_hypernym_layouts(tmp_path, text):
    assert read_hypernyms([saved(tmp_path, text)]).isas.rows() == [("cat", "", "animal", "", 1)]


def test_a_header_that_lacks_a_column_is_refused(tmp_path):
    with pytest.raises(InputError, match="no column hyponym"):
        read_hypernyms([saved(tmp_path, "hypernym\tfreq\nanimal\t3")])


_PIECES = [*'ab#:,. 1?"\t\n\\\xa0é', "NN", "#NN", "#1", ":0.5", ", ", "  ", "\\u0009", " ISA "]
_LEMMAS = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=5).map("".join)
_WORDS = st.lists(
    st.tuples(
        (_LEMMAS | st.text(st.characters(exclude_categories=["C"]), min_size=1, max_size=6)).map(
            lambda lemma: unicodedata.normalize("NFC", lemma)
        ),
        st.sampled_from(["", "NN", "NP"]),
    ),
    min_size=2,
    max_size=5,
    unique=True,
).map(lambda rows: number_words(pl.DataFrame(rows, ["lemma", "pos"], orient="row")))


def exported(folder, rows):
    text = rows.write_csv(separator="\t", quote_style="never")
    return [saved(folder.getbasetemp(), text, "exported")]


@settings(max_examples=40)
@given(words=_WORDS)
def test_exported_senses_read_back_the_same(tmp_path_factory, words):
    senses = words.with_columns(sense="word", cid=3, induced=True, share=1, title=None)
    edges = senses.select("sense").join(words.select("word"), how="cross").sort("sense", "word")
    edges = edges.with_columns(target="word", weight=0.5 ** pl.col("word"))
    inventory = Inventory(words=words, senses=senses, related=edges, hypernyms=edges[:1])
    back = read_senses(exported(tmp_path_factory, sense_rows(inventory)))
    for name in ("words", "senses", "related", "hypernyms"):
        assert getattr(back, name).rows() == getattr(inventory, name).rows()


@settings(max_examples=40)
@given(words=_WORDS)
def test_an_exported_thesaurus_and_hypernyms_read_back_the_same(tmp_path_factory, words):
    ring = words.select("word", neighbour=(pl.col("word") + 1) % len(words), score=0.1)
    thesaurus = Thesaurus(words, ring)
    back = read_thesaurus(exported(tmp_path_factory, thesaurus_rows(thesaurus)))
    assert (back.words.rows(), back.neighbours.rows()) == (
        words.rows(),
        thesaurus.neighbours.rows(),
    )
    counts = HypernymCounts(words.with_columns(hyper_lemma="lemma", hyper_pos="pos", count=2.5))
    back = read_hypernyms(exported(tmp_path_factory, hypernym_rows(counts)))
    assert back.isas.rows() == counts.isas.rows()
