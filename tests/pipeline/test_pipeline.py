"""Resuming, stopping early, and the same bytes on any number of cores."""

import os

import pytest

import harld
from harld.core.settings import choose
from harld.pipeline.building import building
from tests.support.corpus import write_text
from tests.support.sites import ANIMAL, DEVICE, Reader, publish, write_senses

PLAIN = {"jobs": 1, "multiwords": "none"}


def made_by(site, action):
    """The kinds of stage, shard and release that an action writes or rewrites."""

    def listing():
        return {(path, path.stat().st_mtime_ns) for path in site.glob("[psr]*/*")}

    before = listing()
    action()
    return sorted(
        path.name.rpartition("-")[0] if path.parent.name == "stages" else path.parent.name
        for path, _ in listing() - before
    )


def test_only_what_a_change_affects_is_run_again(site, tmp_path):
    corpus = write_text(tmp_path / "corpus", "animals", "devices")
    settings = dict(PLAIN)

    def rebuilt(**changes):
        settings.update(changes)
        return made_by(site, lambda: harld.build(corpus, site, **settings))

    assert rebuilt(until="counts") == ["counts", "parsed", "parsed"]
    assert rebuilt(until="thesaurus") == ["thesaurus"]
    assert rebuilt(until="senses") == ["clustering", "inventory", "sense-counts", "uses"]
    assert [sense.uri for sense in harld.show(site, "rat")] == [None]
    assert rebuilt(until="links") == [
        "alignment",
        "alignment",
        "definitions",
        "inventory",
        "joined",
        "numbered",
        "vetted",
    ]
    assert rebuilt(until=None) == ["releases"]
    assert rebuilt() == rebuilt(jobs=2) == []
    assert rebuilt(jobs=1, max_related=3) == ["numbered", "releases"]
    assert rebuilt(encoder="none", until="links") == [
        "alignment",
        "inventory",
        "numbered",
        "vetted",
    ]
    assert rebuilt(encoder=None, reset="encoder", until=None) == []
    assert rebuilt(min_word_count=6, until="counts") == ["counts"]
    write_text(corpus, "fruits")
    assert rebuilt() == ["counts", "parsed"]


def test_an_edit_that_keeps_the_size_and_the_date_is_seen(site):
    publish(site, {"mouse-0": ANIMAL})
    source = site.with_name("senses.tsv")
    before = source.stat()
    source.write_text(source.read_text().replace("rat#", "bat#"))
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    release = harld.build(source, site, from_="senses", language="fi").release
    assert "bat" in Reader(release).members("sense/mouse-n-0")


def test_an_input_that_changes_during_a_build_finishes_no_stage(site):
    source = write_senses(site.with_name("senses.tsv"), {"mouse-0": ANIMAL})
    with (
        building(site, choose()) as stages,
        pytest.raises(harld.InputError, match="changed during"),
    ):
        stages.run(
            "imported", lambda *_: write_senses(source, {"mouse-0": DEVICE}), stages.read([source])
        )
    assert not list(site.glob("stages/*"))


def test_any_number_of_cores_gives_the_same_bytes(shared_data, run_harld, tmp_path):
    trees = sorted((shared_data / "treebanks").glob("en_*.conllu.xz"))
    written = []
    for cores in ("1", "5"):
        site = tmp_path / cores
        flags = (
            "--out",
            site,
            "--jobs",
            cores,
            "--examples",
            1,
            "--max-related",
            5,
            "--max-clues",
            3,
        )
        threads = dict.fromkeys(("POLARS_MAX_THREADS", "OMP_NUM_THREADS"), cores)
        done = run_harld("build", *trees, *flags, env=os.environ | threads)
        assert done.returncode == 0, done.stderr
        files = [site / "ids.tsv", *sorted(site.glob("releases/1/dumps/*.gz"))]
        written.append({path.name: path.read_bytes() for path in files})
    assert written[0] == written[1] and len(written[0]["harld.nt.gz"]) > 100_000
