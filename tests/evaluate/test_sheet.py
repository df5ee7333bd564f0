import csv
import io
import json

import pytest

import harld
from harld.core.errors import HarldError, InputError
from harld.evaluate.sheet import draw_sheet
from harld.evaluate.verdicts import score_sheet

ROWS = [
    ["verdict", "kind", "sense"],
    ["yes", "link", "café"],
    ["No ", "link", 'a, "b";\nc'],
    ["Y", "link", ""],
    ["", "link", ""],
    ["TRUE", "type", ""],
]
SCORES = {
    "links that are right": 2 / 3,
    "links not judged": 1,
    "types that are right": 1,
    "types not judged": 0,
}


def saved(path, rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    return path


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def test_a_sheet_is_drawn_judged_and_scored(small_site, run_harld, tmp_path):
    sheet = tmp_path / "sheet.csv"
    assert run_harld("evaluate", "sheet", small_site, "--out", sheet, "--size", 4).returncode == 0
    header, *rows = read(sheet)
    assert [row[1] for row in rows[:8]] == ["neighbour"] * 4 + ["link"] * 4
    assert rows[-1][1] == "type"
    saved(sheet, [header, *(["no" if n == 0 else "yes", *row[1:]] for n, row in enumerate(rows))])
    figures = json.loads(run_harld("evaluate", "score", sheet, "--format", "json").stdout)
    assert [f["value"] for f in figures if "right" in f["measure"]] == [0.75, 1, 1]


def test_the_seed_fixes_the_sheet_and_verdicts_are_never_overwritten(small_site, tmp_path):
    for name, seed in (("a", 0), ("b", 0), ("c", 1)):
        draw_sheet(small_site, tmp_path / name, 5, seed)
    assert read(tmp_path / "a") == read(tmp_path / "b") != read(tmp_path / "c")
    with pytest.raises(HarldError, match="exists"):
        draw_sheet(small_site, tmp_path / "a")


def test_no_cell_is_a_formula(tmp_path):
    senses = tmp_path / "senses.tsv"
    senses.write_text("=1+1\t0\t@a:1, -b:1\n@a\t0\t+c;=d:1, -b:1\n@a\t1\tz:1\n", encoding="utf-8")
    harld.build(senses, tmp_path / "site", from_="senses", until="senses")
    draw_sheet(tmp_path / "site", tmp_path / "sheet.csv")
    cells = [cell for row in read(tmp_path / "sheet.csv") for cell in row]
    assert "'=1+1#0" in cells
    assert not any(cell.startswith(tuple("=+-@")) or ";" in cell for cell in cells)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("line_end", ["\r\n", "\n"])
def test_sheets_as_spreadsheets_save_them(tmp_path, encoding, delimiter, line_end):
    rows = [["My sheet"], [], ["Verdict", "KIND", "sense"], *ROWS[1:], ["", "", ""]]
    rows = [["", *reversed(row)] for row in rows]
    path = saved(tmp_path / "s", rows, encoding, delimiter=delimiter, lineterminator=line_end)
    assert {figure.measure: figure.value for figure in score_sheet(path)} == SCORES


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([*ROWS[:2], ["maybe", "link"]], "line 3: 'maybe' is no verdict"),
        ([*ROWS[:2], ["yes", "lnk"]], "line 3: the kind 'lnk'"),
        (ROWS[1:], "Keep the header"),
        ([["PK\x03\x04\0\0"]], "save it as CSV"),
        ([ROWS[0], ["", "link"]], "no row is judged"),
    ],
)
def test_bad_sheets_are_named(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        score_sheet(saved(tmp_path / "sheet.csv", rows))
