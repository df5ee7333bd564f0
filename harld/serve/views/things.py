"""Entries and senses: a URI redirects to one of its documents."""

import unicodedata

import pyoxigraph as ox

from harld.core.names import ENTRY_FOLDER, SENSE_FOLDER, entry_of, lemma_named
from harld.publish.rdf.withdrawn import withdrawn_store
from harld.serve.documents import FORMATS, see_other, with_links
from harld.serve.lexical_pages import entry_page, sense_page
from harld.serve.messages import Refusal, Reply, Request, Route
from harld.serve.negotiation import preferred
from harld.serve.site import Site
from harld.serve.syntaxes import graph_reply
from harld.serve.views.search import results_page

_NAME = f"(?P<name>(?:{ENTRY_FOLDER}|{SENSE_FOLDER})[^/]+)"


def thing(site: Site, request: Request, name: str) -> Reply:
    name = unicodedata.normalize("NFC", name)
    if not site.index.has(name) and not _withdrawn(site, name):
        return _unknown(site, request, name)
    return see_other(site, request, name)


def document(site: Site, request: Request, name: str, format: str) -> Reply:
    name = unicodedata.normalize("NFC", name)
    withdrawn = None if site.index.has(name) else _withdrawn(site, name)
    if withdrawn == b"":
        return _unknown(site, request, name)
    if format == "html":
        own = withdrawn or (site.index.prefixes + site.index.turtle([name])).encode()
        reply = (sense_page if name.startswith(SENSE_FOLDER) else entry_page)(site, name, own)
    else:
        reply = graph_reply(withdrawn or site.index.document(name), format, site.iris)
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


def _is_erased(site: Site, name: str) -> bool:
    if not (marks := site.release.manifest.erased):
        return False
    import polars as pl  # which a worker for pages otherwise does without

    from harld.core.erasure import revealed

    return bool(revealed(marks, [pl.Series([lemma_named(name)])]))


def _unknown(site: Site, request: Request, name: str) -> Reply:
    if _is_erased(site, name):
        raise Refusal(410, "This word has been erased from the site.")
    if preferred(request, "txt", "html") == "html":
        word = lemma_named(name) or name.partition("/")[2]
        return results_page(site, word, 404, missing=name)
    raise Refusal(404, f"No {name.partition('/')[0]} has this URI.")


ROUTES = [Route(_NAME, thing), Route(rf"doc/{_NAME}\.{FORMATS}", document)]
