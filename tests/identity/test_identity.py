"""What a consumer finds at a URI after a rebuild."""

import shutil

import pytest

import harld
from tests.support.sites import ANIMAL, COWARD, DEVICE, Reader, dump_of, publish

FIRST = {"mouse-0": ANIMAL, "mouse-1": DEVICE, "cursor-0": "mouse-1 pointer caret arrow icon"}
PUBLIC = "https://example.org/words/"


def words(members):
    return set(members.split())


def test_a_meaning_keeps_its_uri_when_the_numbers_swap(site):
    publish(site, FIRST)
    device = DEVICE.replace("keypad", "touchpad")
    swapped = {"mouse-0": device, "mouse-1": f"mole {ANIMAL}", "cursor-0": "mouse-0 pointer caret"}
    data = Reader(publish(site, swapped))
    assert data.members("sense/mouse-n-0") == words(f"mole {ANIMAL}")
    assert data.members("sense/mouse-n-1") == words(device)
    assert "sense/mouse-n-1" in data.values("sense/cursor-n-0", "har:related")
    shown = harld.show(site, "mouse")
    assert [(s.cid, s.uri[-9:], s.related[0]) for s in shown] == [
        (0, "mouse-n-0", "mole"),
        (1, "mouse-n-1", "keyboard"),
    ]
    exported = {(w, cid): cluster for w, cid, cluster, _ in harld.export(site, "senses").rows()}
    assert exported["mouse#NN", 1].startswith("keyboard#")
    assert exported["cursor#NN", 0].startswith("mouse#NN#1:")


def test_a_build_that_stops_early_shows_the_numbers_it_would_publish(site):
    publish(site, FIRST)
    register = (site / "ids.tsv").read_bytes()
    publish(site, {"mouse-0": DEVICE, "mouse-1": COWARD}, until="senses")
    shown = [(sense.cid, sense.related[0], sense.uri) for sense in harld.show(site, "mouse")]
    assert shown == [(1, "keyboard", None), (2, "coward", None)]
    assert (site / "ids.tsv").read_bytes() == register


def test_a_vanished_sense_resolves_and_comes_back(site):
    first = Reader(publish(site, FIRST))
    data = Reader(publish(site, {"mouse-0": ANIMAL, "mouse-1": COWARD}))
    assert data.is_retired("sense/mouse-n-1") and data.is_retired("sense/mouse-n-1#concept")
    assert data.label("sense/mouse-n-1") == first.label("sense/mouse-n-1")
    assert not data.successors("sense/mouse-n-1") and not data.members("sense/mouse-n-1")
    assert data.members("sense/mouse-n-2") == words(COWARD)
    assert data.values("entry/mouse-n", "ontolex:sense") == {"sense/mouse-n-0", "sense/mouse-n-2"}
    assert data.label("entry/cursor-n") == "cursor" and data.label("entry/caret-n") == "caret"

    data = Reader(publish(site, {"mouse-0": f"touchpad {DEVICE}"}))
    assert data.members("sense/mouse-n-1") == words(f"touchpad {DEVICE}")
    assert [data.is_retired(f"sense/mouse-n-{cid}") for cid in range(3)] == [True, False, True]


def test_merged_and_split_senses_name_their_successors(site):
    publish(site, {"mouse-0": ANIMAL, "mouse-1": DEVICE})
    data = Reader(publish(site, {"mouse-0": f"{ANIMAL} {DEVICE}"}))
    assert data.members("sense/mouse-n-2") == words(f"{ANIMAL} {DEVICE}")
    for old in ("sense/mouse-n-0", "sense/mouse-n-1"):
        assert data.is_retired(old) and data.successors(old) == {"sense/mouse-n-2"}
        assert data.successors(f"{old}#concept") == {"sense/mouse-n-2#concept"}

    data = Reader(publish(site, {"mouse-0": f"mole {ANIMAL}", "mouse-1": f"touchpad {DEVICE}"}))
    assert data.successors("sense/mouse-n-2") == {"sense/mouse-n-0", "sense/mouse-n-1"}
    assert not data.is_retired("sense/mouse-n-0") and not data.is_retired("sense/mouse-n-1")


