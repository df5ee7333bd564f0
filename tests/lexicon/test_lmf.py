import gzip
import lzma
import unicodedata

import pytest

import harld
from harld.lexicon.lmf import read_lmf
from tests.support.asking import column
from tests.support.wordnets import GERMAN, GERMAN_SENSES, document, lexicon

TEXT = document(lexicon("de-wn", "de", GERMAN))


def saved(folder, content, name="wordnet.xml"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def build(folder, *lexicons, **settings):
    senses = saved(folder, GERMAN_SENSES, "senses.tsv")
    settings = {"from_": "senses", "language": "de", "lexicon": lexicons, **settings}
    return harld.build(senses, folder / "site", **settings)


def test_the_readings_of_wn_and_harld_agree(shared_data, oewn_extract, tmp_path):
    from wn import lmf

    abui = lzma.decompress((shared_data / "lexicons" / "abui-wordnet.xml.xz").read_bytes())
    for path, language in ((saved(tmp_path, abui), "abz"), (oewn_extract, "en")):
        (theirs,), (ours,) = lmf.load(path, None)["lexicons"], read_lmf(path, language)
        assert ours.synsets.select("id", "ili", "definition").rows() == [
            (
                synset["id"],
                synset["ili"] if synset["ili"] not in ("", "in") else None,
                synset["definitions"][0]["text"] if synset.get("definitions") else None,
            )
            for synset in theirs["synsets"]
        ]
        ids = ours.synsets["id"]
        assert {(ids[synset], lemma) for synset, lemma, *_ in ours.senses.rows()} == {
            (sense["synset"], unicodedata.normalize("NFC", entry["lemma"]["writtenForm"]))
            for entry in theirs["entries"]
            for sense in entry["senses"]
        }
    assert {(ids[source], ids[target]) for source, target in ours.parents.rows()} == {
        (synset["id"], relation["target"])
        for synset in theirs["synsets"]
        for relation in synset.get("relations", [])
        if relation["relType"] in ("hypernym", "instance_hypernym") and relation["target"] in ids
    }


def test_a_german_corpus_links_to_a_german_wordnet(tmp_path, heard):
    build(tmp_path, saved(tmp_path, TEXT), lexicon_iri="de-wn=https://example.org/wn/")
    site = tmp_path / "site"

    def objects(sense, path):
        return column(harld.query(site, f"SELECT ?o {{ <sense/{sense}#concept> {path} ?o }}"), "o")

    assert objects("Maus-n-0", "skos:closeMatch") == ["https://example.org/wn/de-wn-maus"]
    assert objects("Maus-n-1", "skos:closeMatch/wn:ili")[0].endswith("/ili/i56410")
    assert objects("Maus-n-1", "skos:closeMatch/skos:broader/rdfs:label") == ["Gerät"]
    typed = "SELECT ?o { <sense/Degu-n-0#type1> har:synset/rdfs:label ?o }"
    assert column(harld.query(site, typed), "o") == ["Nagetier"]
    assert not harld.query(site, 'ASK { ?s ?p ?o FILTER CONTAINS(STR(?o), "princeton") }')
    assert not any("de-wn" in note for note in heard.notes)


def test_gloss_words_are_lemmas_of_the_wordnets_language(tmp_path):
    (read,) = read_lmf(saved(tmp_path, TEXT), "de-CH")
    assert {"ratte", "hamster", "nagetier"} <= set(read.gloss_words.filter(synset=2)["word"])
    assert read.synsets["ili"].to_list()[2:5] == ["i47795", None, None]
    assert read.senses.filter(lemma="Maus")["rank"].to_list() == [1, 2]


def test_a_wordnet_without_relations_or_glosses_says_so(tmp_path, heard):
    bare = [(name, ili, lemmas, "", []) for name, ili, lemmas, *_ in GERMAN]
    path = saved(tmp_path, document(lexicon("bare", "de", bare)))
    assert read_lmf(path, "de")[0].parents.rows() == [(1, 0), (2, 1)]
    build(tmp_path, path, until="links")
    said = " ".join(heard.notes)
    assert "no glosses" in said and "WordNet 3.0's stand in" in said and "--lexicon-iri" in said
    path.write_text(document(lexicon("bare", "de", [(s[0], "", *s[2:]) for s in bare])), "utf-8")
    assert build(tmp_path, path, until="links").counts["types"] == 0
    assert any("no types" in note for note in heard.notes)


def test_a_language_without_a_lexicon_is_published_unlinked(tmp_path, heard):
    counts = build(tmp_path).counts
    assert (counts["senses"], counts["links"], counts["types"]) == (4, 0, 0)
    assert any("unlinked" in note for note in heard.notes)


def test_wrong_lexicons_are_refused_before_anything_is_built(tmp_path):
    german, again = saved(tmp_path, TEXT), saved(tmp_path, TEXT + "\n", "again.xml")
    for lexicons, settings, cause in (
        ([german], {"language": "en"}, "language is de, and the corpus's is en"),
        (["wordnet"], {}, "corpus's is de"),
        ([german, again], {}, "Two of the lexicons are de-wn"),
        ([german], {"lexicon_iri": "x=urn:x:"}, "the lexicons are: de-wn"),
        ([tmp_path / "missing.xml"], {}, "no such file"),
        ([tmp_path], {"language": "en"}, "has no data.adj"),
    ):
        with pytest.raises(harld.HarldError, match=cause):
            build(tmp_path, *lexicons, **settings)
    assert not list(tmp_path.glob("site/stages/inventory*"))


def test_a_file_of_several_wordnets_gives_those_of_the_language(tmp_path):
    several = document(lexicon("a", "fr", GERMAN), lexicon("../B c", "de", GERMAN[:3]))
    (read,) = read_lmf(saved(tmp_path, several), "de")
    assert (read.name, len(read.synsets)) == ("b-c", 3)
    assert read.synsets["id"][0] == "..%2FB%20c-tier"


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        gzip.compress(TEXT.encode()),
        TEXT.replace("UTF-8", "UTF-16").encode("utf-16"),
        TEXT.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        TEXT.split("\n", 2)[2],
        unicodedata.normalize("NFD", TEXT),
    ],
    ids=["bom-crlf", "gzip", "utf-16", "latin-1", "no-doctype", "nfd"],
)
def test_however_it_is_saved_it_reads_the_same(content, tmp_path):
    (clean,), (read,) = (read_lmf(saved(tmp_path, c), "de") for c in (TEXT, content))
    for name in ("synsets", "senses", "relations", "gloss_words"):
        assert getattr(read, name).equals(getattr(clean, name))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.replace("</Synset>", "</Synsets>", 1), r"line \d\d: .*mismatched tag"),
        ("word\tsynset\n", "line 1: this is not WN-LMF"),
        ("<html/>", "no Lexicon element"),
        (TEXT.replace('synset="de-wn-tier"', 'synset="x"'), "no 'Synset x"),
        (TEXT.replace("writtenForm", "form", 1), "LexicalEntry e1 .* no 'writtenForm'"),
        (
            TEXT.replace("Lexicon ", "LexiconExtension ").replace("Lexicon>", "LexiconExtension>"),
            "extends",
        ),
        (gzip.compress(TEXT.encode())[:-20], "cut off"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_fault(content, cause, tmp_path):
    with pytest.raises(harld.InputError, match=cause):
        read_lmf(saved(tmp_path, content), "de")
