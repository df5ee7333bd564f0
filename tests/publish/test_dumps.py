import dataclasses
import gzip

import polars as pl
import pyoxigraph as ox
import pytest
from rdflib import RDFS, Graph, URIRef

import harld
from harld.core.resources import ONTOLOGY, turtle_of
from harld.core.tables import Alignment, History, Inventory
from harld.publish.rdf import dumps, ontolex
from harld.publish.rdf.triples import Writer
from harld.publish.validation.releases import validate_dump
from harld.workspace.releases import NTRIPLES, TURTLE, live_release, whole_release
from tests.publish.graphs import dumped_triples, stored_triples

# The lines of these lemmas' senses interleave when sorted, and their text needs escaping.
LEMMAS = ["a", "a-x-1", "a-x-10", "a b", "a_b", 'say "hi"', "back\\slash", "U.S.", "é", "\x01\x85"]


@pytest.fixture(scope="module")
def awkward_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    cluster = ",".join(
        f"{lemma}#1:{weight}"
        for lemma, weight in zip(LEMMAS, ["1", "1e-05", "0.50", "1200", "0"] * 2, strict=True)
    )
    rows = (
        f"{lemma}\t{cid}\t{cluster},bare#3:0.1,loose#?:0.1\n"
        for lemma in LEMMAS
        for cid in (1, 2, 10, 11)
    )
    (folder / "senses.tsv").write_text("".join(rows), encoding="utf-8")
    harld.build(folder / "senses.tsv", folder / "site", from_="senses")
    return folder / "site"


def mapping_of(release, alignment=None):
    alignment = alignment or Alignment.load(release.tables)
    return ontolex.Mapping(
        Inventory.load(release.tables), alignment, Writer(release.iris, "en"), History()
    )


def lines_of(path):
    return gzip.decompress(path.read_bytes()).split(b"\n")[:-1]


@pytest.mark.parametrize("site", ["small_site", "awkward_site"])
def test_rdflib_reads_both_dumps_as_the_stored_triples(site, request):
    release = live_release(request.getfixturevalue(site))
    stored = stored_triples(release)
    assert dumped_triples(release.dumps / NTRIPLES) == stored
    assert dumped_triples(release.dumps / TURTLE) == stored
    assert len(stored) == release.manifest.counts.triples


@pytest.mark.parametrize("shard_triples", [1, 200, 10**6])
def test_dumps_are_in_byte_order_however_they_are_sharded(
    awkward_site, shard_triples, tmp_path, monkeypatch
):
    release = live_release(awkward_site)
    monkeypatch.setattr(ontolex, "_SHARD_TRIPLES", shard_triples)
    dumps.write_dumps(mapping_of(release), release.iris, tmp_path / NTRIPLES, tmp_path / TURTLE)
    assert lines_of(tmp_path / NTRIPLES) == sorted(set(lines_of(release.dumps / NTRIPLES)))
    assert dumped_triples(tmp_path / TURTLE) == stored_triples(release)


def test_weights_are_canonical_decimals(awkward_site):
    text = gzip.decompress((live_release(awkward_site).dumps / NTRIPLES).read_bytes())
    quads = ox.parse(text, ox.RdfFormat.N_TRIPLES)
    weights = {q.object.value for q in quads if q.predicate.value.endswith("#similarity")}
    assert weights == {"1", "0.00001", "0.5", "1200", "0", "0.1"}


def test_a_neighbour_without_a_row_is_a_bare_sense_or_an_entry(awkward_site):
    assert harld.query(
        awkward_site,
        """ASK { <sense/a-x-1> har:related <sense/bare-x-3>, <entry/loose-x> .
                 <sense/bare-x-3> a har:BareSense .
                 FILTER NOT EXISTS { <entry/loose-x> ontolex:sense ?invented } }""",
    )
    assert live_release(awkward_site).manifest.counts.senses == 4 * len(LEMMAS)


@pytest.mark.parametrize("piece_bytes", [2000, 30_000])
def test_small_shards_find_a_fault_and_nothing_else(
    awkward_site, piece_bytes, tmp_path, monkeypatch
):
    release = live_release(awkward_site)
    lines = lines_of(release.dumps / NTRIPLES)
    missing = next(x for x in lines if b"/sense/a-x-10> " in x and b"isSenseOf" in x)
    kept = b"".join(
        line + b"\n" for line in lines if line != missing and b"#r" not in line.split()[0]
    )
    (tmp_path / NTRIPLES).write_bytes(gzip.compress(kept))
    monkeypatch.setattr(dumps, "_READ_BYTES", piece_bytes)
    report = validate_dump(tmp_path / NTRIPLES, release.iris)
    assert [(v.node, v.rule) for v in report.violations] == [
        (missing.split()[0].decode(), "MinCountConstraintComponent")
    ]
    assert report.triples == kept.count(b"\n")


def test_links_and_types_also_have_files_of_their_own(small_site):
    release = live_release(small_site)
    everything = set(lines_of(release.dumps / NTRIPLES))
    for name, marks in (
        ("links", (b"#link", b"closeMatch")),
        ("types", (b"#type1>", b"#type2>", b"#type3>", b"broadMatch")),
    ):
        expected = sorted(line for line in everything if any(mark in line for mark in marks))
        assert lines_of(release.dumps / f"{name}-wordnet.nt.gz") == expected != []


def test_links_to_a_restricted_lexicon_are_only_in_their_own_file(small_site, tmp_path):
    release = live_release(small_site)
    alignment = Alignment.load(release.tables)
    restricted = alignment.lexicons.with_columns(restricted=pl.lit(True))
    mapping = mapping_of(release, dataclasses.replace(alignment, lexicons=restricted))
    count = dumps.write_dumps(mapping, release.iris, tmp_path / NTRIPLES, tmp_path / TURTLE)
    main, links, _ = whole_release(tmp_path / NTRIPLES)
    assert not any(b"wordnet-rdf" in line for line in lines_of(main))
    assert lines_of(links) == lines_of(release.dumps / "links-wordnet.nt.gz")
    report = validate_dump(main, release.iris)
    assert report.conforms
    assert report.triples == count


def test_every_har_term_in_a_release_is_documented(demo_site):
    release = live_release(demo_site)
    ontology = Graph().parse(data=turtle_of(ONTOLOGY), publicID=release.iris.base)
    used = harld.query(demo_site, "SELECT DISTINCT ?p { ?s ?p ?o }")
    terms = [row[0].value for row in used if row[0].value.startswith(release.iris.namespace)]
    assert len(terms) >= 10
    assert all(ontology.value(URIRef(term), RDFS.comment) for term in terms)
