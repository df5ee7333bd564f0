"""Answers against the W3C's cases, and against one store that holds each endpoint as a graph."""

import random
import re

import pyoxigraph as ox
import pytest
import rdflib

from harld.sparql.engine import QueryError
from tests.support import babelnet
from tests.support.asking import PREFIX, ask, bag, column, store_of
from tests.support.engines import ROW_LIMIT

MF = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
QT = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-query#")


@pytest.mark.parametrize("case", ["1", "2", "3", "4a", "5", "6", "7"])
def test_w3c_case(case, shared_data, oxigraph, dead_endpoint):
    folder = shared_data / "w3c" / "service"
    manifest = rdflib.Graph().parse(folder / "manifest.ttl")
    (test,) = (node for node in manifest.subjects(MF.action) if node.endswith(f"#service{case}"))
    action = manifest.value(test, MF.action)

    def text(node, predicate):
        file = manifest.value(node, predicate)
        return (folder / file.rpartition("/")[2]).read_text() if file else ""

    moved = {}
    for number, service in enumerate(manifest.objects(action, QT.serviceData)):
        endpoint = oxigraph.endpoint(f"w3c{number}", text(service, QT.data))
        moved[str(manifest.value(service, QT.endpoint))] = endpoint

    def on_loopback(document):
        return re.sub(r"http://[\w.]+/sparql\b", lambda m: moved.get(m[0], dead_endpoint), document)

    store, query = store_of(on_loopback(text(action, QT.data))), text(action, QT.query)
    answer = ask(store, on_loopback(query), *moved.values(), dead_endpoint)
    expected = ox.parse_query_results(on_loopback(text(test, MF.result)), ox.QueryResultsFormat.XML)
    assert bag(answer) == bag(expected)


