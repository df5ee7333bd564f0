"""A workspace of any format opens, whole, in this version."""

import json
import os
import shutil
from pathlib import Path

import pytest
import rdflib

import harld
from harld.api.diff import diff
from harld.api.releases import rollback
from harld.publish.contents import Contents
from harld.publish.site.reader import Index
from harld.publish.site.writer import write_index
from harld.serve.live import LiveRelease
from harld.workspace.builds import current_build
from harld.workspace.folder import FORMAT
from harld.workspace.releases import Release, live_release
from harld.workspace.store import open_store
from tests.support.running import serving
from tests.support.sites import ANIMAL, COWARD, DEVICE, Reader, publish


@pytest.fixture
def old(site):
    return shutil.copytree(Path(__file__).with_name("format-1"), site)


def test_it_is_read(old):
    animal, device = harld.show(old, "mouse")
    assert (animal.uri, animal.related[0]) == ("https://example.org/sense/mouse-n-0", "rat")
    assert (device.title, device.links[0].synset) == ("mouse (for computers)", "03793489-n")
    assert harld.export(old, "senses")["cid"].to_list() == [0, 1]
    assert harld.query(old, "ASK { <sense/mouse-n-2> owl:deprecated true }")
    assert harld.validate(old)
    assert diff(old).filter(kind="sense")["change"].to_list() == ["changed", "retired"]
    assert rollback(old).number == 1 and len(harld.show(old, "mouse")) == 3


def test_it_is_served(old):
    with serving(old) as server:
        assert "A. Lexicographer" in server.page("sense/mouse-n-1").text
        assert server.get("dumps/1/harld.nt.gz").is_success


def test_it_is_built_on(old):
    senses = {"mouse-0": COWARD, "mouse-1": ANIMAL, "mouse-2": DEVICE}
    release = publish(old, senses, base_uri="https://example.org/")
    data = Reader(release)
    assert release.number == 3 and "coward" in data.members("sense/mouse-n-2")
    assert data.label("sense/mouse-n-1") == "mouse (for computers)"


def test_after_a_rollback_it_has_that_releases_settings(old):
    assert current_build(old).record.stages
    rollback(old)
    build = current_build(old)
    assert (build.settings.base_uri, build.record.stages) == ("https://example.org/", [])
    assert harld.evaluate_workspace(old, "structure")[3].value == 3


@pytest.mark.parametrize("number", [1, 2])
def test_its_documents_are_made_of_exactly_its_dumped_triples(old, number):
    release = Release(old / "releases" / str(number))
    write_index(Contents(release.tables, release.settings), release.index)
    index, dumped = Index(release.index), Reader(release).graph
    names = {str(subject).removeprefix(release.iris.base) for subject in dumped.subjects()}
    served = rdflib.Graph().parse(data=index.prefixes + index.turtle(names), format="turtle")
    dumped.remove((None, rdflib.URIRef(release.iris.expand("lime:entry")), None))
    assert set(served) == set(dumped)


def test_it_is_served_from_a_read_only_mount_without_todays_index(old, tmp_path, monkeypatch):
    open_store(live_release(old))
    before = set(old.rglob("*"))
    monkeypatch.setattr(os, "access", lambda *_: False)  # the tests may run as root
    (scratch := tmp_path / "scratch").mkdir()
    index = Index(Path(LiveRelease(old, scratch).watch.served.index_path))
    assert index.details("sense/mouse-n-1").title == "mouse (for computers)"
    assert set(old.rglob("*")) == before


def test_a_build_marks_it_as_the_current_format(old):
    publish(old, {"mouse-0": ANIMAL, "mouse-1": DEVICE}, base_uri="https://example.org/")
    assert json.loads((old / "workspace.json").read_text()) == {"format": FORMAT}
    assert rollback(old).number == 2 and harld.wsd(old, "A rat and a mouse.")[-1].sense


def test_format_2_opens_with_its_counts_sentences_and_vectors(site):
    shutil.copytree(Path(__file__).with_name("format-2"), site)
    senses = {sense.sources[0]: sense for sense in harld.show(site, "mouse")}
    assert [sense.count for sense in senses.values()] == [16, 8]
    assert harld.wsd(site, "They upgraded the mouse.")[-1].sense == senses["devices.txt"].uri
    assert harld.validate(site)
    with serving(site) as server:
        assert "rat (a rodent)" in server.page("sense/rat-n-0").text
