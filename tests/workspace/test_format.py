"""A workspace of format 1 opens, whole, in this version."""

import shutil
from pathlib import Path

import pytest

import harld
from harld.api.diff import diff
from harld.api.releases import rollback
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
