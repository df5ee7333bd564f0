import gzip

import polars as pl
import pytest

import harld
from harld import check_babelnet
from harld.core.resources import SAMPLE
from harld.core.tables import Alignment, Inventory
from harld.lexicon.babelnet.choose import open_source
from harld.lexicon.babelnet.gather import gather, wanted_lemmas
from harld.workspace.builds import current_build
from tests.support import DATA, babelnet
from tests.support import proxy as faults

LEMMAS = ["mouse", "Java", "programming language", "run", 'no "such" \\ word', "keyboard", "big"]


def tables(value, cache, seconds=30):
    lexicon = gather(open_source(value, "en", seconds, cache), LEMMAS, "en", cache)
    return [
        t.rows() for t in (lexicon.synsets, lexicon.senses, lexicon.relations, lexicon.gloss_words)
    ]


def build(out, *lexicons, **settings):
    harld.build(DATA / "senses.tsv", out, from_="senses", lexicon=lexicons, **settings)
    return Alignment.load(current_build(out).alignment)


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    path = tmp_path_factory.mktemp("dump") / "babelnet.nt.gz"
    path.write_bytes(gzip.compress(babelnet.ntriples().encode()))
    return path


@pytest.fixture(scope="module")
def expected(dump, tmp_path_factory):
    return tables(str(dump), tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def endpoint(oxigraph):
    return oxigraph.endpoint("babelnet", babelnet.ntriples())


def test_the_lexicon_holds_what_the_source_says(expected):
    synsets, senses, relations, gloss_words = expected
    numbers = {row[1]: row[0] for row in synsets}
    device = numbers["s03793489n"]
    assert {row[1] for row in senses if row[0] == device} == {"mouse", "computer mouse", "zzlemma"}
    assert (device, "hypernym", numbers["s03277771n"]) in relations
    assert (device, False, "cursor") in gloss_words
    assert "italiana" not in {row[2] for row in gloss_words}
    assert "programming language" in {row[1] for row in senses}


def test_every_source_gives_the_same_lexicon(expected, virtuoso, endpoint, proxy, tmp_path):
    paged = proxy(virtuoso)
    assert tables(f"babelnet:{paged.url}", tmp_path) == expected
    assert any("OFFSET 150" in request["query"] for request in paged.requests)
    assert tables(f"babelnet:{endpoint}", tmp_path) == expected
    assert tables(f"babelnet-api:{proxy(babelnet.api).url}", tmp_path) == expected


@pytest.mark.parametrize(
    ("spoilers", "slept"),
    [
        ([faults.fewer_rows] * 12, []),
        ([faults.out_of_time, faults.fine] * 2, []),
        ([faults.cut_off, faults.status(503), faults.status(500)], [0.5, 1, 2]),
        ([faults.fine, faults.status(429, Retry_After=7)], [7]),
        ([faults.no_rows], [0.5]),
        ([faults.stall], [0.5]),
    ],
)
def test_faults_change_nothing(spoilers, slept, expected, endpoint, proxy, pauses, tmp_path):
    faulty = proxy(endpoint)
    faulty.faults = list(spoilers)
    assert tables(f"babelnet:{faulty.url}", tmp_path, seconds=2) == expected
    assert (faulty.faults, pauses) == ([], slept)


@pytest.mark.parametrize("kind", ["babelnet", "babelnet-api"])
def test_a_small_daily_quota_still_finishes(kind, expected, virtuoso, proxy, key, tmp_path):
    source = proxy(virtuoso if kind == "babelnet" else babelnet.api)
    value, per_day = f"{kind}:{source.url}", 1 if kind == "babelnet" else 40
    stops = 0
    while stops < 30:
        source.quota = len(source.requests) + per_day
        try:
            assert tables(value, tmp_path) == expected
            break
        except harld.HarldError as error:
            assert "quota is spent" in str(error) and key not in str(error)
            assert len(source.requests) == source.quota + 1
            stops += 1
    assert 2 < stops < 30
    assert {request["key"] for request in source.requests} == {key}
    source.quota = 0
    assert tables(value, tmp_path) == expected
    assert not any(key.encode() in path.read_bytes() for path in tmp_path.glob("*.sqlite"))


def test_a_dead_endpoint_stops_the_build_and_publishes_nothing(pauses, tmp_path):
    with pytest.raises(harld.HarldError, match=r"(?s)gave no answer.* 0 of"):
        build(tmp_path, "babelnet")
    assert pauses == [0.5, 1, 2, 4, 8]
    assert not (tmp_path / "live").exists()


def test_an_endpoint_of_something_else_is_not_an_empty_babelnet(oxigraph, expected, tmp_path):
    value = "babelnet:" + oxigraph.endpoint("changing", "<urn:a> <urn:b> <urn:c> .")
    with pytest.raises(harld.HarldError, match="knows none"):
        tables(value, tmp_path)
    oxigraph.endpoint("changing", babelnet.ntriples())
    assert tables(value, tmp_path) == expected


def test_the_most_frequent_lemmas_come_first():
    inventory = Inventory.load(SAMPLE)
    lemmas = wanted_lemmas(inventory)
    induced = inventory.words[inventory.senses.filter("induced")["word"]].sort("frequency")
    assert set(induced["lemma"]) <= set(lemmas)
    assert lemmas.index(induced["lemma"][-1]) < lemmas.index(induced["lemma"][len(induced) // 2])
    assert wanted_lemmas(inventory, 10) == lemmas[:10]


def test_a_lemma_that_was_not_asked_about_gets_no_link_or_type(dump, tmp_path):
    alignment = build(tmp_path, dump, babelnet_lemmas=5, until="links")
    inventory = Inventory.load(current_build(tmp_path).inventory)
    senses = pl.concat([alignment.links["sense"], alignment.types["sense"]])
    lemmas = set(inventory.words["lemma"].gather(inventory.senses["word"].gather(senses)))
    assert lemmas and lemmas <= set(wanted_lemmas(inventory, 5))


def test_nothing_of_babelnet_but_its_ids_is_published(endpoint, proxy, key, tmp_path):
    alignment = build(tmp_path, f"babelnet:{proxy(endpoint).url}")
    assert {"s03793489n", "s02330245n"} <= set(alignment.links.filter("asserted")["synset"])
    assert pl.concat([alignment.links, alignment.types])["evidence"].list.len().max() == 0
    described = alignment.synsets.select("label", "definition", "ili", "parents").unique()
    assert described.rows() == [(None, None, None, [])]
    about_synsets = 'ASK { ?s ?p ?o FILTER STRSTARTS(STR(?s), "http://babelnet.org/") }'
    assert not harld.query(tmp_path, about_synsets)
    assert harld.query(tmp_path, "ASK { ?c skos:closeMatch <http://babelnet.org/rdf/s03793489n> }")
    with_ids = set()
    for path in filter(lambda path: path.is_file(), tmp_path.rglob("*")):
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        assert key.encode() not in data
        if "releases" in path.parts:
            assert b"zzgloss" not in data and b"zzlemma" not in data
        if path.parent.name == "dumps" and b"babelnet.org/rdf/s0" in data:
            with_ids.add(path.name)
    assert with_ids and all("babelnet" in name for name in with_ids)


def test_a_key_is_needed_and_never_taken_from_an_address(monkeypatch, tmp_path, dead_endpoint):
    with pytest.raises(harld.HarldError, match="no key or password") as refusal:
        open_source(f"babelnet:{dead_endpoint}?key=abc", "en", 1, tmp_path)
    assert "abc" not in str(refusal.value)
    monkeypatch.delenv("BABELNET_ENDPOINT")
    for value in ("babelnet", "babelnet-api"):
        with pytest.raises(harld.HarldError, match="BABELNET_KEY"):
            open_source(value, "en", 1, tmp_path)


def test_a_damaged_dump_is_refused_by_line(tmp_path):
    (tmp_path / "bad.nt").write_text("<urn:a> <urn:b> <urn:c> .\n<urn:a> oops .\n")
    with pytest.raises(harld.InputError, match=r"bad\.nt, line 2"):
        tables(str(tmp_path / "bad.nt"), tmp_path / "cache")


def test_the_check_passes_and_fails_by_assumption(virtuoso, oxigraph, proxy, key, run_harld):
    guarded = proxy(virtuoso)
    done = run_harld("check-babelnet", guarded.url)
    assert (done.returncode, done.stdout.count("\nok ")) == (0, 5)
    guarded.quota = 0
    done = run_harld("check-babelnet", guarded.url)
    assert done.returncode == 1 and "key is not valid" in done.stdout
    assert key not in done.stdout + done.stderr
    assert all(f.holds for f in check_babelnet(f"babelnet-api:{proxy(babelnet.api).url}"))
    renamed = oxigraph.endpoint("renamed", babelnet.ntriples().replace("#gloss", "#text"))
    assert [f.assumption for f in check_babelnet(renamed) if not f.holds] == [
        "Synsets have glosses"
    ]
