"""Kills, full disks, rival builds and foreign folders."""

import shutil
import signal
from types import SimpleNamespace

import pytest

import harld
from harld.core import progress
from harld.workspace.atomic import DRAFT
from harld.workspace.integrity import is_whole
from harld.workspace.releases import live_release
from tests.pipeline import faults
from tests.support.corpus import write_text
from tests.support.sites import ANIMAL, DEVICE, dump_of, publish, write_senses


def lasting_files(site):
    """The bytes of all that an undisturbed build would write the same."""
    patterns = ("ids.tsv", "live", "releases/*/ids.tsv", "releases/*/dumps/*.gz")
    return {p.relative_to(site): p.read_bytes() for pattern in patterns for p in site.glob(pattern)}


def assert_whole(site, number):
    release = live_release(site)
    (row,) = harld.query(site, "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")
    assert release.number == number and is_whole(release, "dumps", read_all=True)
    assert int(row["n"].value) == release.manifest.counts.triples


def test_a_build_killed_in_every_stage_ends_with_the_same_bytes(site, tmp_path):
    publish(site, {"mouse-0": DEVICE, "bat-0": ANIMAL})
    calm = shutil.copytree(site, tmp_path / "calm")
    corpus, log = write_text(tmp_path / "corpus"), tmp_path / "log"
    settings = {"examples": 1, "multiwords": "none", "language": "en"}
    harld.build(corpus, calm, jobs=1, **settings)

    log.touch()
    while code := faults.exit_code(faults.build_until_a_new_moment, log, corpus, site, settings):
        assert code == -signal.SIGKILL
        assert_whole(site, 2 if "latest.json" in log.read_text() else 1)
    stages = {
        f"stages/{n}-*"
        for n in ("counts", "thesaurus", "uses", "clustering", "inventory", "alignment")
    }
    others = {
        "parsed/*-*.parquet",
        "encoded/*.npy",
        "Writing",
        "Loading the store",
        "releases/2",
        "ids.tsv",
        "live",
    }
    assert stages | others <= set(log.read_text().splitlines())
    assert lasting_files(site) == lasting_files(calm)
    assert not list(site.rglob(f"{DRAFT}*"))


def test_a_full_disk_leaves_the_live_release_whole(site, tmp_path):
    publish(site, {"mouse-0": DEVICE})
    calm, log = shutil.copytree(site, tmp_path / "calm"), tmp_path / "log"
    senses = {f"word{n}-0": " ".join(f"w{n * m}" for m in range(1, 9)) for n in range(1, 40)}
    source, settings = tmp_path / "senses.tsv", {"from_": "senses", "language": "fi"}
    publish(calm, senses)
    # A table, a dump and the store are each the first to be too large.
    for size in (1000, 12_000, 60_000):
        assert (
            faults.exit_code(faults.build_with_files_up_to, size, log, source, site, settings) == 0
        )
        assert "The disk has no room" in log.read_text()
        log.unlink()
        assert_whole(site, 1)
        assert not list(site.rglob(f"{DRAFT}*"))
    publish(site, senses)
    assert lasting_files(site) == lasting_files(calm)


def test_a_store_that_will_not_fit_is_not_begun(site, heard, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10_000))
    with pytest.raises(harld.HarldError, match=r"needs about .* of disk space"):
        publish(site, {"mouse-0": DEVICE})
    assert "Loading the store" not in heard.tasks


def test_a_second_build_is_refused_while_the_first_runs(site, tmp_path, run_harld):
    other = write_senses(tmp_path / "other.tsv", {"bat-0": ANIMAL})
    rivals = []

    class Rival(progress.Listener):
        def start(self, task, total):
            if task == "Loading the store":
                rivals.append(run_harld("build", other, "--from", "senses", "--out", site))

    with progress.listening(Rival()):
        release = publish(site, {"mouse-0": DEVICE})
    assert rivals[0].returncode == 1 and "Another harld is already changing" in rivals[0].stderr
    assert dump_of(release) == dump_of(publish(tmp_path / "calm", {"mouse-0": DEVICE}))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.txt", "mine"),
        (".profile", "mine"),
        ("live", "1"),
        ("workspace.json", '{"format": 1, "projects": {}}'),
        ("workspace.json", "not JSON"),
    ],
)
def test_a_folder_of_other_things_is_left_alone(site, name, text):
    site.mkdir()
    (site / name).write_text(text)
    for out in (site, site / name):
        with pytest.raises(harld.HarldError, match="holds other things"):
            harld.build(write_senses(site.with_name("in.tsv"), {"bat-0": ANIMAL}), out)
    assert {path.name: path.read_text() for path in site.iterdir()} == {name: text}
