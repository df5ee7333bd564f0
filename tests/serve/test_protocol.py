"""The SPARQL 1.1 Protocol: the W3C's cases, and real clients."""

import csv
import io
import shutil
import subprocess
from urllib.request import url2pathname

import pyoxigraph as ox
import pytest
import rdflib
import SPARQLWrapper as wrapper
from rdflib.collection import Collection
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from rdflib.query import Result

from harld.workspace.integrity import record
from harld.workspace.releases import live_release
from tests.support import program
from tests.support.running import serving

MF = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
HT = rdflib.Namespace("http://www.w3.org/2011/http#")
CNT = rdflib.Namespace("http://www.w3.org/2011/content#")
UT = rdflib.Namespace("http://www.w3.org/2009/sparql/tests/test-update#")
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")

PATTERN = '{ ?entry rdfs:label "mouse"@en ; ontolex:sense ?sense }'
SELECT = f"SELECT ?sense {PATTERN}"
CONSTRUCT = f"CONSTRUCT {{ ?sense a skos:Concept }} {PATTERN}"
MICE = {f"http://localhost:8000/sense/mouse-n-{number}" for number in (0, 1)}


def test_w3c_cases(shared_data, small_site, tmp_path):
    manifest = rdflib.Graph().parse(shared_data / "w3c" / "protocol" / "manifest.ttl")
    shutil.copytree(small_site, tmp_path / "site")
    store = ox.Store(live_release(tmp_path / "site").store)
    for data in manifest.objects(None, UT.graphData):
        path = url2pathname(manifest.value(data, UT.graph).removeprefix("file://"))
        store.load(path=path, to_graph=ox.NamedNode(manifest.value(data, rdflib.RDFS.label)))
    store.flush()
    del store
    record(live_release(tmp_path / "site"), "store")
    cases = list(Collection(manifest, next(manifest.objects(None, MF.entries))))
    assert len(cases) == 34
    with serving(tmp_path / "site") as server:
        for case in cases:
            request = manifest.value(manifest.value(case, MF.action), HT.requests)
            check_case(server, manifest, case.partition("#")[2], Collection(manifest, request)[0])


def check_case(server, manifest, name, request):
    value, body = manifest.value, manifest.value(request, HT.body)
    headers = value(request, HT.headers)
    reply = server.request(
        str(value(request, HT.methodName)),
        value(request, HT.absolutePath).replace("/sparql/", "sparql", 1),
        headers={
            str(value(header, HT.fieldName)): str(value(header, HT.fieldValue))
            for header in (Collection(manifest, headers) if headers else ())
        },
        content=body and value(body, CNT.chars).encode(value(body, CNT.characterEncoding)),
    )
    if not name.startswith("query_"):
        assert 400 <= reply.status_code < 500, name
        return
    assert reply.status_code == 200, (name, reply.text)
    expected = value(request, HT.resp)
    if str(value(expected, MF.expectedFormat)) == "RDF":
        rdflib.Graph().parse(data=reply.content, format=reply.headers["content-type"].split(";")[0])
    elif (verdict := value(expected, MF.expectedBoolean)) is not None:
        assert reply.json()["boolean"] == verdict.toPython(), name
    else:
        assert {"results", "boolean"} & set(reply.json()), name


def ask_with_sparqlwrapper(server, query, format, method):
    client = wrapper.SPARQLWrapper(f"{server.url}sparql", returnFormat=format)
    client.setQuery(query)
    client.setMethod(wrapper.GET if method == "get" else wrapper.POST)
    client.setRequestMethod(wrapper.POSTDIRECTLY if method == "direct" else wrapper.URLENCODED)
    return client.queryAndConvert()


@pytest.mark.filterwarnings("error::RuntimeWarning")  # its complaint about a wrong format
@pytest.mark.parametrize("method", ["get", "form", "direct"])
def test_sparqlwrapper(server, method):
    def ask(query, format):
        return ask_with_sparqlwrapper(server, query, format, method)

    assert {row["sense"]["value"] for row in ask(SELECT, "json")["results"]["bindings"]} == MICE
    assert {uri.firstChild.data for uri in ask(SELECT, "xml").getElementsByTagName("uri")} == MICE
    assert {
        row["sense"] for row in csv.DictReader(io.StringIO(ask(SELECT, "csv").decode()))
    } == MICE
    assert set(ask(SELECT, "tsv").decode().split()) == {"?sense", *(f"<{iri}>" for iri in MICE)}
    assert ask(f"ASK {PATTERN}", "json")["boolean"] is True
    graphs = [ask(CONSTRUCT, format) for format in ("xml", "rdf+xml", "json-ld")]
    graphs += [rdflib.Graph().parse(data=ask(CONSTRUCT, format)) for format in ("turtle", "n3")]
    for graph in graphs:
        assert set(map(str, graph.subjects())) == MICE


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
def test_rdflib_store(server, method):
    graph = rdflib.Graph(SPARQLStore(f"{server.url}sparql", method=method))
    entry = rdflib.URIRef("http://localhost:8000/entry/mouse-n")
    sense = rdflib.URIRef("http://www.w3.org/ns/lemon/ontolex#sense")
    assert set(map(str, graph.objects(entry, sense))) == MICE
    assert len(graph.query(CONSTRUCT).graph) == 2