def test_a_bare_sense_is_known_by_what_points_to_it(site):
    publish(site, {"cat-0": f"bat-3 {ANIMAL}", "club-0": "bat-7 racket stick mallet"})
    data = Reader(publish(site, {"cat-0": f"bat-7 {ANIMAL}", "drum-0": "bat-3 gong bell horn"}))
    assert "sense/bat-n-3" in data.values("sense/cat-n-0", "har:related")
    assert data.is_retired("sense/bat-n-7")
    assert "sense/bat-n-4" in data.values("sense/drum-n-0", "har:related")


@pytest.mark.parametrize("in_folder", [True, False])
def test_the_register_rebuilds_the_site_on_another_machine(site, tmp_path, in_folder):
    publish(site, FIRST, base_uri=PUBLIC)
    second = {"mouse-0": COWARD, "mouse-1": ANIMAL}
    here = publish(site, second, accept_retirements=True)
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    register = (elsewhere if in_folder else tmp_path) / "ids.tsv"
    # As git checks it out on Windows.
    register.write_bytes((site / "ids.tsv").read_bytes().replace(b"\n", b"\r\n"))
    ids = None if in_folder else register
    with pytest.raises(harld.HarldError, match="--change-uris"):
        publish(elsewhere, second, ids=ids)
    with pytest.raises(harld.HarldError, match="--accept-retirements"):
        publish(elsewhere, {"cat-0": DEVICE}, base_uri=PUBLIC, ids=ids)
    there = publish(elsewhere, second, base_uri=PUBLIC, ids=ids)
    assert dump_of(there) == dump_of(here)
    assert there.number == 3 and "@release\t3\n" in register.read_text()


def test_a_lost_or_outdated_register_changes_nothing(site):
    publish(site, FIRST)
    outdated = (site / "ids.tsv").read_bytes()
    publish(site, {"mouse-0": COWARD})
    current = (site / "ids.tsv").read_bytes()
    assert {line[:1] for line in set(outdated.splitlines()) - set(current.splitlines())} == {b"@"}
    for restore in (lambda path: path.write_bytes(outdated), lambda path: path.unlink()):
        restore(site / "ids.tsv")
        assert publish(site, {"mouse-0": COWARD}).number == 2
        assert (site / "ids.tsv").read_bytes() == current


def test_a_register_that_cannot_be_trusted_is_refused(site, tmp_path):
    publish(site, FIRST)
    publish(tmp_path / "other", {"mouse-0": COWARD})
    shutil.copy(tmp_path / "other" / "ids.tsv", site)
    with pytest.raises(harld.InputError, match=r"ids.tsv, line \d+: mouse-n-0 has another meaning"):
        publish(site, FIRST)
    (site / "ids.tsv").write_text("id\ttitle\tmembers\n<<<<<<< HEAD\n")
    with pytest.raises(harld.InputError, match=r"line 2.*names no entry or sense"):
        publish(site, FIRST)
    with pytest.raises(harld.InputError, match="no such file"):
        publish(tmp_path / "third", FIRST, ids=tmp_path / "mistyped.tsv")


def test_only_a_loopback_base_changes_without_a_flag(site):
    publish(site, FIRST, base_uri="http://127.0.0.1:9000/")
    publish(site, FIRST, reset="base-uri")
    publish(site, FIRST, base_uri=PUBLIC)
    moved = {"base_uri": "https://example.net/"}
    for change in (
        moved,
        {"reset": "base-uri"},
        {"base_uri": PUBLIC, "namespace": "https://example.net/har#"},
    ):
        with pytest.raises(harld.HarldError, match=f"--base-uri {PUBLIC}.*--change-uris"):
            publish(site, FIRST, **change)
    assert publish(site, FIRST, **moved, change_uris=True).number == 4
    assert publish(site, FIRST, **moved).number == 4


def test_the_demo_does_not_replace_a_publishers_site(site):
    publish(site, FIRST)
    with pytest.raises(harld.HarldError, match="a site of your own"):
        harld.build_demo(site)
