"""Asking a SPARQL endpoint for rows, and noticing when it sends only some of them."""

import urllib.request
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import pyoxigraph as ox

from harld.remote.http import RemoteError, fetch

_JSON_RESULTS = "application/sparql-results+json"

Term = ox.NamedNode | ox.BlankNode | ox.Literal
Row = dict[str, Term]  # keyed by `?name`; an unbound variable is absent


class PartialAnswer(RemoteError):
    """The endpoint ran out of time, and sent whichever rows it had found."""


@dataclass(frozen=True)
class Page:
    rows: list[Row]
    is_cut: bool = False  # at the endpoint's row limit, by its own account
    size: int = 0


def select(address: str, query: str, seconds: float, max_bytes: int, key: str = "") -> Page:
    reply = fetch(_request(address, query, key), seconds, max_bytes, key)
    if "X-SQL-State" in reply.headers:
        raise PartialAnswer("ran out of time and sent only part of the answer", 200)
    # A blank node's label means something only within one answer.
    blanks: dict[str, ox.BlankNode] = defaultdict(ox.BlankNode)
    try:
        rows = [
            {str(ox.Variable(name)): _term(term, blanks) for name, term in row.items()}
            for row in reply.value["results"]["bindings"]
        ]
    except (LookupError, TypeError, ValueError, AttributeError):
        raise RemoteError("answered with something other than valid SPARQL results", 200) from None
    return Page(rows, "X-SPARQL-MaxRows" in reply.headers, reply.size)


def rows_of(solutions: Any) -> Iterator[Row]:
    """A local engine's solutions, in the form of a remote one's."""
    names = list(map(str, solutions.variables))
    for solution in solutions:
        yield {name: term for name, term in zip(names, solution, strict=True) if term is not None}


def values(variables: Sequence[str], rows: Iterable[Sequence[Term]]) -> str:
    """A VALUES clause. Literals must be in a column alone, or Virtuoso matches none of them."""
    listed = list(rows)
    if len(listed) == 1 and isinstance(listed[0][0], ox.Literal):
        listed.append([ox.NamedNode("urn:harld:nothing")])  # nor does it match a lone one
    block = " ".join(f"({' '.join(map(str, row))})" for row in listed)
    return f"VALUES ({' '.join(variables)}) {{ {block} }}"


def page_query(variables: Sequence[str], pattern: str, offset: int, limit: int) -> str:
    """One page of a pattern's rows. Virtuoso caps a sorted OFFSET, unless a subquery sorts."""
    names = " ".join(variables)
    ordered = f"SELECT {names} WHERE {{ {pattern} }} ORDER BY {names}"
    return f"SELECT {names} WHERE {{ {{ {ordered} }} }} OFFSET {offset} LIMIT {limit}"


def _request(address: str, query: str, key: str) -> urllib.request.Request:
    """A posted form, since a body, unlike an address, stays out of servers' logs."""
    form = {"query": query} | ({"key": key, "format": _JSON_RESULTS} if key else {})
    return urllib.request.Request(address, urlencode(form).encode(), {"Accept": _JSON_RESULTS})


def _term(term: dict[str, Any], blanks: dict[str, ox.BlankNode]) -> Term:
    """pyoxigraph's own reader refuses the labels of Virtuoso's blank nodes."""
    kind, value = term["type"], term["value"]
    if kind == "uri":
        return ox.NamedNode(value)
    if kind == "bnode":
        return blanks[value]
    if language := term.get("xml:lang"):
        return ox.Literal(value, language=language)
    datatype = term.get("datatype")
    return ox.Literal(value, datatype=ox.NamedNode(datatype) if datatype else None)
