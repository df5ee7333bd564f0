"""The embedded index against nltk and the ILI map, and WordNet folders against the index."""

import lzma
import shutil

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import harld
from harld.core.tables import Alignment
from harld.lexicon.model import embedded_wordnet
from harld.lexicon.wordnet import read_wordnet
from harld.pipeline.lexicons import linked_lexicons
from harld.workspace.builds import current_build
from harld.workspace.releases import live_release
from tests.support import DATA
from tests.support.asking import column

NOTICE = "  1 WordNet {} Copyright 2011 by Princeton University.\n"
TINY = {
    "data.noun": "00000100 06 n 01 device 0 000 | a made-up definition\n"
    "00000200 06 n 02 mouse 0 computer_mouse 0 001 @ 00000100 n 0000 | a hand-operated electronic "
    "device that controls the coordinates of a cursor on your computer screen as you "
    'move it around on a pad; "mice click"\n',
    "index.noun": "device n 1 0 1 0 00000100\nmouse n 1 1 @ 1 0 00000200\n"
    "computer_mouse n 1 1 @ 1 0 00000200\n",
    "noun.exc": "mice mouse\n",
    "cntlist.rev": "mouse%1:06:00:: 1 7\n",
}


def tiny_folder(folder, version, **changed):
    for part in ("noun", "verb", "adj", "adv"):
        for name in (f"data.{part}", f"index.{part}", f"{part}.exc", "cntlist.rev"):
            head = NOTICE.format(version) if name.startswith(("data", "index")) else ""
            (folder / name).write_text(head + (TINY | changed).get(name, ""), newline="\r\n")
    return folder


@pytest.fixture(scope="module")
def nltk_wordnet(debian_wordnet, tmp_path_factory):
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            """nltk would look for its own copy."""

    folder = tmp_path_factory.mktemp("nltk")
    for path in filter(lambda path: path.is_file(), debian_wordnet.iterdir()):
        shutil.copyfile(path, folder / path.name)
    (folder / "lexnames").write_text("".join(f"{number} {number} 0\n" for number in range(45)))
    nltk.data.path.append(str(folder))
    with pytest.warns(UserWarning, match="multilingual"):
        yield Reader(str(folder), None)


@pytest.fixture(scope="module")
def debian_site(debian_wordnet, tmp_path_factory):
    out = tmp_path_factory.mktemp("debian") / "site"
    harld.build(DATA / "senses.tsv", out, from_="senses", lexicon=debian_wordnet)
    return out


def test_the_index_agrees_with_nltk(nltk_wordnet):
    index = embedded_wordnet()
    senses = index.senses.join(index.synsets, on="synset")
    first_keys = index.senses.group_by("synset").agg(pl.first("key")).sort("synset")["key"]
    sample = senses.filter(pl.col("part") != "a").sample(250, seed=1)
    counted = senses.filter(pl.col("count") > 0, pl.col("part") != "a").sample(50, seed=1)
    for sense in pl.concat([sample, counted]).iter_rows(named=True):
        name = sense["lemma"].replace(" ", "_")
        offsets = nltk_wordnet._lemma_pos_offset_map[name.lower()][sense["part"]]
        synset = nltk_wordnet.synset_from_pos_and_offset(sense["part"], offsets[sense["rank"] - 1])
        lemma = next(one for one in synset.lemmas() if one.name().lower() == name.lower())
        assert (lemma.key(), lemma.count()) == (sense["key"], sense["count"])
        own = index.senses.filter(synset=sense["synset"])["lemma"].str.replace_all(" ", "_")
        assert own.to_list() == synset.lemma_names()
        parents = first_keys.gather(index.parents.filter(source=sense["synset"])["target"])
        above = synset.hypernyms() + synset.instance_hypernyms()
        assert set(parents) == {parent.lemmas()[0].key() for parent in above}
        if sense["part"] == "n":  # Debian moves only verbs and adjectives
            assert sense["id"] == f"{synset.offset():08}-n"


def test_the_index_has_the_ids_of_the_ili_map(shared_data):
    with lzma.open(shared_data / "lexicons" / "ili-map-pwn30.tab.xz", "rt") as lines:
        assert embedded_wordnet().synsets.select("ili", "id").rows() == [
            tuple(line.split()) for line in lines
        ]


def test_the_index_holds_words_but_no_sentences():
    index = embedded_wordnet()
    assert index.synsets["definition"].null_count() == 117_659
    mouse = index.synsets.filter(id="03793489-n")["synset"].item()
    words = index.gloss_words.filter(synset=mouse)
    assert {"control", "cursor", "screen"} <= set(words.filter(example=False)["word"])
    assert "trackball" in words.filter(example=True)["word"] and "the" not in words["word"]


def test_a_full_folder_gives_the_same_links_and_adds_definitions(debian_site, small_site):
    full, embedded = (Alignment.load(live_release(s).tables) for s in (debian_site, small_site))
    assert len(full.links) > 10
    for name in ("links", "types", "lexicons"):
        assert_frame_equal(getattr(full, name), getattr(embedded, name))
    assert_frame_equal(full.synsets.drop("definition"), embedded.synsets.drop("definition"))
    query = "SELECT ?text { pwn30:03793489-n skos:definition ?text }"
    assert column(harld.query(small_site, query), "text") == []
    assert column(harld.query(debian_site, query), "text")[0].endswith("the surface of the pad")


def test_debians_offsets_become_princetons(debian_site, nltk_wordnet):
    (lexicon,) = linked_lexicons(current_build(debian_site))
    for name, princeton in (("run.v.01", "01926311-v"), ("weak.a.01", "02324397-a")):
        synset = nltk_wordnet.synset(name)
        assert synset.offset() != int(princeton[:8])
        assert lexicon.synsets.filter(id=princeton)["definition"].item() == synset.definition()


def test_version_31_has_its_own_iris_and_an_ili_where_the_meaning_is_the_same(tmp_path):
    lexicon = read_wordnet(tiny_folder(tmp_path, "3.1"))
    assert lexicon.name == "wordnet31"
    assert lexicon.about["iri_prefix"].item() == "http://wordnet-rdf.princeton.edu/id/"
    assert lexicon.synsets.select("id", "topic", "ili").rows() == [
        ("00000100-n", "noun.artifact", None),
        ("00000200-n", "noun.artifact", "i56410"),
    ]
    assert lexicon.senses.filter(lemma="mouse").row(0) == (1, "mouse", 1, 7, "mouse%1:06:00::")
    assert lexicon.parents.rows() == [(1, 0)]
    assert set(lexicon.gloss_words.filter("example")["word"]) == {"mouse", "click"}


@pytest.mark.parametrize(
    ("version", "changed", "cause"),
    [
        ("2.1", {}, "this is WordNet 2.1"),
        ("3.0", {}, "not those of WordNet 3.0"),
        ("3.1", {"data.verb": "00000100 06 v\n"}, r"data\.verb, line 2"),
        ("3.1", {"index.noun": ""}, "its files disagree"),
    ],
)
def test_a_folder_that_is_not_a_whole_wordnet_is_refused(version, changed, cause, tmp_path):
    with pytest.raises(harld.InputError, match=cause):
        read_wordnet(tiny_folder(tmp_path, version, **changed))
