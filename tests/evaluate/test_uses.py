"""Scoring senses against labelled uses."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import harld
from harld.evaluate.agreement import adjusted_rand, b_cubed
from harld.evaluate.labelled_uses import read_labelled_uses

ROWS = [
    "mouse\trodent\tA rat and a \tmouse\t.",
    "mouse\trodent\tThe \tmice\t and the rabbits.",
    "mouse\tdevice\tA keyboard and a \tmouse\t.",
    "mouse\tdevice\tA joystick, a keyboard or a \tmouse\t",
    "xyzzy\t1\tA \txyzzy\t.",
    "xyzzy\t1\tOne \txyzzy\t.",
    "xyzzy\t2\tNo \txyzzy\t.",
]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=15))
def test_the_measures_equal_their_definitions(uses):
    pairs = np.array([(a[0] == b[0], a[1] == b[1]) for a, b in itertools.combinations(uses, 2)])
    both, first, second = pairs.all(axis=1).mean(), *pairs.mean(axis=0)
    room = (first + second) / 2 - first * second
    expected = (both - first * second) / room if room else 1
    assert adjusted_rand(*zip(*uses, strict=True)) == pytest.approx(expected)
    recall, precision = (
        np.mean([uses.count(use) / sum(other[side] == use[side] for other in uses) for use in uses])
        for side in (0, 1)
    )
    assert b_cubed(*zip(*uses, strict=True)) == pytest.approx(2 / (1 / recall + 1 / precision))


def test_a_word_without_senses_scores_as_one_sense(small_site, tmp_path):
    (path := tmp_path / "uses.tsv").write_text("\n".join(ROWS))
    halves = [harld.evaluate_uses(small_site, path, words)[0] for words in ("tuning", "held-out")]
    assert sorted((one.value, one.n) for one in halves) == [(0, 1), (1, 1)]
    assert harld.evaluate_uses(small_site, path, "all")[0].value == 0.5


def test_a_saved_file_reads_as_a_clean_one(tmp_path):
    (tmp_path / "clean").write_text("\n".join(ROWS))
    saved = [
        "\ufeffMy labels",
        "Word\tMeaning\tLeft\tTarget\tRight",
        *ROWS[:2],
        "",
        "\t\t",
        *ROWS[2:],
    ]
    (tmp_path / "saved").write_text("\r\n".join(saved), encoding="utf-8")
    assert read_labelled_uses(tmp_path / "saved").equals(read_labelled_uses(tmp_path / "clean"))


def test_a_header_names_the_columns_in_any_order(tmp_path):
    (tmp_path / "clean").write_text("\n".join(ROWS))
    rows = (
        ["note", *row.split("\t")[::-1]] for row in ["word\tmeaning\tleft\ttarget\tright", *ROWS]
    )
    (tmp_path / "saved").write_text("\n".join('"' + '"\t"'.join(cells) + '"' for cells in rows))
    assert read_labelled_uses(tmp_path / "saved").equals(read_labelled_uses(tmp_path / "clean"))


def test_a_short_row_is_named(tmp_path):
    (tmp_path / "uses").write_text(f"{ROWS[0]}\nmouse,1,a,mouse,.")
    with pytest.raises(harld.InputError, match="line 2: each row must be word<TAB>"):
        read_labelled_uses(tmp_path / "uses")
