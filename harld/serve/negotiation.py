"""Choosing among formats, which go by their file extensions."""

from functools import lru_cache

import mimeparse

from harld.serve.messages import Refusal, Request

MEDIA_TYPES = {
    "html": "text/html",
    "ttl": "text/turtle",
    "nt": "application/n-triples",
    "jsonld": "application/ld+json",
    "rdf": "application/rdf+xml",
    "srj": "application/sparql-results+json",
    "srx": "application/sparql-results+xml",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "json": "application/json",
    "txt": "text/plain",
}
GRAPH_FORMATS = {"ttl": "Turtle", "nt": "N-Triples", "jsonld": "JSON-LD", "rdf": "RDF/XML"}
TABLE_FORMATS = {"srj": "JSON", "srx": "XML", "csv": "CSV", "tsv": "TSV"}

# Other types that clients ask for. They count only where they are spelt out.
_ALIASES = {
    "html": ("application/xhtml+xml",),
    "ttl": ("application/turtle", "application/x-turtle", "text/n3", "text/rdf+n3"),
    "nt": ("text/plain", "text/ntriples"),
    "jsonld": ("application/json",),
    "rdf": ("application/xml", "text/xml"),
    "srj": ("application/json",),
    "srx": ("application/xml", "text/xml"),
}


def negotiate(request: Request, *offered: str) -> str:
    """The format that the client likes best; among equals, the first offered."""
    if chosen := preferred(request, *offered):
        return chosen
    types = ", ".join(MEDIA_TYPES[name] for name in offered)
    raise Refusal(406, f"Nothing here suits the Accept header. On offer: {types}.")


def preferred(request: Request, *offered: str) -> str | None:
    return _best(request.headers.get("accept", "").strip().lower() or "*/*", offered)


def accepts_gzip(request: Request) -> bool:
    return _accepts_gzip(request.headers.get("accept-encoding", ""))


@lru_cache(256)
def _best(accept: str, offered: tuple[str, ...]) -> str | None:
    formats = {MEDIA_TYPES[name]: name for name in offered}
    for name in offered:
        for alias in _ALIASES.get(name, ()):
            if alias in accept:
                formats.setdefault(alias, name)
    ranges = ",".join(part for part in accept.split(",") if part.split(";")[0].count("/") == 1)
    return formats.get(mimeparse.best_match(reversed(formats), ranges or "*/*"))


@lru_cache(256)
def _accepts_gzip(header: str) -> bool:
    # Codings take q-values as media types do.
    ranges = ",".join(f"coding/{part.strip()}" for part in header.lower().split(","))
    return ranges.count("/") == ranges.count(",") + 1 and bool(
        mimeparse.quality("coding/gzip", ranges)
    )
