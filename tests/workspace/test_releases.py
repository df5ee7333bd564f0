"""Listing, comparing, going back to and pruning releases, also under a running server."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

import harld
from harld.api.diff import diff
from harld.api.releases import list_releases, prune, rollback
from harld.workspace.releases import live_release
from tests.support.running import serving, wait_until
from tests.support.sites import ANIMAL, COWARD, DEVICE, dump_of, publish

ONE = {"mouse-0": ANIMAL, "mouse-1": DEVICE}
TWO = {"mouse-0": COWARD, "mouse-1": ANIMAL.replace("gerbil", "mole")}
THREE = {"mouse-0": f"{ANIMAL} {COWARD}"}
COUNT = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"


@pytest.fixture(scope="module")
def three_releases(tmp_path_factory):
    site = tmp_path_factory.mktemp("three") / "site"
    for senses in (ONE, TWO, THREE):
        publish(site, senses)
    return site


@pytest.fixture
def copy(three_releases, site):
    return shutil.copytree(three_releases, site)


def test_diff_lists_senses_added_retired_and_changed(three_releases, run_harld):
    assert diff(three_releases, 1, 2).rows() == [
        (
            "changed",
            "sense",
            "sense/mouse-n-0",
            "mouse (like: rat, rabbit); loses gerbil",
            "mouse (like: rat, rabbit); gains mole",
        ),
        ("retired", "sense", "sense/mouse-n-1", "mouse (like: keyboard, trackball)", None),
        ("added", "sense", "sense/mouse-n-2", None, "mouse (like: coward, weakling)"),
    ]
    assert diff(three_releases, 2, 2).is_empty()
    assert diff(three_releases, new=1)["change"].to_list() == ["added", "added"]
    printed = run_harld("diff", three_releases).stdout
    assert printed.count("replaced by sense/mouse-n-3") == 2
    assert printed.endswith("senses added: 1, senses retired: 2\n")
    with pytest.raises(harld.HarldError, match=r"no release 7\. It keeps: 1, 2, 3"):
        diff(three_releases, 7)


def test_diff_lists_links(site):
    table = site.with_name("table.tsv")
    for rows in (
        ["0\tlink\t02330245-n", "1\tunlink"],
        ["0\tlink\t02342885-n", "1\tlink\t03793489-n"],
    ):
        table.write_text("\n".join(f"mouse-n-{row}" for row in rows))
        publish(site, ONE, language="en", corrections=table)
    assert diff(site).filter(kind="link").drop("kind").rows() == [
        (
            "changed",
            "sense/mouse-n-0",
            "wordnet 02330245-n (mouse)",
            "wordnet 02342885-n (hamster)",
        ),
        ("added", "sense/mouse-n-1", None, "wordnet 03793489-n (mouse)"),
    ]
    assert diff(site, 2, 1).filter(kind="link")["change"].to_list() == ["changed", "retired"]


def test_only_stores_go_unasked_and_going_back_rebuilds_one(copy, run_harld):
    assert [release.store.exists() for release in list_releases(copy)] == [False, True, True]
    assert run_harld("rollback", copy, 1).stdout == "Release 1 is live.\n"
    assert [s.related[0] for s in harld.show(copy, "mouse")] == ["rat", "keyboard"]
    assert not harld.query(copy, "ASK { ?s owl:deprecated true }")
    listed = run_harld("releases", copy).stdout.splitlines()[2:]
    assert [line.endswith("live") for line in listed] == [True, False, False]
    with pytest.raises(harld.HarldError, match="No release before 1"):
        rollback(copy)
    # Numbers that the withdrawn releases gave out stay taken.
    assert publish(copy, {"mouse-0": "one two three"}).number == 4
    assert harld.show(copy, "mouse")[0].cid == 4


def test_a_store_is_kept_if_its_dump_is_damaged(copy):
    second = list_releases(copy)[1]
    (second.dumps / "harld.nt.gz").write_bytes(dump_of(second)[:-9])
    publish(copy, ONE)
    assert second.store.exists()
    (second.tables / "words.parquet").unlink()
    with pytest.raises(harld.HarldError, match=r"words\.parquet.*from a backup"):
        rollback(copy, 2)
    assert live_release(copy).number == 4


def test_prune_keeps_the_live_and_the_newest_release(copy):
    assert {path.parent.name for path in prune(copy)} == {"stages"}
    rollback(copy, 1)
    assert prune(copy, keep=1) == [copy / "releases" / "2"]
    stages = set(copy.glob("stages/*"))
    assert publish(copy, THREE).number == 3 and set(copy.glob("stages/*")) == stages
    with pytest.raises(harld.HarldError, match="at least 1"):
        prune(copy, keep=0)


@pytest.mark.parametrize("lost", ["CURRENT", "*.sst"])
def test_a_store_that_cannot_be_opened_is_rebuilt(copy, lost):
    release = live_release(copy)
    for path in release.store.glob(lost):
        path.write_bytes(b"of another version")
    (row,) = harld.query(copy, COUNT)
    assert int(row["n"].value) == release.manifest.counts.triples


def test_a_newer_format_is_refused(copy):
    (copy / "workspace.json").write_text(json.dumps({"format": 99, "more": "to come"}))
    for action in (lambda: publish(copy, ONE), lambda: harld.show(copy, "mouse")):
        with pytest.raises(harld.HarldError, match=r"newer workspace format 99.*Upgrade harld"):
            action()


def test_a_server_follows_releases_without_failing_a_request(site):
    dumps, done = [dump_of(publish(site, ONE))], Event()
    with serving(site) as server, ThreadPoolExecutor(3) as clients:

        def keep_asking(path):
            statuses = []
            while not done.wait(0.01):
                statuses.append(server.get(path, follow_redirects=True).status_code)
            return statuses

        def await_dump(dump):
            wait_until(
                lambda: server.get("dumps/harld.nt.gz", follow_redirects=True).content == dump
            )

        paths = ("sense/mouse-n-1", "doc/entry/mouse-n.html", "sparql?query=ASK%7B?s%20?p%20?o%7D")
        asking = [clients.submit(keep_asking, path) for path in paths]
        try:
            for senses in (TWO, THREE):
                dumps.append(dump_of(publish(site, senses)))
                await_dump(dumps[-1])
            assert [server.get(f"dumps/{n}/harld.nt.gz").content for n in (1, 2, 3)] == dumps
            assert "mouse-n-3" in server.get("doc/sense/mouse-n-0.ttl").text
            assert "mouse-n-3" in server.page("sense/mouse-n-0").text
            rollback(site, 1)
            await_dump(dumps[0])
            assert "deprecated" in server.get("doc/sense/mouse-n-3.ttl").text
            assert server.page("sense/mouse-n-3").is_success
            assert server.page("entry/coward-n").is_success
            publish(site, TWO)
            prune(site, keep=1)
            wait_until(lambda: server.get("dumps/1/harld.nt.gz").status_code == 404)
        finally:
            done.set()
        assert [set(one.result()) for one in asking] == [{200}] * 3
