"""Pages as a client without JavaScript sees them."""

import re
import shutil
from collections import Counter
from dataclasses import replace

import polars as pl
import pytest
import rdflib

from harld.core.tables import Alignment
from harld.publish.contents import Contents
from harld.publish.site.writer import write_index
from harld.serve.messages import Request
from harld.serve.options import Options
from harld.serve.site import Site
from harld.serve.wording import clue_phrase
from harld.serve.worker import answer
from harld.workspace.releases import live_release
from tests.serve.crawler import Page, crawl
from tests.serve.odd_words import BASE, HUB_SIZE, LEMMAS, MARKUP
from tests.support.running import serving

SECRET = pl.lit("secret")


def text_of(server, path, **options):
    return " ".join(Page(server.page(path, **options).text).text.split())


def test_no_dead_link_or_unreadable_document(odd_server):
    seen = crawl(odd_server, BASE, lambda address: not re.search(r"(filler|spoke)\d\d", address))
    for path in ("shapes", "doc/corpus.rdf", "sitemap-0.xml", "dumps/1/", "doc/sense/C~23-n-0.nt"):
        assert odd_server.url + path in seen


def test_no_dead_link_in_a_sample_of_the_demo(demo_site):
    taken = Counter()

    def follows(address):
        """All but the dumps, and only the first few of each numerous kind."""
        if found := re.search(r"/(entry|sense|hierarchy)/|\?|sitemap-", address):
            taken[kind := (found[0], *re.findall(r"\.[a-z]+$", address))] += 1
            return taken[kind] <= 6
        return not address.endswith(".gz")

    with serving(demo_site) as server:
        seen = crawl(server, "http://localhost:8000/", follows)
    assert sum("/doc/sense/" in address for address in seen) >= 30


def test_the_home_page(odd_server, server):
    text = text_of(odd_server, "")
    for expected in ("Odd <b>words</b>", "by/4.0", "A. Publisher", "harld.nt.gz", "How to cite"):
        assert expected in text
    assert "has not stated a licence" in text_of(server, "")


def test_a_sense_page(server):
    page = Page(server.page("sense/mouse-n-0").text)
    for expected in ("mouse (rodent)", "Confidence", "Evidence", "02330245-n", "What points here"):
        assert expected in page.text
    assert page.text.index("rabbit") < page.text.index("hamster") < page.text.index("vole")
    assert {"/doc/sense/rat-n-0.html", "/doc/entry/vole-n.html"} <= set(page.links)
    embedded = rdflib.Graph().parse(data=page.json_ld, format="json-ld")
    assert (None, rdflib.SKOS.closeMatch, None) in embedded


def test_a_sense_page_credits_pictures_and_corrections(odd_server):
    page = Page(odd_server.page("sense/apple-n-0").text)
    for expected in (
        "apple (fruit)",
        "<b>Ann</b>",
        "CC0",
        "<b>Bo</b>",
        "2026-05-01",
        "Not the firm",
    ):
        assert expected in page.text
    assert {"https://example.org/a.jpg", "https://example.org/a#page"} <= set(page.links)


def test_sense_pages_show_the_hierarchy_both_ways(server):
    query = "SELECT * { ?narrow ontolex:reference/skos:broader/^ontolex:reference ?broad } LIMIT 1"
    row = server.query(query).json()["results"]["bindings"][0]
    narrow, broad = (row[key]["value"].split("/", 3)[3] for key in ("narrow", "broad"))
    assert re.search(f"Broader</h3>[^!]*?/doc/{broad}.html", server.page(narrow).text)
    assert re.search(f"Narrower</h3>[^!]*?/doc/{narrow}.html", server.page(broad).text)


def test_a_restricted_lexicon_shows_only_its_ids(small_site, tmp_path):
    release = live_release(shutil.copytree(small_site, tmp_path / "site"))
    alignment = Alignment.load(release.tables)
    replace(
        alignment,
        lexicons=alignment.lexicons.with_columns(restricted=True),
        synsets=alignment.synsets.with_columns(label=SECRET, definition=SECRET),
        links=alignment.links.with_columns(evidence=pl.concat_list(SECRET)),
    ).save(release.tables)
    write_index(Contents(release.tables, release.settings), release.index)
    site = Site(release, release.index, Options())
    for path in ("doc/sense/mouse-n-0.html", "doc/entry/mouse-n.html"):
        html = answer(site, Request("GET", path, b"", {})).content.decode()
        assert "02330245-n</a>" in html and "secret" not in html


