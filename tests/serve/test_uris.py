"""Dereferencing, and the documents that it leads to."""

import gzip
import shutil
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx
import pytest
import rdflib
from rdflib import OWL, RDFS, SKOS, URIRef
from rdflib.compare import isomorphic

import harld
from harld.workspace.releases import live_release
from tests.serve.odd_words import BASE, CONTROL, FILLERS, LEMMAS
from tests.support import DATA
from tests.support.running import serving

SYNTAXES = ["text/turtle", "application/n-triples", "application/ld+json", "application/rdf+xml"]


def fetch_graph(client, path, syntax="text/turtle"):
    reply = client.get(path, headers={"accept": syntax}, follow_redirects=True)
    assert reply.status_code == 200, (path, reply.text)
    assert reply.headers["content-type"].startswith(syntax)
    return rdflib.Graph().parse(data=reply.content, format=syntax)


def check_round_trips(client):
    for lemma, slug in LEMMAS.items():
        for syntax in SYNTAXES:
            expected = "bell\ufffd\ufffd" if lemma == CONTROL and "xml" in syntax else lemma
            for path in (f"entry/{slug}-n", f"sense/{slug}-n-0"):
                graph = fetch_graph(client, path, syntax)
                assert str(graph.value(URIRef(f"{BASE}entry/{slug}-n"), RDFS.label)) == expected
    decomposed = unicodedata.normalize("NFD", "entry/naïve-n")
    assert (URIRef(f"{BASE}entry/naïve-n"), None, None) in fetch_graph(client, decomposed)


def test_every_lemma_round_trips_in_every_syntax(odd_server):
    check_round_trips(odd_server)


def test_a_proxy_may_cut_the_base_path(odd_server):
    for path in ("/lex/entry/apple-n", "/entry/apple-n"):
        reply = odd_server.get(odd_server.base_url.join(path))
        assert reply.headers["location"] == "/lex/doc/entry/apple-n.ttl"


def test_a_sense_document_is_what_the_dump_says_of_it(server, small_site):
    with gzip.open(live_release(small_site).dumps / "harld.nt.gz") as stream:
        dump = rdflib.Graph().parse(stream, format="nt")
    base = "http://localhost:8000/"
    senses = list(dump.subject_objects(URIRef("http://www.w3.org/ns/lemon/ontolex#isSenseOf")))
    assert len(senses) >= 17
    for sense, entry in senses:
        own = {triple for triple in dump if triple[0].defrag() in (sense, entry)}
        labels = {
            triple
            for _, _, value in own
            for label in (RDFS.label, SKOS.prefLabel)
            for triple in dump.triples((value, label, None))
        }
        for syntax in SYNTAXES:
            document = set(fetch_graph(server, sense.removeprefix(base), syntax))
            assert own | labels <= document <= set(dump)