class Queries:
    """Random queries over few terms, so that most patterns match and most variables are shared."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.made = 0

    def data(self):
        nodes = [f":n{number}" for number in range(5)]
        pick = self.random.choice
        return " ".join(f"{pick(nodes)} :{pick('pq')} {pick([*nodes, 1, 2])} ." for _ in range(9))

    def variable(self):
        return "?" + self.random.choice("abcd")

    def group(self, depth, may_call):
        elements = [self.element(depth, may_call) for _ in range(self.random.choice([1, 2, 2, 3]))]
        return "{ " + " ".join(elements) + " }"

    def triple(self):
        return f"{self.variable()} :{self.random.choice('pq')} {self.variable()} ."

    def element(self, depth, may_call):
        v, pick = self.variable, self.random.choice
        self.made += 1

        def inner():
            return self.group(depth - 1, may_call)

        forms = [self.triple] * 5 + [
            lambda: f"FILTER ({pick([f'BOUND({v()})', f'!BOUND({v()})', f'{v()} != :n1'])})",
            lambda: f"VALUES {v()} {{ :n0 :n2 {pick([':n3', 'UNDEF'])} }}",
            lambda: f"BIND ({v()} AS ?new{self.made})",
        ]
        if depth:
            forms += [
                inner,
                lambda: f"OPTIONAL {inner()}",
                lambda: f"OPTIONAL {inner()}",
                lambda: f"MINUS {inner()}",
                lambda: f"{inner()} UNION {inner()}",
                lambda: f"{{ SELECT {pick(['', 'DISTINCT'])} {v()} {inner()} }}",
                lambda: "{{ SELECT {0} (COUNT(*) AS ?n) {1} GROUP BY {0} }}".format(v(), inner()),
                lambda: "{{ SELECT {0} {1} ORDER BY {0} LIMIT 2 }}".format(v(), inner()),
            ]
        if may_call:
            forms += [
                lambda: f"SERVICE <urn:{pick('AB')}> {self.group(pick([0, 0, 1]), False)}"
            ] * 6
            forms += [
                lambda: (
                    f"FILTER {pick(['', 'NOT'])} EXISTS {{ SERVICE <urn:A> {{ {self.triple()} }} }}"
                )
            ]
        return pick(forms)()


@pytest.mark.parametrize("seed", range(3))
def test_random_queries_equal_those_over_one_store(seed, oxigraph):
    queries = Queries(seed)
    local, endpoints = queries.data(), {}
    store, whole = store_of(local), store_of(local)
    for name in "AB":
        turtle = PREFIX + queries.data()
        endpoints[f"<urn:{name}>"] = oxigraph.endpoint(name, turtle)
        whole.load(turtle, ox.RdfFormat.TURTLE, to_graph=ox.NamedNode(f"urn:{name}"))
    compared = 0
    for _ in range(150):
        query = f"SELECT * {queries.group(2, True)}"
        federated = re.sub("<urn:.>", lambda name: f"<{endpoints[name[0]]}>", query)
        expected = bag(whole.query(PREFIX + query.replace("SERVICE", "GRAPH")))
        assert bag(ask(store, federated, *endpoints.values())) == expected, query
        compared += "SERVICE" in query and bool(expected)
    assert compared > 30


THOUSAND = " ".join(f":s{n} :p :o{n} ; :number {n} ." for n in range(1000))
CALL = "SERVICE <URL> { ?o :q ?r }"


@pytest.fixture(scope="module")
def large(oxigraph):
    return oxigraph.endpoint("large", PREFIX + " ".join(f":o{n} :q {n} ." for n in range(3000)))


@pytest.mark.parametrize(
    ("pattern", "sent", "rows"),
    [
        (f"?s :p ?o {CALL}", 1000, 1000),
        (f"{CALL} ?s :p ?o", 1000, 1000),
        (f"?s :p ?o OPTIONAL {{ {CALL} }}", 1000, 1000),
        (f"?s :p ?o {{ {CALL} }} UNION {{ ?o :none ?r }}", 1000, 1000),
        (f"?s :p ?o MINUS {{ {CALL} }}", 1000, 0),
        (f"?s :p ?o FILTER EXISTS {{ {CALL} }}", 1000, 1000),
        (f"?s :p ?o ; :number ?n {CALL} FILTER (?n < 7)", 7, 7),
        (f"?s :p ?o ; :number 5 {{ SELECT ?o (COUNT(*) AS ?c) {{ {CALL} }} GROUP BY ?o }}", 1, 1),
        (f"{{ SELECT ?o {{ ?s :p ?o }} ORDER BY RAND() LIMIT 9 }} {CALL}", 9, 9),
        (f"_:x :number 5 . _:x :p ?o . ?other :p ?any {CALL}", 1, 1000),
        (f"BIND (IRI(CONCAT(STR(:o), '7')) AS ?o) {CALL}", 1, 1),
        (f"?s :none ?o {CALL}", 0, 0),
    ],
)
def test_only_the_local_bindings_are_asked_for(pattern, sent, rows, large, proxy):
    remote = proxy(large)
    query = f"SELECT * {{ {pattern} }}".replace("URL", remote.url)
    assert bag(ask(store_of(THOUSAND), query, remote.url)).total() == rows
    assert len(remote.requests) <= 5
    assert all("VALUES" in request["query"] for request in remote.requests)
    assert sum(request["query"].count("example.org/o") for request in remote.requests) == sent


def test_a_remote_blank_node_is_one_node_across_batches(oxigraph):
    remote = oxigraph.endpoint("blank", PREFIX + ":o1 :q _:a, 5 . :o999 :q _:a . :o500 :q _:b .")
    query = f"SELECT DISTINCT ?r {{ ?s :p ?o {CALL} }}".replace("URL", remote)
    kinds = [type(row["r"]).__name__ for row in ask(store_of(THOUSAND), query, remote)]
    assert sorted(kinds) == ["BlankNode", "BlankNode", "Literal"]


@pytest.mark.parametrize(
    "text", ['a "b" \\u0022 } #', "SERVICE <x> {}", "line\nbreak\t'''", "naïve 🐭", ""]
)
def test_text_stays_text_in_both_directions(text, oxigraph):
    literal = ox.Literal(text)
    remote = oxigraph.endpoint("text", f"{PREFIX} :o :q {literal} .")
    for pattern in (
        f"?s :p ?t SERVICE <{remote}> {{ ?o :q ?t }}",
        f"SERVICE <{remote}> {{ ?o :q {literal}, $t # }} SERVICE\n}}",
    ):
        answer = ask(store_of(f":s :p {literal} ."), f"SELECT ?t {{ {pattern} }}", remote)
        assert column(answer, "t") == [text]


SYNTAX = r"""
    ?s :p ?o ; a? ?any , ?same . ?s (:p|^:q)+/:p*/!(:a|^:b)? ?far . [] :p ?o . ?s ^:p* [ :p ?o ] .
    OPTIONAL { ?s :list (1 2.5 -3e0 "x"@en-GB), (), :a\.b, :a.b%20 }
    FILTER (?o IN (:o1, <http://example.org/o2>) && ?o NOT IN (1) || !isIRI(?o))
    FILTER regex("a","A","i")
    BIND (CONCAT(COALESCE(?no, 'a'), SUBSTR("abc", 1+1), IF(1<2, "y", "n"), STR(2-1*-1)) AS ?text)
    BIND (xsd:integer("7"^^xsd:string)/2 AS ?half)
    { SELECT DISTINCT (GROUP_CONCAT(DISTINCT ?v;separator="|") AS ?all) (COUNT(*) AS ?n)
      { VALUES (?v) { ("v") } } GROUP BY (STR(?v)) HAVING (COUNT(?v)>0) ORDER BY DESC(?n) }
"""


def test_the_whole_grammar_survives_locally_and_remotely(oxigraph):
    store, remote = store_of(":s :p :o1 ."), oxigraph.endpoint("syntax", PREFIX + ":s :p :o1 .")
    expected = bag(ask(store, f"SELECT * {{ {SYNTAX} }}"))
    assert expected
    for pattern in (
        f"SERVICE <{remote}> {{ {SYNTAX} }}",
        f"{SYNTAX} SERVICE <{remote}> {{ ?s :p ?o }}",
    ):
        assert bag(ask(store, f"SELECT * {{ {pattern} }}", remote)) == expected


def test_every_form_of_query(large):
    store, call = store_of(":s :p :o1 ."), CALL.replace("URL", large)
    assert ask(store, f"ASK {{ ?s :p ?o {call} }}", large)
    assert not ask(store, f"ASK FROM <urn:nothing> {{ ?s :p ?o {call} }}", large)
    assert not ask(store, f"ask {{ service <{large}> {{ :o1 :q 2 }} }}", large)
    (made,) = ask(store, f"CONSTRUCT {{ ?s :r ?r }} WHERE {{ ?s :p ?o {call} }}", large)
    assert made.object.value == "1"
    assert len(list(ask(store, f"DESCRIBE ?s {{ ?s :p ?o {call} }}", large))) == 1
    assert column(ask(store, f"SELECT ?r {{ {call} }} VALUES ?o {{ :o4 }}", large), "r") == ["4"]


@pytest.mark.parametrize(
    ("query", "name"),
    [
        (f"SELECT * {{ GRAPH ?g {{ {CALL} }} }}", "inside GRAPH"),
        (f"SELECT (EXISTS {{ {CALL} }} AS ?x) {{}}", "in SELECT"),
        (f"ASK {{ FILTER EXISTS {{ OPTIONAL {{ {CALL} }} }} }}", "EXISTS with SERVICE"),
        ("ASK { ?s ?p ?x FILTER EXISTS { SERVICE <URL> { ?a ?b ?c FILTER (?c = ?x) } } }", r"\?x"),
        ("ASK { SERVICE ?where { ?s ?p ?o } }", r"SERVICE \?where needs"),
        (f"ASK {{ ?s :p ?o LATERAL {{ {CALL} }} }}", "LATERAL"),
        ("ASK {\n SERVICE <URL> {\n ?s ?p } }", "syntax error: error at 3:"),
    ],
)
def test_what_cannot_be_answered_rightly_is_refused_by_name(query, name, canary):
    with pytest.raises(QueryError, match=name):
        ask(store_of(":s :p :o ."), query.replace("URL", canary.url), canary.url)


@pytest.mark.parametrize(
    "local",
    [
        'VALUES ?label { "mouse"@en }',
        'VALUES ?label { "mouse"@en "big"@en "none"@en 3 }',
        'VALUES (?label ?entry) { ("mouse"@en <BN3793489n_0>) ("rat"@en <BN2331046n_0>) }',
        'VALUES (?label ?entry) { ("mouse"@en <BN3793489n_0>) ("rat"@en <BN3793489n_0>) }',
        "VALUES ?entry { <BN3793489n_0> }",
    ],
)
def test_virtuoso_matches_the_bindings_that_it_is_sent(local, virtuoso):
    whole, local = store_of(babelnet.ntriples()), local.replace("BN", "http://babelnet.org/rdf/s0")
    labelled, sense = "?entry rdfs:label ?label", "<http://www.lemon-model.net/lemon#sense> ?sense"
    for pattern in (
        labelled,
        f"{labelled} OPTIONAL {{ ?entry {sense} }}",
        f"{{ {labelled} }} UNION {{ {labelled} ; {sense} }}",
        f"{labelled} BIND (1 AS ?one)",
        f"SELECT ?entry ?label {{ {labelled} }}",
    ):
        expected = bag(ask(whole, f"SELECT * {{ {local} {{ {pattern} }} }}"))
        query = f"SELECT * {{ {local} SERVICE <{virtuoso}> {{ {pattern} }} }}"
        assert expected and bag(ask(store_of(), query, virtuoso)) == expected, pattern


def test_virtuoso_is_paged_past_its_row_limit(virtuoso):
    pattern = "?synset bn-lemon:definition/bn-lemon:gloss ?gloss"
    names = " ".join(f"<http://babelnet.org/rdf/{name}>" for name in babelnet.synsets())
    whole = store_of(babelnet.ntriples())
    for local in ("", f"VALUES ?synset {{ {names} }}"):
        expected = bag(ask(whole, f"SELECT * {{ {pattern} }}"))
        query = f"SELECT * {{ {local} SERVICE <{virtuoso}> {{ {pattern} }} }}"
        assert bag(ask(store_of(), query, virtuoso)) == expected
        assert expected.total() > 2 * ROW_LIMIT
