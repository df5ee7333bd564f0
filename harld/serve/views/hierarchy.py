"""Browsing the skos:broader hierarchy, a level at a time."""

from functools import lru_cache
from typing import TYPE_CHECKING

from harld.serve.messages import Refusal, Reply, Request, Route
from harld.serve.site import Site

if TYPE_CHECKING:
    from harld.serve.hierarchy import Hierarchy

_PAGE_SIZE, _PREVIEW = 60, 6


def level(site: Site, request: Request, concept: str | None = None) -> Reply:
    hierarchy = _hierarchy(site)
    sense = hierarchy.sense_named.get(concept) if concept else -1
    if sense is None:
        raise Refusal(404, "No concept has this name.")
    children = hierarchy.children(sense)
    last = max(-(-len(children) // _PAGE_SIZE), 1)
    asked = request.get("page") or "1"
    if not (asked.isdecimal() and len(asked) < 10 and 1 <= (page := int(asked)) <= last):
        raise Refusal(404, f"The pages here run from 1 to {last}.")
    shown = [
        (hierarchy.concept(child), [*map(hierarchy.concept, hierarchy.children(child)[:_PREVIEW])])
        for child in children[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE]
    ]
    path = hierarchy.path(sense)
    return site.page(
        "hierarchy.html", path=path, children=shown, total=len(children), page=page, last=last
    )


@lru_cache(1)
def _hierarchy(site: Site) -> "Hierarchy":
    from harld.serve.hierarchy import Hierarchy

    return Hierarchy(site.release)


ROUTES = [
    Route("hierarchy", level, menu="Hierarchy", reads="tables"),
    Route("hierarchy/(?P<concept>[^/]+)", level, reads="tables"),
]
