"""Asking a published site a query that the user wrote, with SPARQLWrapper.

The user names the site, so redirects are followed and the answer may be of any size. For addresses
that a visitor's query names, there is the guarded client of `http`.
"""

import ast
import math
import warnings
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit

import pyoxigraph as ox
from SPARQLWrapper import GET, POST, SELECT, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

from harld.core.errors import HarldError
from harld.remote.addresses import checked
from harld.remote.http import USER_AGENT

_RESULTS, _GRAPH = ox.QueryResultsFormat.JSON, ox.RdfFormat.N_TRIPLES
# A redirect, such as w3id.org's, keeps a GET whole but drops the body of a POST. Many proxies
# refuse a longer address.
_LONGEST_GET = 4000
_QUOTED_CHARACTERS = 1000


def ask_site(
    address: str, query: str, seconds: float
) -> ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples:
    """The answer of the site at this base URI, or of its endpoint."""
    endpoint = _endpoint_of(checked(address))
    try:
        with _client(endpoint, query, seconds).query().response as response:
            media_type, body = response.headers.get_content_type(), response.read()
            if response.url.partition("?")[0] != endpoint and _method(query) == POST:
                raise HarldError(f"{endpoint} redirects to {response.url}. Ask that address.")
        if media_type == _RESULTS.media_type:
            return ox.parse_query_results(body, _RESULTS)
        if media_type == _GRAPH.media_type:
            (graph := ox.Store()).load(body, _GRAPH)
            return graph.query("CONSTRUCT WHERE { ?s ?p ?o }")
    except (SPARQLWrapperException, OSError, HTTPException, SyntaxError, ValueError) as error:
        raise HarldError(f"{endpoint} {_problem(error)}") from error
    raise HarldError(f"{endpoint} answered with {media_type}. Check that it is a SPARQL endpoint.")


def _endpoint_of(address: str) -> str:
    parts = urlsplit(address)
    if parts.query or parts.fragment:
        raise HarldError("Give the site's address without what follows its ? or #.")
    is_endpoint = parts.path.removesuffix("/").endswith("/sparql")
    return quote(address if is_endpoint else address.removesuffix("/") + "/sparql", safe="%/:[]@~")


def _method(query: str) -> str:
    return str(GET if len(quote(query)) <= _LONGEST_GET else POST)


def _client(endpoint: str, query: str, seconds: float) -> SPARQLWrapper:
    client = SPARQLWrapper(endpoint, agent=USER_AGENT)
    with warnings.catch_warnings(action="ignore"):
        client.setQuery(query)
    # SPARQLWrapper guesses a query's form from its words, and might post one as an update. Here
    # the site tells the form, by which of the two formats it answers in.
    client.queryType = SELECT
    client.setOnlyConneg(True)
    client.addCustomHttpHeader("Accept", f"{_RESULTS.media_type}, {_GRAPH.media_type}")
    client.setMethod(_method(query))
    client.setTimeout(max(math.ceil(seconds), 1))
    return client


def _problem(error: Exception) -> str:
    """SPARQLWrapper has errors of its own for some statuses, with the body as bytes in them."""
    if isinstance(error, HTTPError):
        return f"answered HTTP {error.code}: {_said(error.read())}"
    if isinstance(cause := error.__context__, HTTPError):
        body = ast.literal_eval(str(error).partition("Response:\n")[2] or "b''")
        return f"answered HTTP {cause.code}: {_said(body)}"
    return f"gave no usable answer ({getattr(error, 'reason', error)}). Check the address."


def _said(body: bytes) -> str:
    return body.decode(errors="replace").strip()[:_QUOTED_CHARACTERS]
