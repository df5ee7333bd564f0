"""`harld query URL`, against a real server."""

from urllib.parse import urlencode

import pytest

import harld
from tests.support import DATA
from tests.support.proxy import Answer
from tests.support.running import serving

TITLES = "SELECT ?title { <entry/mouse-n> ontolex:sense/rdfs:label ?title } ORDER BY ?title"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("remote") / "site"
    names = {"base_uri": "https://example.org/words/", "namespace": "https://example.org/terms#"}
    harld.build(DATA / "senses.tsv", folder, from_="senses", **names)
    with serving(folder, "--workers", 1) as server:
        yield folder, server.url


@pytest.mark.parametrize(
    ("query", "format"),
    [
        (TITLES, "table"),
        (TITLES + " " * 50_000, "csv"),
        ("related", "tsv"),
        ("ASK { <entry/mouse-n> a ontolex:LexicalEntry }", "json"),
        ("PREFIX a: <urn:a> SELECT ?address { BIND(a: <1 || 2>1 AS ?address) }", "xml"),
        ("CONSTRUCT WHERE { <entry/mouse-n> rdfs:label ?label }", "turtle"),
    ],
    ids=lambda value: value[:12],
)
def test_a_site_answers_as_its_workspace_does(published, run_harld, query, format):
    local, remote = (run_harld("query", place, query, "--format", format) for place in published)
    assert (remote.returncode, remote.stderr) == (0, "")
    assert remote.stdout == local.stdout and len(local.stdout.splitlines()[-1]) > 3


@pytest.mark.parametrize("ending", ["", "/", "/sparql", "/sparql/"])
def test_the_base_or_the_endpoint_may_be_named(published, ending):
    assert len(list(harld.query(published[1].removesuffix("/") + ending, TITLES))) == 2


def test_the_sites_own_message_is_passed_on(published):
    with pytest.raises(harld.HarldError, match="HTTP 400: The query has a syntax error"):
        harld.query(published[1], "SELECT * { ?é }")
    with pytest.raises(harld.HarldError, match="HTTP 413: The query is over the size limit"):
        harld.query(published[1], TITLES + " " * 1_000_000)


def test_what_is_no_endpoint_is_named(proxy, dead_endpoint):
    page = proxy(lambda *_: Answer(b"<html>", 200, {"Content-Type": "text/html"}))
    with pytest.raises(harld.HarldError, match="answered with text/html"):
        harld.query(page.url, TITLES)
    with pytest.raises(harld.HarldError, match="gave no usable answer"):
        harld.query(dead_endpoint, TITLES)


def test_a_redirect_never_passes_off_the_service_description_as_the_answer(published, proxy):
    def redirect(_, parameters):
        query = urlencode(parameters) if len(parameters["query"]) < 1000 else ""
        return Answer(b"", 302, {"Location": f"{published[1]}sparql?{query}"})

    moved = proxy(redirect).url
    assert len(list(harld.query(moved, TITLES))) == 2
    with pytest.raises(harld.HarldError, match="redirects to"):
        harld.query(moved, TITLES + " " * 50_000)
