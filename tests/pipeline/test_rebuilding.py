"""A rebuild loses nothing, and a trial leaks nothing."""

import json
import shutil

import pytest

import harld
from tests.support import ROOT
from tests.support.running import serving
from tests.support.sites import ANIMAL, COWARD, DEVICE, live_triples, publish, write_senses

PUBLIC = "https://words.example.org/"
ONE = {"mouse-0": ANIMAL, "mouse-1": DEVICE}


def test_a_flag_is_needed_only_to_change_a_setting(site, run_harld, tmp_path):
    source = write_senses(tmp_path / "senses.tsv", ONE)
    (tmp_path / "c.tsv").write_text("mouse-n-1\thide\n")
    flags = "--from senses --language de --creator Ada --title Old --corrections c.tsv"
    assert run_harld("build", source, "--out", site, *flags.split(), cwd=tmp_path).returncode == 0
    (tmp_path / "c.tsv").write_text("mouse-n-0\thide\n")
    done = run_harld("build", source, "--out", site, "--title", "New", "--reset", "creator")
    assert 'title from "Old" to "New"' in done.stderr and 'language = "de"' in done.stderr
    assert "Senses added: 1. Senses retired: 1." in done.stdout
    assert [sense.cid for sense in harld.show(site, "mouse")] == [1]
    assert harld.diff(site).filter(kind="setting").select("old", "new").rows() == [
        ('title = "Old"', 'title = "New"'),
        ('creator = "Ada"', "creator = null"),
    ]
    assert harld.build(source, site, from_="senses", reset="all").release.settings.language == "en"


def test_the_workspaces_own_file_is_read_each_time(site):
    site.mkdir()
    (site / "harld.toml").write_text('title = "Ours"\nmax-related = 3\n')
    assert publish(site, ONE).settings.title == "Ours"
    (site / "harld.toml").write_text('title = "Still ours"\n')
    settings = publish(site, ONE).settings
    assert (settings.title, settings.max_related) == ("Still ours", 50)


@pytest.mark.parametrize("lost", ["", "latest.json"])
def test_a_workspace_of_format_1_keeps_its_settings(site, tmp_path, lost):
    shutil.copytree(ROOT / "tests" / "workspace" / "format-1", site)
    before = harld.list_releases(site)[-1].settings
    if lost:
        (site / lost).write_text("")
    source = write_senses(tmp_path / "senses.tsv", ONE)
    after = harld.build(source, site, from_="senses", accept_retirements=True).release
    assert after.settings == before and before.base_uri != "http://localhost:8000/"
    assert after.manifest.settings["type-threshold"] == 0.85


def test_retiring_much_of_a_public_site_must_be_accepted(site):
    publish(site, ONE, base_uri=PUBLIC)
    with pytest.raises(harld.HarldError, match=r"(?s)2 of the site's 2 .*mouse-n-0.*--accept-ret"):
        publish(site, {"cat-0": COWARD})
    assert [release.number for release in harld.list_releases(site)] == [1]
    assert publish(site, {"cat-0": COWARD}, accept_retirements=True).number == 2
    with pytest.raises(harld.HarldError, match="--accept-retirements"):
        publish(site, ONE)


def test_the_first_public_release_starts_a_clean_history(site):
    publish(site, {"secret-0": COWARD, "mouse-7": DEVICE})
    (site / "corrections.tsv").write_text("mouse-n-7\ttitle\tmouse (gadget)\nsecret-n-0\thide\n")
    publish(site, ONE, base_uri=PUBLIC)
    assert {s.cid: s.title for s in harld.show(site, "mouse")}[7] == "mouse (gadget)"
    for text in (live_triples(site), (site / "ids.tsv").read_text()):
        assert "secret" not in text and "weakling" not in text
    with serving(site) as server:
        assert "dumps/1/" not in server.page("dumps/").text
        for path in ("dumps/1/", "dumps/1/harld.nt.gz", "sense/secret-n-0"):
            assert server.get(path).status_code == 404


