"""One query's remote calls, in batches and within its limits."""

import time
from collections.abc import Sequence

import pyoxigraph as ox

from harld.remote.addresses import BABELNET_SPARQL, babelnet_endpoint, babelnet_key
from harld.remote.http import RemoteError, TooLarge
from harld.remote.sparql import Page, Row, Term, page_query, select, values
from harld.sparql.federation.policy import Federation, Refused, is_same_endpoint

BATCH = 200
_NARROW = "Narrow the query: put the LIMIT in a subquery before the SERVICE."


class Calls:
    def __init__(self, federation: Federation) -> None:
        self._federation, self._requests, self._bytes = federation, 0, 0
        self._deadline = time.monotonic() + federation.seconds

    @property
    def max_bindings(self) -> int:
        return BATCH * (self._federation.max_requests - self._requests)

    def rows(
        self, endpoint: str, pattern: str, variables: list[str], bindings: list[Row]
    ) -> list[Row]:
        """The pattern's solutions that agree with one of the bindings, and perhaps others."""
        # No remote term equals a blank node from elsewhere.
        bindings = [binding for binding in bindings if not _has_blank_node([binding])]
        keys = _keys_to_send(bindings)
        sent = list(dict.fromkeys(tuple(binding[key] for key in keys) for binding in bindings))

        def ask(batch: Sequence[Sequence[Term]]) -> list[Row]:
            restriction = values(keys, batch) if keys else ""
            return self._all_rows(endpoint, f"{restriction} {pattern}", variables)

        batches = [sent[start : start + BATCH] for start in range(0, len(sent), BATCH)]
        answers = [(batch, ask(batch)) for batch in batches]
        blank = [batch for batch, rows in answers if _has_blank_node(rows)]
        if len(blank) > 1:
            # Only within one answer can it be told whether two blank nodes are the same.
            answers = [(batch, rows) for batch, rows in answers if not _has_blank_node(rows)]
            answers.append(([], ask([binding for batch in blank for binding in batch])))
        return [row for _, rows in answers for row in rows]

    def _all_rows(self, endpoint: str, pattern: str, variables: list[str]) -> list[Row]:
        head = " ".join(variables) or "(1 AS ?harld)"
        page = self._page(endpoint, f"SELECT {head} WHERE {{ {pattern} }}")
        if not page.is_cut:
            return page.rows
        rows: list[Row] = []
        size = len(page.rows)
        while len(page.rows) == size:
            if not variables or not size or _has_blank_node(page.rows):
                raise RemoteError("cut its answer at a row limit, and these rows can't be paged")
            page = self._page(endpoint, page_query(variables, pattern, len(rows), size))
            rows += page.rows
        return rows

    def _page(self, endpoint: str, query: str) -> Page:
        limits, seconds_left = self._federation, self._deadline - time.monotonic()
        if self._requests == limits.max_requests:
            raise Refused(f"SERVICE needs over {limits.max_requests} requests. {_NARROW}")
        if seconds_left <= 0:
            raise Refused(f"SERVICE needs over {limits.seconds:g} s. {_NARROW}")
        self._requests += 1
        address, key = self._route(endpoint)
        try:
            # A stalled endpoint must leave time to say so, or for SILENT to go on without it.
            page = select(address, query, seconds_left / 2, limits.max_bytes - self._bytes, key)
        except TooLarge:
            raise Refused(f"SERVICE needs over {limits.max_bytes:,} bytes. {_NARROW}") from None
        self._bytes += page.size
        return page

    def _route(self, endpoint: str) -> tuple[str, str]:
        """Where a request goes, and the key that goes with it."""
        if not any(is_same_endpoint(endpoint, it) for it in (BABELNET_SPARQL, babelnet_endpoint())):
            return endpoint, ""
        key, budget = babelnet_key(), self._federation.babelnet_budget
        if key and budget is not None:
            from harld.sparql.federation.budget import spend

            spend(key, budget)
        return babelnet_endpoint(), key


def _keys_to_send(bindings: list[Row]) -> list[str]:
    """The variables that hold IRIs, unless one that holds literals tells more rows apart."""
    columns = {key: {row[key] for row in bindings} for key in next(iter(bindings), ())}
    of_iris = [k for k in columns if all(isinstance(term, ox.NamedNode) for term in columns[k])]
    widest = max(columns, key=lambda key: (len(columns[key]), key in of_iris), default=None)
    return of_iris if widest is None or widest in of_iris else [widest]


def _has_blank_node(rows: list[Row]) -> bool:
    return any(isinstance(term, ox.BlankNode) for row in rows for term in row.values())
