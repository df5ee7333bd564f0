"""robots.txt and the sitemaps."""

import math
from collections.abc import Iterable

from harld.serve.messages import Refusal, Reply, Request, Route, as_uri
from harld.serve.routes import all_routes
from harld.serve.site import Site

_WORDS_A_SITEMAP = 2000
_PAGES = ("", "sparql", "dumps/", "ontology", "doc/lexicon.html", "doc/concepts.html")


def robots(site: Site, request: Request) -> Reply:
    costly = [route.pattern.rstrip("/?") for route in all_routes().values() if route.limited]
    rules = "".join(f"Disallow: {as_uri(site.root)}{path}?\n" for path in ("search", *costly))
    text = f"User-agent: *\n{rules}\nSitemap: {as_uri(site.iris.base)}sitemap.xml\n"
    return Reply(text.encode(), "text/plain")


def sitemap_index(site: Site, request: Request) -> Reply:
    count = math.ceil(site.index.word_count() / _WORDS_A_SITEMAP)
    return _listing(site, "sitemapindex", "sitemap", (f"sitemap-{n}.xml" for n in range(count)))


def sitemap(site: Site, request: Request, number: str) -> Reply:
    start = int(number) * _WORDS_A_SITEMAP
    entries = [word.name for word in site.index.words(start, _WORDS_A_SITEMAP)]
    if not entries:
        raise Refusal(404, "There is no such sitemap.")
    senses = [name for titles in site.index.titles(entries).values() for name, _ in titles]
    paths = [f"doc/{name}.html" for name in entries + senses]
    return _listing(site, "urlset", "url", paths if start else [*_PAGES, *paths])


def _listing(site: Site, outer: str, inner: str, paths: Iterable[str]) -> Reply:
    # Neither a base URI nor a name can hold a character that XML escapes.
    rows = "".join(f"<{inner}><loc>{as_uri(site.iris.base + p)}</loc></{inner}>\n" for p in paths)
    text = f'<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{rows}</{outer}>\n'
    return Reply(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'.encode(), "application/xml")


ROUTES = [
    Route(r"robots\.txt", robots),
    Route(r"sitemap\.xml", sitemap_index),
    Route(r"sitemap-(?P<number>[0-9]{1,6})\.xml", sitemap),
]
