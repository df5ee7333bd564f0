"""One build with WordNet, Open English WordNet and BabelNet in Virtuoso, as a consumer sees it."""

import csv
import os

import pytest
from rdflib import VOID, Graph

import harld
from harld.core.resources import QUERIES
from harld.remote.addresses import BABELNET_SPARQL
from tests.support import DATA, babelnet
from tests.support.asking import column
from tests.support.proxy import Proxy, forwarding_to
from tests.support.running import serving

JSON = "application/sparql-results+json"
GLOSSES = """SELECT ?sense ?gloss WHERE {
  ?entry rdfs:label "mouse"@en ; ontolex:sense ?sense .
  ?sense ontolex:reference/skos:closeMatch ?synset .
  SERVICE <https://babelnet.org/sparql/> { ?synset bn-lemon:definition/bn-lemon:gloss ?gloss }
}"""


def expected_glosses():
    return sorted(
        (f"http://localhost:8000/sense/mouse-n-{number}", gloss)
        for number, synset in enumerate(["s02330245n", "s03793489n"])
        for gloss in (babelnet.synsets()[synset][1], "zzgloss italiana")
    )


def rows(response):
    results = response.raise_for_status().json()
    names = results["head"]["vars"]
    return sorted(tuple(row[n]["value"] for n in names) for row in results["results"]["bindings"])


@pytest.fixture(scope="module")
def site(oewn_extract, virtuoso, tmp_path_factory):
    out = tmp_path_factory.mktemp("three") / "site"
    lexicons = ["wordnet", oewn_extract, f"babelnet:{virtuoso}"]
    harld.build(DATA / "senses.tsv", out, from_="senses", lexicon=lexicons)
    return out


@pytest.fixture(scope="module")
def server(site, virtuoso, tmp_path_factory):
    babelnet = Proxy(forwarding_to(virtuoso))
    environment = os.environ | {
        "BABELNET_ENDPOINT": babelnet.url,
        "BABELNET_KEY": "publishers-key",
        "XDG_STATE_HOME": str(tmp_path_factory.mktemp("state")),
    }
    flags = "--allow-service", BABELNET_SPARQL, "--babelnet-budget", 3, "--workers", 2
    with serving(site, *flags, env=environment) as server:
        server.babelnet = babelnet
        yield server
    babelnet.close()


def test_each_lexicon_gives_its_own_links_and_linkset(site, server):
    query = "SELECT ?synset { <sense/mouse-n-1#concept> skos:closeMatch ?synset }"
    assert column(harld.query(site, query), "synset") == [
        "http://babelnet.org/rdf/s03793489n",
        "http://wordnet-rdf.princeton.edu/wn30/03793489-n",
        "https://en-word.net/id/oewn-03799022-n",
    ]
    void = server.get(".well-known/void", headers={"accept": "text/turtle"}, follow_redirects=True)
    targets = set(Graph().parse(data=void.text).objects(None, VOID.objectsTarget))
    assert {"wordnet", "oewn", "babelnet"} <= {target.rpartition("-")[2] for target in targets}
    page = server.page("sense/mouse-n-1").text
    assert "s03793489n" in page and "zzgloss" not in page and "zzlemma" not in page


def test_the_endpoint_federates_with_virtuoso_within_its_budget(server, canary):
    for _ in range(3):
        assert rows(server.query(GLOSSES, JSON)) == expected_glosses()
    spent = server.query(GLOSSES, JSON)
    assert spent.status_code == 502 and "daily budget" in spent.text
    assert [request["key"] for request in server.babelnet.requests] == ["publishers-key"] * 3
    refused = server.query(GLOSSES.replace(BABELNET_SPARQL, canary.url))
    assert refused.status_code == 400 and "not allowed" in refused.text


def test_the_command_federates_too(site, virtuoso, run_harld, monkeypatch):
    monkeypatch.setenv("BABELNET_ENDPOINT", virtuoso)
    done = run_harld("query", site, GLOSSES, "--format", "csv")
    assert sorted(map(tuple, csv.reader(done.stdout.splitlines()[1:]))) == expected_glosses()


def test_the_federated_examples(site, virtuoso, oxigraph, monkeypatch):
    monkeypatch.setenv("BABELNET_ENDPOINT", virtuoso)
    english = [gloss for _, gloss in expected_glosses() if "italiana" not in gloss]
    assert column(harld.query(site, "federated-babelnet-glosses"), "gloss") == sorted(english)
    assert (
        column(harld.query(site, "federated-babelnet-translations"), "translation")
        == ["mouseo"] * 2
    )
    wikidata = oxigraph.endpoint(
        "wikidata", '<urn:Q7987> <http://www.wikidata.org/prop/direct/P5063> "i56410" .'
    )
    example = (QUERIES / "federated-wikidata.rq").read_text()
    query = example.replace("https://query.wikidata.org/sparql", wikidata)
    assert column(harld.query(site, query, allow_service=[wikidata]), "item") == ["urn:Q7987"]


def test_another_engine_can_call_harld(server, oxigraph):
    query = f"""PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
    SELECT ?title {{ SERVICE <{server.url}sparql> {{
      ?entry rdfs:label "mouse"@en ; <http://www.w3.org/ns/lemon/ontolex#sense>/rdfs:label ?title
    }} }}"""
    answer = oxigraph.client.post(
        f"{oxigraph.root}/query", data={"query": query}, headers={"accept": JSON}
    )
    assert rows(answer) == [("mouse (device)",), ("mouse (rodent)",)]
