"""pySHACL's own parts in a release: the metadata, a sample of senses, and all where it is alone."""

import gzip
import shutil
import sys

import harld
from harld.publish.validation import engines, releases
from harld.publish.validation.files import validate_metadata
from harld.workspace.releases import NTRIPLES, live_release
from tests.support import DATA


def without(release, folder, *marks):
    """The release's main dump without the lines that hold all the marks."""
    lines = gzip.decompress((release.dumps / NTRIPLES).read_bytes()).splitlines(keepends=True)
    kept = (line for line in lines if not all(mark in line for mark in marks))
    (folder / NTRIPLES).write_bytes(gzip.compress(b"".join(kept)))
    return folder / NTRIPLES


def test_a_release_is_built_and_faulted_where_shacl_is_not_installed(site, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "shacl", None)
    assert engines.fastest_engine().check is engines.check_with_pyshacl
    release = harld.build(DATA / "senses.tsv", site, from_="senses").release
    dump = without(release, tmp_path, b"mouse-n-1> ", b"isSenseOf")
    (violation,) = releases.validate_dump(dump, release.iris, jobs=2).violations
    assert violation.node.endswith("/sense/mouse-n-1>")


def test_the_sample_finds_what_a_blind_engine_would_pass(small_site, tmp_path, monkeypatch):
    release = live_release(small_site)
    monkeypatch.setattr(engines, "check_with_shacl", lambda *_: [])
    assert releases.validate_dump(release.dumps / NTRIPLES, release.iris)
    report = releases.validate_dump(
        without(release, tmp_path, b"#concept> ", b"inScheme"), release.iris
    )
    assert 1 < len(report.violations) <= releases.SAMPLED_SENSES


def test_faulty_metadata_does_not_conform(small_site, site):
    metadata = live_release(shutil.copytree(small_site, site)).dumps / "metadata.ttl"
    assert harld.validate(site)
    metadata.write_text(metadata.read_text().replace("dcat:downloadURL", "dcat:address"))
    assert {one.message for one in validate_metadata(live_release(site)).violations} == {
        "needs exactly one address to download it from"
    }
