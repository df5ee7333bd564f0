"""Evaluating a query. Every query passes through here, so that none can call out."""

import re

import pyoxigraph as ox

from harld.errors import HarldError
from harld.iris import Iris

Answer = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples

_SERVICE = re.compile("service", re.IGNORECASE)


class QueryError(HarldError):
    """The query is malformed or refused."""


def evaluate(
    store: ox.Store,
    text: str,
    iris: Iris,
    *,
    default_graph: list[ox.NamedNode] | None = None,
    named_graphs: list[ox.NamedNode] | None = None,
) -> Answer:
    """Answer a query, with the site's prefixes predefined and the protocol's data set, if any."""
    try:
        if _SERVICE.search(text):
            _refuse_service(text, iris)
        return store.query(
            text,
            base_iri=iris.base,
            prefixes=iris.prefixes,
            default_graph=default_graph,
            named_graphs=named_graphs,
        )
    except SyntaxError as error:
        raise QueryError(f"The query has a syntax error: {error}") from error


def _refuse_service(text: str, iris: Iris) -> None:
    """Oxigraph would call any address. If the word is only data, misspelling it does no harm."""
    spoiled = _SERVICE.sub(lambda word: word[0][:-1] + "q", text)
    try:
        ox.Store().query(spoiled, base_iri=iris.base, prefixes=iris.prefixes)
    except SyntaxError as error:
        raise QueryError(f"SERVICE is not allowed, or the query is malformed: {error}") from error
