"""Entries and senses: a URI redirects to one of its documents."""

import unicodedata

import pyoxigraph as ox

from harld.publish.rdf.withdrawn import withdrawn_store
from harld.serve.documents import FORMATS, see_other, with_links
from harld.serve.lexical_pages import entry_page, sense_page
from harld.serve.messages import Refusal, Reply, Request, Route
from harld.serve.negotiation import preferred
from harld.serve.site import Site
from harld.serve.syntaxes import graph_reply
from harld.serve.views.search import results_page
from harld.serve.wording import entry_of, lemma_named

_NAME = r"(?P<name>(?:entry|sense)/[^/]+)"


def thing(site: Site, request: Request, name: str) -> Reply:
    name = unicodedata.normalize("NFC", name)
    if not site.index.has(name) and not _withdrawn(site, name):
        return _unknown(site, request, name)
    return see_other(site, request, name)


def document(site: Site, request: Request, name: str, format: str) -> Reply:
    name = unicodedata.normalize("NFC", name)
    turtle = site.index.document(name) if site.index.has(name) else _withdrawn(site, name)
    if not turtle:
        return _unknown(site, request, name)
    if format == "html":
        reply = (sense_page if name.startswith("sense/") else entry_page)(site, name, turtle)
    else:
        reply = graph_reply(turtle, format, site.iris)
    return with_links(site, reply, name, format)


def _withdrawn(site: Site, name: str) -> bytes:
    """What a later release published, before the publisher went back to this one."""
    store, iri, entry = withdrawn_store(site.release), site.iris.base + name, entry_of(name)
    subjects = iri, f"{iri}#concept", site.iris.base + entry, f"{site.iris.base}{entry}#form"
    try:
        nodes = [ox.NamedNode(subject) for subject in dict.fromkeys(subjects)]
    except ValueError:
        return b""
    quads = [quad for node in nodes for quad in store.quads_for_pattern(node, None, None)]
    is_known = any(quad.subject == nodes[0] for quad in quads)
    return (is_known and ox.serialize(quads, format=ox.RdfFormat.N_TRIPLES)) or b""


def _unknown(site: Site, request: Request, name: str) -> Reply:
    if preferred(request, "txt", "html") == "html":
        word = lemma_named(name) or name.partition("/")[2]
        return results_page(site, word, 404, missing=name)
    raise Refusal(404, f"No {name.partition('/')[0]} has this URI.")


ROUTES = [Route(_NAME, thing), Route(rf"doc/{_NAME}\.{FORMATS}", document)]