def test_curl(server):
    command = [program("curl"), "-sS", "--fail", "--compressed", "-H", "Accept: text/csv"]
    command += ["--data-urlencode", f"query={SELECT}", f"{server.url}sparql"]
    assert set(subprocess.check_output(command, text=True).split()) == {"sense", *MICE}


def test_rapper_follows_a_uri(server):
    command = [program("rapper"), "-q", "-i", "guess", f"{server.url}sense/mouse-n-1"]
    assert '"mouse (device)"@en' in subprocess.check_output(command, text=True)


@pytest.mark.parametrize(
    ("query", "accept", "expected"),
    [
        (SELECT, "*/*", "application/sparql-results+json"),
        (SELECT, "text/*", "text/csv"),
        (SELECT, "application/json", "application/sparql-results+json"),
        (SELECT, "text/csv;q=0.2, TEXT/Tab-Separated-Values", "text/tab-separated-values"),
        (SELECT, "application/sparql-results+json;q=0, */*", "application/sparql-results+xml"),
        (CONSTRUCT, "application/sparql-results+json, text/turtle;q=0.1", "text/turtle"),
        (CONSTRUCT, "application/n-triples", "application/n-triples"),
        (SELECT, "text/turtle", None),
        (CONSTRUCT, "text/csv", None),
    ],
)
def test_formats_follow_the_accept_header(server, query, accept, expected):
    reply = server.query(query, accept)
    assert reply.status_code == (200 if expected else 406)
    assert reply.headers["content-type"].startswith(expected or "text/plain")


def test_xml_results_stay_well_formed(server):
    reply = server.query(r'SELECT ("a\u0007b\rc" AS ?text) {}', "application/sparql-results+xml")
    assert [str(row[0]) for row in Result.parse(io.BytesIO(reply.content))] == ["a\ufffdb\rc"]


def test_a_bare_get_describes_the_service(server):
    graph = rdflib.Graph().parse(f"{server.url}sparql")
    assert str(next(graph.objects(None, SD.endpoint))) == "http://localhost:8000/sparql"
    assert (None, SD.feature, SD.BasicFederatedQuery) not in graph


def test_a_syntax_error_gives_its_position(server):
    reply = server.query("SELECT *\nWHERE { ?s ?p }")
    assert reply.status_code == 400
    assert "2:" in reply.text


def test_updates_are_refused_and_change_nothing(server):
    assert server.post("sparql", data={"update": "DROP ALL"}).status_code == 403
    assert server.query("DROP ALL").status_code == 400
    assert server.delete("sense/mouse-n-1").status_code == 405
    assert server.query(f"ASK {PATTERN}").json()["boolean"]


def test_service_needs_the_publishers_leave(server, odd_server, small_site):
    remote = f"{odd_server.url}sparql"
    query = f'ASK {{ SERVICE <{remote}> {{ ?entry rdfs:label "AT&T"@en }} }}'
    assert server.query(query).status_code == 400
    with serving(small_site, "--allow-service", remote) as federating:
        assert federating.query(query).json()["boolean"]
        assert "BasicFederatedQuery" in federating.get("sparql").text


def test_cors(server):
    asking = {"origin": "https://example.org", "access-control-request-headers": "content-type"}
    preflight = server.options("sparql", headers=asking)
    assert preflight.status_code == 204
    assert "POST" in preflight.headers["access-control-allow-methods"]
    assert preflight.headers["access-control-allow-headers"] == "content-type"
    for reply in (preflight, server.query("oops"), server.get("dumps/harld.nt.gz")):
        assert reply.headers["access-control-allow-origin"] == "*"


@pytest.mark.parametrize(
    ("codings", "expected"),
    [("gzip, br", "gzip"), ("*", "gzip"), ("gzip;q=0", None), ("identity", None), ("", None)],
)
def test_compression(server, codings, expected):
    query = {"query": "SELECT * { ?s ?p ?o } LIMIT 50"}
    reply = server.get("sparql", params=query, headers={"accept-encoding": codings})
    assert reply.headers.get("content-encoding") == expected
    assert len(reply.json()["results"]["bindings"]) == 50


@pytest.mark.parametrize(
    "parameters", ["query=%FF", "format=json", "query=ASK{}&default-graph-uri=no+iri"]
)
def test_bad_parameters(server, parameters):
    assert server.get(f"sparql?{parameters}").status_code == 400