def test_the_ego_network_has_the_clusters_and_their_edges(server):
    elements = Page(server.page("entry/mouse-n").text).elements
    edges = [found["d"].count("L") for _, found in elements if found.get("class") == "edges"]
    # Rat, hamster and rodent name 5, 3 more and 1 more of their cluster; keyboard names 4.
    assert sorted(edges) == [4, 9]


def test_what_points_here_leads_on_to_all_of_it(odd_server):
    links = Page(odd_server.page("entry/hub-n").text).links
    assert 0 < sum("/doc/sense/spoke" in link for link in links) < HUB_SIZE
    everything = odd_server.base_url.join(next(link for link in links if "query=" in link))
    assert (
        sum("/sense/spoke" in link for link in Page(odd_server.page(everything).text).links) == 30
    )


def test_data_stays_text(odd_server):
    slug = LEMMAS[MARKUP]
    query = {
        "query": "SELECT * { ?s rdfs:label ?l BIND(<javascript:alert(1)> AS ?x) } #</textarea>"
    }
    replies = [
        *map(odd_server.page, (f"entry/{slug}-n", f"sense/{slug}-n-0", "entry/e-mail-n")),
        *map(odd_server.page, ("sense/C~23-n-0", "sense/e-mail-n-0", "concepts?from=~")),
        odd_server.page("doc/lexicon.html?from=~"),
        odd_server.page("search", params={"q": MARKUP}),
        odd_server.page("sparql", params=query),
        odd_server.page("sparql", params={"query": MARKUP}),
    ]
    for reply in replies:
        page = Page(reply.text)
        assert not {"img", "b"} & {tag for tag, _ in page.elements}, reply.url
        assert not any(link.startswith("javascript") for link in page.links)
    assert all(MARKUP in Page(reply.text).text for reply in replies[:5] + replies[6:])


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("NAIVE", {"naïve"}),
        ("nai\u0308", {"naïve"}),
        ("apple", {"Apple", "apple"}),
        ("  new   york ", {"New York"}),
        ("МЫШ", {"мышь"}),
        ("c", {"C#", "C++"}),
        ("50%", {"50%"}),
        ("%", set()),
        ("", set()),
        ("aplpe", {"Apple", "apple"}),
        ("мышщ", {"мышь"}),
        ("new yorkers", {"New York", "New_York"}),
    ],
)
def test_search(odd_server, typed, expected):
    found = odd_server.get("search", params={"q": typed}, headers={"accept": "application/json"})
    assert {word["lemma"] for word in found.json()} == expected
    links = Page(odd_server.page("search", params={"q": typed}).text).links
    assert {word["page"] for word in found.json()} <= set(links)


def test_an_unknown_entry_suggests_near_ones(server):
    reply = server.page("entry/mose-n")
    assert reply.status_code == 404
    assert "/doc/entry/mouse-n.html" in Page(reply.text).links


def test_the_query_page_runs_its_examples(server):
    examples = [link for link in Page(server.page("sparql").text).links if "/examples/" in link]
    assert len(examples) >= 12
    for link in examples:
        text = Page(re.search("<textarea.*</textarea>", server.page(link).text, re.S)[0]).text
        reply = server.page("sparql", params={"query": text})
        assert reply.status_code == 200, link
        for download in (one for one in Page(reply.text).links if "format=" in one):
            assert "html" not in server.page(download).headers["content-type"]


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        ("click:-dobj", "object of *click*"),
        ("optical:amod", "*optical* mouse"),
        ("click:-prep_of", "*click* of mouse"),
        ("cable:prep_because_of", "mouse because of *cable*"),
        ("3:30:-conj_or", "*3:30* or mouse"),
        ("~:novel", "with *~* (novel)"),
        ("opaque", "*opaque*"),
    ],
)
def test_clues_read_as_phrases(feature, expected):
    assert "*".join(clue_phrase(feature, "mouse")) == expected