@pytest.mark.parametrize(
    ("accept", "extension"),
    [
        ("*/*", "ttl"),
        ("", "ttl"),
        ("nonsense", "ttl"),
        ("text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "html"),
        ("text/turtle;q=0.4, application/rdf+xml;q=0.5", "rdf"),
        ("text/turtle;q=0, text/*", "html"),
        ("application/*", "nt"),
        ('application/ld+json;profile="http://www.w3.org/ns/json-ld#expanded"', "jsonld"),
        ("image/png", None),
        ("*/*;q=0", None),
    ],
)
def test_negotiation(server, accept, extension):
    reply = server.get("sense/mouse-n-1", headers={"accept": accept})
    assert reply.status_code == (303 if extension else 406)
    assert reply.headers.get("location") == (extension and f"/doc/sense/mouse-n-1.{extension}")
    assert "Accept" in reply.headers["vary"].split(", ")


@pytest.mark.parametrize(
    "path", ["doc/sense/mouse-n-1.ttl", "doc/entry/mouse-n.html", "ontology", "dumps/harld.nt.gz"]
)
def test_etags_and_head(server, path):
    whole, head = server.get(path), server.head(path)
    assert (head.status_code, head.content) == (200, b"")
    assert head.headers["content-length"] == whole.headers["content-length"]
    same = server.get(path, headers={"if-none-match": f'"other", {whole.headers["etag"]}'})
    assert (same.status_code, same.content, same.headers["etag"]) == (
        304,
        b"",
        head.headers["etag"],
    )
    assert server.get(path, headers={"if-none-match": '"other"'}).status_code == 200


@pytest.mark.parametrize("path", ["ontology", "shapes", ".well-known/void", "concepts", "corpus"])
def test_the_syntaxes_agree(server, path):
    first, *others = (fetch_graph(server, path, syntax) for syntax in SYNTAXES)
    assert len(first) and all(isomorphic(first, other) for other in others)


def test_link_headers(odd_server):
    links = odd_server.get("doc/entry/мышь-n.ttl").links
    assert links["describes"]["url"] == f"{BASE}entry/%D0%BC%D1%8B%D1%88%D1%8C-n"
    assert links["license"]["url"] == "https://creativecommons.org/licenses/by/4.0/"
    assert odd_server.get(odd_server.base_url.join(links["alternate"]["url"])).status_code == 200


@pytest.mark.parametrize(
    "path",
    [
        *("sense/mouse-n-9", "entry/Mouse-n", "doc/entry/mouse-n.pdf", "doc/entry/a%3E%0A-n.ttl"),
        *(
            "sense/mouse-n-1%23concept",
            "entry/%00",
            "sense/-",
            "dumps/9/",
            "dumps/..%2Frelease.json",
        ),
        *("dumps/1/%2E%2E", "static/..%2Fsite.py"),
    ],
)
def test_unknown_addresses(server, path):
    assert server.get(path).status_code == server.page(path).status_code == 404


def test_the_lexicon_is_paged_and_whole(odd_server):
    entries, address, pages = [], "doc/lexicon.nt", 0
    while address:
        reply = odd_server.get(address)
        graph = rdflib.Graph().parse(data=reply.content, format="nt")
        entries += graph.objects(None, URIRef("http://www.w3.org/ns/lemon/lime#entry"))
        address = "next" in reply.links and reply.url.join(reply.links["next"]["url"])
        pages += 1
    rows = odd_server.query("SELECT ?entry { <lexicon> lime:entry ?entry }").json()
    assert sorted(map(str, entries)) == sorted(
        r["entry"]["value"] for r in rows["results"]["bindings"]
    )
    assert pages > 1 and len(entries) > len(FILLERS)


@pytest.fixture
def publish(tmp_path):
    """Publishes the made-up senses, without some words, into one workspace."""

    def run(*without, **settings):
        rows = (DATA / "senses.tsv").read_text(encoding="utf-8").splitlines(keepends=True)
        kept = "".join(row for row in rows if not row.startswith(without))
        (tmp_path / "senses.tsv").write_text(kept, encoding="utf-8")
        harld.build(tmp_path / "senses.tsv", tmp_path / "site", from_="senses", **settings)
        return tmp_path / "site"

    return run


def test_moving_between_releases_fails_no_request(publish, run_harld):
    def keep_asking():
        statuses = set()
        with httpx.Client(base_url=server.url, follow_redirects=True, timeout=60) as client:
            while not done.wait(0.02):
                statuses.add(client.get("sense/rat-n-0").status_code)
                statuses.add(client.get("sparql", params={"query": "ASK {?s ?p ?o}"}).status_code)
        return statuses

    def is_retired(name):
        return (None, OWL.deprecated, None) in fetch_graph(server, name)

    site, done = publish("big#"), Event()
    with serving(site) as server, ThreadPoolExecutor(1) as threads:
        asking, first = threads.submit(keep_asking), server.get("dumps/harld.nt.gz").content
        try:
            assert server.get("sense/big-a-0").status_code == 404
            publish("run#")
            server.await_release(2)
            assert server.query("ASK { <sense/big-a-0> ?p ?o }").json()["boolean"]
            assert server.get("dumps/1/harld.nt.gz").content == first
            assert server.get("dumps/harld.nt.gz").content != first
            assert is_retired("sense/run-v-0") and not is_retired("sense/big-a-0")
            assert "retired" in server.page("sense/run-v-0").text
            assert server.page("entry/run-v").status_code == 200

            assert run_harld("rollback", site, 1).returncode == 0
            server.await_release(1)
            assert is_retired("sense/big-a-0") and not is_retired("sense/run-v-0")
            assert "retired" in server.page("sense/big-a-0").text
            assert server.page("entry/big-a").status_code == 200
        finally:
            done.set()
        assert asking.result() == {200}


def test_a_namespace_under_the_base_resolves_and_a_lost_index_is_rebuilt(publish):
    site = publish(base_uri="https://example.org/", namespace="https://example.org/terms#")
    live_release(site).index.unlink()
    shutil.rmtree(live_release(site).store)
    with serving(site) as server:
        related = URIRef("https://example.org/terms#related")
        assert (related, RDFS.label, None) in fetch_graph(server, "terms")
        assert (None, related, None) in fetch_graph(server, "sense/mouse-n-1")
