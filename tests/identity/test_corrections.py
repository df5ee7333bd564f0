"""A lexicographer's corrections, from the table to the triples."""

import pytest
from rdflib import SKOS

import harld
from harld.identity.corrections import read_corrections
from tests.support.sites import ANIMAL, COWARD, DEVICE, Reader, dump_of, publish, write_senses

HEADER = "sense\taction\tvalue\tauthor\tdate\tnote\n"
SENSES = {
    "mouse-0": ANIMAL,
    "mouse-1": DEVICE,
    "mouse-2": COWARD,
    "rat-0": "mouse-0 rabbit hamster squirrel rodent",
    "zorbit-0": "mouse-2 rat-0 rabbit hamster squirrel rodent",
}
TABLE = """\
mouse-n-1\ttitle\tmouse "for" computers\tA. Name\t2025-03-01\tClearer.
http://localhost:8000/doc/sense/mouse-n-2.html\thide
sense/rat-n-0\tunlink
zorbit-n-0\tlink\t02342885-n
"""


def test_corrections_follow_their_meaning_through_a_rebuild(site):
    before = Reader(publish(site, SENSES, language="en"))
    assert before.synsets("sense/rat-n-0")
    (site / "corrections.tsv").write_text(HEADER + TABLE)
    renumbered = SENSES | {"mouse-0": COWARD, "mouse-1": ANIMAL, "mouse-2": DEVICE}
    renumbered |= {"zorbit-0": SENSES["zorbit-0"].replace("mouse-2", "mouse-0")}
    release = publish(site, renumbered, language="en")
    data = Reader(release)
    assert release.manifest.stale_corrections == []

    assert data.label("sense/mouse-n-1") == 'mouse "for" computers'
    (node,) = data.values("sense/mouse-n-1", "har:correction")
    provenance = [data.values(node, p) for p in ("dct:creator", "dct:date", "rdfs:comment")]
    assert provenance == [{"A. Name"}, {"2025-03-01"}, {"Clearer."}]

    assert data.is_retired("sense/mouse-n-2") and data.label("sense/mouse-n-2") == "mouse"
    assert not data.members("sense/mouse-n-2")
    assert "entry/mouse-n" in data.values("sense/zorbit-n-0", "har:related")

    assert not data.synsets("sense/rat-n-0")
    assert data.synsets("sense/zorbit-n-0") == {"02342885-n"}
    assert not data.synsets("sense/zorbit-n-0", SKOS.broadMatch)
    assert harld.show(site, "zorbit")[0].links[0].label == "hamster"
    assert [sense.title for sense in harld.show(site, "mouse")][1:] == ['mouse "for" computers']
    links = harld.export(site, "links").rows()
    assert ("zorbit#NN", 0, "02342885-n", "1", "wordnet") in links
    assert "rat#NN" not in [row[0] for row in links]


def test_a_forgotten_flag_keeps_corrections_and_an_empty_table_withdraws_them(
    site, tmp_path, heard
):
    table = tmp_path / "mine.tsv"
    table.write_text("mouse-n-2\thide\n")
    assert Reader(publish(site, SENSES, corrections=table)).is_retired("sense/mouse-n-2")
    table.unlink()
    grown = SENSES | {"mouse-2": f"poltroon {COWARD}"}
    assert Reader(publish(site, grown)).is_retired("sense/mouse-n-2")
    assert any("corrections of release 1 are kept" in note for note in heard.notes)
    table.write_text("")
    with pytest.raises(harld.InputError, match="it is empty"):
        publish(site, grown, corrections=table)
    table.write_text(HEADER)
    assert "poltroon" in Reader(publish(site, grown, corrections=table)).members("sense/mouse-n-2")
    assert publish(site, grown).number == 3


def test_a_table_beside_the_data_is_not_read_as_data(site, tmp_path):
    (data := tmp_path / "data").mkdir()
    write_senses(data / "senses.tsv", SENSES)
    (table := data / "mine.tsv").write_text("mouse-n-2\thide\n")
    outcome = harld.build(data, site, from_="senses", language="fi", corrections=table)
    assert outcome.counts["senses"] == len(SENSES) - 1


def test_one_that_no_longer_applies_is_reported_by_every_build(site, heard):
    publish(site, SENSES)
    rows = [
        "mouse-n-2\ttitle\tmouse (timid person)",
        "mouse-n-0\thide",
        "mouse-n-9\thide",
        "rat-n-0\tlink\t99999999-n",
        "rat-n-0\ttitle\tone",
        "rat-n-0\ttitle\ttwo",
    ]
    (site / "corrections.tsv").write_text(HEADER + "\n".join(rows))
    senses = {"mouse-0": f"{ANIMAL} {DEVICE}", "rat-0": SENSES["rat-0"]}
    data = Reader(publish(site, senses))
    reports = [
        "line 2 (title mouse-n-2) no longer applies: the sense is retired.",
        "line 3 (hide mouse-n-0) still hides the old title, but not the new sense: "
        "the sense is retired in favour of number 3.",
        "line 4 (hide mouse-n-9) no longer applies: there is no such sense.",
        "line 5 (link rat-n-0) no longer applies: the lexicons of this build have no 99999999-n.",
        "line 6 (title rat-n-0) no longer applies: line 7 overrides it.",
    ]
    assert publish(site, senses).number == 2
    said = [note for note in heard.notes if "correction" in note]
    assert said == [f"The correction on {report}" for report in reports] * 2
    assert data.label("sense/rat-n-0") == "two"
    assert data.label("sense/mouse-n-2") == "mouse (timid person)"


def test_a_table_saved_by_a_spreadsheet_gives_the_same_release(site, tmp_path):
    (tmp_path / "clean.tsv").write_text(HEADER + TABLE)
    saved = f"Our corrections\n\n{HEADER.title()}{TABLE.replace('hide', 'Hide')}\t\t\t\n"
    (tmp_path / "saved.tsv").write_text(saved, encoding="utf-8-sig", newline="\r\n")
    clean, other = (
        publish(site, SENSES, corrections=tmp_path / n) for n in ("clean.tsv", "saved.tsv")
    )
    assert dump_of(clean) == dump_of(other)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("mouse\thide", "'mouse' names no sense"),
        ("mouse-n-1\tdelete", "'delete' is not an action"),
        ("mouse-n-1\ttitle", "title needs a value"),
        ("mouse-n-1\thide\tA. Name", "hide takes no value"),
        ("mouse-n-1\thide\t\tA. Name\t3/1/25", "'3/1/25' is not a date"),
        ("mouse-n-1\thide\t\tA. Name\t2025-02-30", "is not a date"),
    ],
)
def test_a_malformed_row_is_named(tmp_path, row, message):
    (tmp_path / "table.tsv").write_text(HEADER + row)
    with pytest.raises(harld.InputError, match=f"table.tsv, line 2: .*{message}"):
        read_corrections(tmp_path / "table.tsv")


def test_another_encoding_gets_a_remedy_that_works(tmp_path):
    (tmp_path / "table.tsv").write_bytes((HEADER + "mouse-n-1\ttitle\tsouris né").encode("cp1252"))
    with pytest.raises(harld.InputError, match=r"line 2: .* Save it as UTF-8\.$"):
        read_corrections(tmp_path / "table.tsv")
