"""Evaluating a query. Every query passes through here, so that the engine never calls out."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pyoxigraph as ox

from harld.core.errors import HarldError
from harld.core.iris import Iris
from harld.sparql.federation.policy import Federation, Refused

Answer = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples

_SERVICE = re.compile("service", re.IGNORECASE | re.ASCII)


class QueryError(HarldError):
    """The query is malformed or refused."""


class ServiceError(QueryError):
    """An endpoint that the query names gave no usable answer."""


def evaluate(
    store: ox.Store,
    text: str,
    iris: Iris,
    *,
    default_graph: list[ox.NamedNode] | None = None,
    named_graphs: list[ox.NamedNode] | None = None,
    federation: Federation | None = None,
) -> Answer:
    """Answer a query, with the site's prefixes predefined and the protocol's data set, if any.

    SERVICE is refused unless `federation` allows it. Remote calls end before this returns.
    """
    names: dict[str, Any] = {"base_iri": iris.base, "prefixes": iris.prefixes}
    dataset: dict[str, Any] = {"default_graph": default_graph, "named_graphs": named_graphs}

    def check(query: str) -> None:
        """Oxigraph would call any address. If the word is only data, misspelling it is harmless."""
        with suppress(
            RuntimeError
        ):  # it parsed, but names a function that a remote engine may have
            ox.Store().query(_spoiled(query), **names)

    def run(query: str) -> Answer:
        if _SERVICE.search(query):
            check(query)
        return store.query(query, **names, **dataset)

    try:
        try:
            return run(text)
        except SyntaxError:
            if not _SERVICE.search(text):
                raise
        return run(_federated(text, federation or Federation(), run, check))
    except SyntaxError as error:
        raise QueryError(f"The query has a syntax error: {error}") from error
    except RuntimeError as error:
        raise QueryError(f"The query can't be answered: {error}") from error


def _spoiled(query: str) -> str:
    """Names that differ must still differ, or an undeclared prefix could become a declared one."""
    letter = next((c for c in "qxzj" if f"servic{c}" not in query.lower()), None)
    if letter is None:
        raise QueryError("The query has too many misspellings of SERVICE to be checked.")
    ends = {"e": letter, "E": letter.upper()}
    return _SERVICE.sub(lambda word: word[0][:-1] + ends[word[0][-1]], query)


def _federated(
    text: str, federation: Federation, run: Callable[[str], Answer], check: Callable[[str], None]
) -> str:
    from harld.remote.http import RemoteError
    from harld.remote.sparql import rows_of
    from harld.sparql.federation.rewrite import without_services

    try:
        return without_services(text, federation, lambda query: rows_of(run(query)), check)
    except Refused as error:
        raise QueryError(str(error)) from None
    except RemoteError as error:
        raise ServiceError(str(error)) from None
    except RecursionError:
        raise QueryError("The query is nested too deeply for SERVICE.") from None
