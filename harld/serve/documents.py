"""The HTTP that ties a thing to its documents."""

from harld.serve.messages import Reply, Request, as_uri
from harld.serve.negotiation import GRAPH_FORMATS, MEDIA_TYPES, negotiate
from harld.serve.site import Site

# A client without a preference is a program, so Turtle comes first.
OFFERED = (*GRAPH_FORMATS, "html")
FORMATS = f"(?P<format>{'|'.join(OFFERED)})"


def document_path(site: Site, name: str) -> str:
    """Where a thing's documents are, but for the extension."""
    return as_uri(f"{site.root}doc/{name}")


def see_other(site: Site, request: Request, name: str) -> Reply:
    location = f"{document_path(site, name)}.{negotiate(request, *OFFERED)}"
    headers = {"location": location, "link": ", ".join(_alternates(site, name, "describedby"))}
    return Reply(f"See {location}\n".encode(), "text/plain", 303, headers)


def with_links(site: Site, reply: Reply, name: str, format: str, *more: str) -> Reply:
    links = [
        f'<{as_uri(site.iris.base + name)}>; rel="describes"',
        *_alternates(site, name, "alternate", but=format),
        *more,
    ]
    if licence := site.release.settings.license:
        links.append(f'<{as_uri(licence)}>; rel="license"')
    reply.headers["link"] = ", ".join(links)
    return reply


def _alternates(site: Site, name: str, relation: str, but: str = "") -> list[str]:
    path = document_path(site, name)
    return [
        f'<{path}.{format}>; rel="{relation}"; type="{MEDIA_TYPES[format]}"'
        for format in OFFERED
        if format != but
    ]