def test_a_public_site_keeps_its_history_through_a_trial(site):
    publish(site, ONE, base_uri=PUBLIC)
    publish(site, {"mouse-0": ANIMAL}, reset="base-uri", change_uris=True, accept_retirements=True)
    harld.prune(site, keep=1)
    publish(site, {"mouse-0": ANIMAL}, base_uri=PUBLIC)
    assert harld.query(site, "ASK { <sense/mouse-n-1> owl:deprecated true }")


def test_a_rollback_names_the_hidden_senses_that_it_brings_back(site, heard):
    publish(site, ONE)
    (site / "corrections.tsv").write_text("mouse-n-1\thide\n")
    publish(site, ONE)
    assert not publish(site, {"mouse-0": ANIMAL}).manifest.stale_corrections
    harld.rollback(site, 1)
    assert "published again: mouse-n-1." in heard.notes[-1]


def test_the_demo_keeps_its_port(demo_site, site):
    shutil.copytree(demo_site, site)
    manifest = site / "releases" / "1" / "release.json"
    saved = json.loads(manifest.read_text())
    saved["settings"]["base-uri"] = "http://localhost:8123/"
    manifest.write_text(json.dumps(saved))
    assert harld.build_demo(site).release.iris.base == "http://localhost:8123/"


def test_an_erased_word_goes_from_a_running_site_and_from_later_builds(site, run_harld):
    senses = {**ONE, "Zorbson-0": COWARD, "cat-0": f"Zorbson-0 {ANIMAL}"}
    publish(site, senses)
    (site / "corrections.tsv").write_text("cat-n-0\ttitle\tcat of Zorbson\n")
    publish(site, senses)
    with serving(site) as server:
        assert "held it: 1, 2." in run_harld("erase", site, "zorbson").stdout
        for path in ("entry/Zorbson-n", "sense/Zorbson-n-0", "doc/sense/Zorbson-n-0.html"):
            assert server.get(path).status_code == 410
        assert server.get("entry/weakling-n").status_code == 303
        assert "Zorbson" not in server.query("SELECT * { ?s ?p ?o }").text
    assert harld.validate(site)
    publish(site, {**senses, "dog-0": "Zorbson wolf"})
    assert "Zorbson" not in live_triples(site) + (site / "ids.tsv").read_text()


@pytest.mark.parametrize("cut", [0.9, 0.5])
@pytest.mark.parametrize("at_line_end", [True, False])
def test_a_register_that_is_cut_off_loses_no_id(site, tmp_path, cut, at_line_end):
    publish(site, ONE)
    whole = (site / "ids.tsv").read_text()
    part = whole[: int(cut * len(whole))]
    part = part[: part.rindex("\n") + 1] if at_line_end else part.rstrip()
    (site / "ids.tsv").write_text(part)
    publish(site, ONE)
    assert (site / "ids.tsv").read_text() == whole
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "ids.tsv").write_text(part)
    with pytest.raises(harld.InputError, match="cut off"):
        publish(elsewhere, ONE)


@pytest.mark.parametrize("name", ["live", "latest.json", "releases/1/release.json"])
@pytest.mark.parametrize("text", [b"", b"\xff\x00../"])
def test_a_damaged_record_is_named_and_a_build_gets_past_it(site, name, text):
    publish(site, ONE, title="Kept")
    (site / name).write_bytes(text)
    if name != "latest.json":
        with pytest.raises(harld.InputError, match=name):
            harld.query(site, "ASK {}")
    assert publish(site, ONE).settings.title == "Kept"
    assert len(harld.show(site, "mouse")) == 2


@pytest.mark.parametrize("address", ["http://[/", "http://[:::]/", "http://a:99999/", "http://:1/"])
def test_a_malformed_address_is_refused(site, address):
    for name in ("base_uri", "namespace", "license"):
        with pytest.raises(harld.HarldError, match="must be an http or https address"):
            publish(site, ONE, **{name: address})


def test_far_too_many_jobs_do_no_harm(site):
    assert publish(site, ONE, jobs=100_000).number == 1
