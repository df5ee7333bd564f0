"""Whom a query may call, for how long, and with which key."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from harld.core.errors import HarldError
from harld.remote.addresses import BABELNET_SPARQL
from harld.sparql.engine import QueryError, ServiceError
from harld.sparql.federation.policy import Federation
from tests.support import proxy as faults
from tests.support.asking import PREFIX, ask, bag, column, store_of
from tests.support.proxy import forwarding_to

SPELLINGS = [
    "ASK { SERVICE <URL> {} }",
    "ASK { sErViCe<URL>{} }",
    "ASK { SERVICE SILENT <URL> {} }",
    "ASK { SERVICESILENT<URL>{} }",
    "ASK { SERVICE #\n <URL> #}\n {} }",
    "ASK { ?s ?p ?o #\r SERVICE <URL> {} }",
    "PREFIX a: <URL> ASK { servicea:{} }",
    "PREFIX a: <URL> PREFIX servicea: <urn:x> ASK { servicea:{} }",
    "PREFIX : <URL> ASK { service:{} }",
    "PREFIX : <URL> ASK { ?s ?p 1SERVICE:{} }",
    "PREFIX : <URL> ASK { ?s ?p trueSERVICE:{} }",
    "PREFIX : <URL> PREFIX trueservicq: <urn:x> ASK { ?s ?p trueservice:{} }",
    "PREFIX : <URL> PREFIX trueservicE: <urn:x> ASK { ?s ?p trueservice:{} }",
    "PREFIX : <URL> ASK { ?s ?p trueservice:{} } # servicq servicx servicz servicj",
    "BASE <URL> ASK { SERVICE <> {} }",
    r"ASK { \u0053ERVICE <URL> {} }",
    r"ASK { S\U00000045RVICE <URL> {} }",
    "ASK { ?s ?p ?o.SERVICE<URL>{} }",
    "ASK { FILTER (1<2)SERVICE<URL>{}FILTER(2>1) }",
    "PREFIX : <URL> ASK { FILTER (1<2)SERVICE:#>\n{} }",
    "ASK { BIND ('''a'''AS?x) SERVICE <URL> {} }",
    "ASK { VALUES ?x { <URL> } SERVICE ?x {} }",
    "ASK { BIND (IRI('URL') AS ?x) SERVICE ?x {} }",
    "ASK { FILTER EXISTS { SERVICE <URL> {} } }",
    "SELECT (EXISTS { SERVICE <URL> {} } AS ?x) {}",
    "SELECT * { ?s ?p ?o } ORDER BY (EXISTS { SERVICE <URL> {} })",
    "CONSTRUCT { ?s ?p ?o } { { SELECT * { OPTIONAL { SERVICE <URL> { ?s ?p ?o } } } } }",
]
NESTED = [
    "SERVICE <URL> {}",
    "SERVICE SILENT <URL> {}",
    "VALUES ?x { <URL> } SERVICE ?x {}",
    "?s ?p trueSERVICE <URL> {}",
    "FILTER EXISTS { SERVICE <URL> {} }",
    r'BIND ("\u0022 AS ?y) SERVICE <URL> {} BIND (\u0022" AS ?x)',
]


def _settles(store, query, *allowed):
    """Whether the query was answered, to its last row."""
    try:
        answer = ask(store, query, *allowed)
    except QueryError:
        return False
    return isinstance(bool(answer) if "ASK" in query else list(answer), bool | list)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_no_spelling_calls_an_address_that_is_not_allowed(spelling, canary, dead_endpoint):
    store, query = store_of(":s :p true, 1 ."), spelling.replace("URL", canary.url)
    assert not _settles(store, query)
    assert _settles(store, query, dead_endpoint) == ("SERVICE SILENT" in spelling)


def test_the_engine_itself_would_have_called(proxy):
    called = proxy(faults.no_rows)
    with pytest.raises(OSError, match="No Content-Type"):
        bool(store_of(":s :p true .").query(SPELLINGS[11].replace("URL", called.url)))
    assert called.requests


@pytest.mark.parametrize("inner", NESTED)
def test_an_allowed_endpoint_is_not_made_to_call_another(inner, canary, oxigraph):
    allowed = oxigraph.endpoint("relay", PREFIX + ":s :p true .")
    query = f"ASK {{ SERVICE <{allowed}> {{ {inner.replace('URL', canary.url)} }} }}"
    assert _settles(store_of(), query, allowed) == ("SILENT" in inner or "u0022" in inner)


@pytest.mark.parametrize("ending", ["x", "/../sparql", "?a=b", "#x", "//"])
def test_an_allowed_address_is_not_a_prefix(ending, canary):
    with pytest.raises(QueryError, match="is not allowed here"):
        ask(store_of(), f"ASK {{ SERVICE <{canary.url}{ending}> {{}} }}", canary.url)


def test_virtuosos_own_functions_are_not_passed_on(canary):
    query = f"PREFIX f: <bif:> ASK {{ SERVICE <{canary.url}> {{ BIND (f:length('a') AS ?k) }} }}"
    with pytest.raises(QueryError, match="bif:"):
        ask(store_of(), query, canary.url)


def test_the_word_is_harmless_as_data():
    store = store_of(':service :p "service"@en .')
    query = 'SELECT ?service { ?service :p "service"@en FILTER (?service = :service) } # SERVICE'
    assert column(ask(store, query), "service") == ["http://example.org/service"]


def test_a_query_without_service_loads_nothing_for_it(small_site):
    script = f"import harld, sys; harld.query({str(small_site)!r}, 'senses'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "harld.sparql.engine" in loaded
    assert not {"rdflib", "polars", "SPARQLWrapper", "harld.sparql.federation.rewrite"} & set(
        loaded
    )


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (faults.stall, "no answer within"),
        (faults.cut_off, "cut-off"),
        (faults.out_of_time, "only part"),
        (faults.status(500), "HTTP 500"),
        (lambda _: faults.as_json({"results": 1}), "valid SPARQL results"),
        (None, "redirects are not followed"),
    ],
)
def test_a_failing_endpoint_is_named_unless_silent(fault, cause, proxy, canary):
    remote, store = proxy(faults.no_rows), store_of(":s :p :o .")
    remote.faults = [fault or faults.status(307, Location=canary.url)] * 2
    query = f"SELECT ?s {{ ?s :p ?o SERVICE <{remote.url}> {{ ?o :q ?r }} }}"
    with pytest.raises(ServiceError, match=f"{remote.url}.*{cause}"):
        ask(store, query, remote.url, seconds=1)
    silent = query.replace("SERVICE", "SERVICE SILENT")
    assert column(ask(store, silent, remote.url, seconds=1), "s") == ["http://example.org/s"]


def test_virtuosos_partial_answer_on_a_time_out_is_noticed(virtuoso, proxy):
    slow = "SELECT (SUM(STRLEN(STR(?i))) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
    # Now and then Virtuoso cancels the query with an error instead, which is no partial answer. So
    # one that it really gave is taken first, and harld is then sent exactly that.
    answers = (forwarding_to(f"{virtuoso}?timeout=1000")("", {"query": slow}) for _ in range(20))
    partial = next(answer for answer in answers if answer.status == 200)
    assert "bindings" in json.loads(partial.body)["results"]
    impatient = proxy(lambda *_: partial).url
    with pytest.raises(ServiceError, match="only part"):
        ask(store_of(), f"SELECT * {{ SERVICE <{impatient}> {{ {slow} }} }}", impatient)


def test_requests_and_bytes_are_limited_even_when_silent(proxy):
    remote = proxy(faults.no_rows)
    call = f"{{ SERVICE SILENT <{remote.url}> {{ ?s ?p ?o }} }}"
    query = f"SELECT * {{ {' UNION '.join([call] * 3)} }}"
    assert bag(ask(store_of(), query, remote.url, max_requests=3)) == {}
    with pytest.raises(QueryError, match="over 2 requests"):
        ask(store_of(), query, remote.url, max_requests=2)
    assert len(remote.requests) == 5
    with pytest.raises(QueryError, match="over 100 bytes"):
        ask(store_of(), query, remote.url, max_bytes=100)


@pytest.mark.parametrize("address", ["file:///x", "127.0.0.1/sparql", "http://127.0.0.1/?key=abc"])
def test_only_a_plain_web_address_can_be_allowed(address):
    with pytest.raises(HarldError, match="address must") as refusal:
        Federation((address,))
    assert "abc" not in str(refusal.value)


def test_the_key_goes_to_babelnet_alone_and_into_no_error(proxy, key, monkeypatch):
    babelnet, other = proxy(faults.no_rows), proxy(faults.no_rows)
    monkeypatch.setenv("BABELNET_ENDPOINT", babelnet.url)
    query = (
        f"ASK {{ {{ SERVICE <{BABELNET_SPARQL}> {{}} }} UNION {{ SERVICE <{other.url}> {{}} }} }}"
    )
    ask(store_of(), query, BABELNET_SPARQL, other.url)
    assert [request["key"] for request in babelnet.requests] == [key]
    assert len(other.requests) == 1 and key not in str(other.requests)
    babelnet.quota = 0
    with pytest.raises(ServiceError, match="daily requests limit") as failure:
        ask(store_of(), query, BABELNET_SPARQL, other.url)
    assert key not in str(failure.value)


def test_the_daily_budget_holds_across_processes_and_renews(proxy, key, monkeypatch, tmp_path):
    script = (
        "from harld.sparql.federation.budget import spend\n"
        f"while True: spend({key!r}, 60); print('spent', flush=True)"
    )

    def spender(_):
        return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout

    with ThreadPoolExecutor(3) as pool:
        assert "".join(pool.map(spender, range(3))).count("spent") == 60
    babelnet = proxy(faults.no_rows)
    monkeypatch.setenv("BABELNET_ENDPOINT", babelnet.url)
    query = f"ASK {{ SERVICE <{BABELNET_SPARQL}> {{}} }}"
    with pytest.raises(ServiceError, match="budget of 60 requests is spent"):
        ask(store_of(), query, BABELNET_SPARQL, babelnet_budget=60)
    (ledger,) = (path for path in (tmp_path / "state" / "harld").iterdir() if not path.suffix)
    assert key not in ledger.name + ledger.read_text()
    ledger.write_text("2020-01-01 60\n")
    ask(store_of(), query, BABELNET_SPARQL, babelnet_budget=60)
    assert len(babelnet.requests) == 1
