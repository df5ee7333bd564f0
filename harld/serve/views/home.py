"""The home page, and what every page loads."""

from functools import cache, lru_cache
from pathlib import Path

from harld.publish.description import dumps_of
from harld.publish.site.records import Summary
from harld.serve.documents import document_path
from harld.serve.messages import HEALTH, Refusal, Reply, Request, Route, json_reply
from harld.serve.negotiation import GRAPH_FORMATS, negotiate
from harld.serve.site import Site
from harld.serve.views.vocabularies import VOID

_STATIC = Path(__file__).parent.parent / "static"
_STATIC_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_CANDIDATES, _EXAMPLES = 1500, 6


def home(site: Site, request: Request) -> Reply:
    format = negotiate(request, "html", *GRAPH_FORMATS)
    if format != "html":
        return Reply(b"", "text/plain", 303, {"location": f"{document_path(site, VOID)}.{format}"})
    return Reply(_home_page(site), "text/html")


@lru_cache(2)
def _home_page(site: Site) -> bytes | Path:
    dumps, lexicons = dumps_of(site.release), site.index.lexicons()
    return site.page(
        "home.html",
        examples=_examples(site),
        dumps=[one for one in dumps if one.path.is_file()],
        lexicons=lexicons,
    ).content


def _examples(site: Site) -> dict[str, list[Summary]]:
    """Prominent words whose few senses are the most clearly different."""
    words = [word for word in site.index.words(0, _CANDIDATES) if word.senses]
    ambiguous = [word for word in words if 2 <= word.senses <= 3]
    entries = {word.name: site.index.summaries(word.name) for word in ambiguous[:300] or words[:50]}

    def clarity(name: str) -> tuple[bool, float]:
        senses = entries[name]
        links = {
            link.kind_of or link.synset: link.confidence
            for sense in senses
            for link in sense.links[:1]
            if link.asserted
        }
        has_own_titles = len({sense.title for sense in senses}) == len(senses)
        return has_own_titles and name.endswith("n"), sum(links.values()) / len(senses)

    return {name: entries[name] for name in sorted(entries, key=clarity, reverse=True)[:_EXAMPLES]}


def static(site: Site, request: Request, name: str) -> Reply:
    if name not in _static_files():
        raise Refusal(404, "There is no such file.")
    return Reply(_static_files()[name], _STATIC_TYPES[Path(name).suffix])


@cache
def _static_files() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in _STATIC.iterdir()}


def health(site: Site, request: Request) -> Reply:
    reply = json_reply({"status": "ok", "release": site.release.number})
    reply.headers["cache-control"] = "no-store"
    return reply


ROUTES = [
    Route("", home),
    Route("static/(?P<name>[^/]+)", static, reads=None),
    Route(HEALTH, health, reads=None),
]
