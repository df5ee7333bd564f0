"""The matcher and the register, without publishing."""

import dataclasses
import tracemalloc

import polars as pl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from harld.core.iris import Iris
from harld.core.tables import Inventory
from harld.identity.matching import number_senses
from harld.identity.register import Register, read_registers


def inventory_of(clusters, lemma="head"):
    """One word's senses, from a mapping of cid to members."""
    lemmas = sorted({lemma, *(member for members in clusters.values() for member in members)})
    clusters = sorted(clusters.items())
    edges = [
        (sense, lemmas.index(member), None, 1 - rank / 1000)
        for sense, (_, members) in enumerate(clusters)
        for rank, member in enumerate(members)
    ]
    words = pl.DataFrame({"lemma": lemmas}).with_columns(pos=pl.lit("NN"), frequency=None)
    senses = pl.DataFrame({"cid": [cid for cid, _ in clusters]}).with_columns(
        word=lemmas.index(lemma), induced=True, share=None, title=pl.lit(lemma)
    )
    return Inventory(
        words=words.with_row_index("word"),
        senses=senses.with_row_index("sense"),
        related=pl.DataFrame(edges, ["sense", "word", "target", "weight"], orient="row"),
    )


def rebuild(register, clusters, lemma="head"):
    """The published numbers, in the order of the given ones, and the register afterwards."""
    senses = number_senses(inventory_of(clusters, lemma), register).senses
    return senses["cid"].to_list(), register.with_published(senses, senses["name"])


def run(start, stop):
    return [f"w{number}" for number in range(start, stop)]


@pytest.mark.parametrize(
    ("before", "after", "numbers"),
    [
        pytest.param({}, {3: run(0, 9), 7: run(9, 20)}, [3, 7], id="a first build keeps its own"),
        pytest.param({0: run(0, 10)}, {0: run(4, 14)}, [0], id="most members stay"),
        pytest.param({0: run(0, 10)}, {0: run(9, 19)}, [1], id="one member stays"),
        pytest.param({0: run(0, 10)}, {0: run(0, 5), 1: run(5, 10)}, [2, 1], id="even split"),
        pytest.param({0: run(0, 12)}, {0: run(9, 12), 1: run(0, 9)}, [1, 0], id="uneven split"),
        pytest.param({0: run(0, 4), 1: run(4, 16)}, {0: run(0, 16)}, [1], id="uneven merger"),
        pytest.param({0: run(0, 8)}, {0: run(20, 70) + run(0, 8)}, [1], id="swallowed"),
        pytest.param({0: run(0, 8)}, {0: run(20, 28), 1: run(30, 38)}, [2, 1], id="never reused"),
    ],
)
def test_worked_examples(before, after, numbers):
    register = rebuild(Register(), before)[1] if before else Register()
    assert rebuild(register, after)[0] == numbers


def test_a_meaning_cannot_drift_away_in_small_steps():
    register, numbers = Register(), []
    for start in range(0, 13, 3):
        (cid,), register = rebuild(register, {0: run(start, start + 12)})
        numbers.append(cid)
    assert numbers[:2] == [0, 0] and numbers[-1] != 0


_CLUSTER = st.lists(st.sampled_from(run(0, 24)), unique=True, max_size=20)
_BUILD = st.dictionaries(st.integers(0, 5), _CLUSTER, min_size=1, max_size=4)


@settings(max_examples=30)
@example([{0: []}, {0: [], 1: []}])
@example([{0: run(0, 9)}, {0: run(1, 9), 1: run(1, 9)}])
@given(st.lists(_BUILD, min_size=2, max_size=3))
def test_numbers_are_distinct_repeatable_and_never_given_to_a_stranger(builds):
    register, first_members = Register(), {}
    for clusters in builds:
        numbers, register = rebuild(register, clusters)
        assert len(set(numbers)) == len(numbers)
        for cid, (_, members) in zip(numbers, sorted(clusters.items()), strict=True):
            first = first_members.setdefault(cid, members)
            assert first == members or set(first) & set(members)
    again, unchanged = rebuild(register, builds[-1])
    assert again == numbers and unchanged.digest() == register.digest()


_LEMMA = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=8)


@settings(max_examples=25)
@example('"', ["quote"])
@given(_LEMMA, st.lists(_LEMMA, max_size=3))
def test_any_lemma_survives_the_file(tmp_path_factory, lemma, members):
    path = tmp_path_factory.getbasetemp() / "ids.tsv"
    register = rebuild(Register(), {2: members}, lemma)[1]
    dataclasses.replace(register, iris=Iris.of("https://example.org/"), release=7).save(path)
    read_registers([path]).save(path)
    read = read_registers([path])
    assert read.digest() == register.digest()
    assert (read.release, read.iris.base) == (7, "https://example.org/")
    assert read.rows.drop("title").equals(register.rows.drop("title"))
    assert rebuild(read, {0: members}, lemma)[0] == [2]


def test_thousands_of_overlapping_senses_are_matched_in_little_memory():
    def senses(own):
        return {cid: [*(f"m{n}" for n in range(22)), f"{own}{cid}"] for cid in range(3000)}

    register = rebuild(Register(), senses("old"))[1]
    tracemalloc.start()
    numbering = number_senses(inventory_of(senses("new")), register)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert numbering.senses["cid"].to_list() == list(range(3000))
    assert len(numbering.successors) == 50 * 3000 and peak < 100 * 2**20
