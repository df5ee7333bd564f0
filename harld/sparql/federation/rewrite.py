"""Replacing each SERVICE of a query by the rows that its endpoint gives."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import islice, pairwise

import pyoxigraph as ox

from harld.remote.http import RemoteError
from harld.remote.sparql import Row, Term
from harld.sparql.federation import patterns
from harld.sparql.federation.calls import Calls
from harld.sparql.federation.context import Clause, connected_patterns, context_of, loosened
from harld.sparql.federation.normalizing import (
    Select,
    is_variable,
    render,
    tokenize,
    with_graph_for_service,
)
from harld.sparql.federation.patterns import Node, always_bound, in_scope, mentioned
from harld.sparql.federation.policy import Federation, Refused
from harld.sparql.federation.vetting import vet

_MAX_SUBQUERY_ROWS = 100_000


def without_services(
    text: str, federation: Federation, select: Select, check: Callable[[str], object]
) -> str:
    """An equivalent local query.

    `select` answers a local query. `check` raises if a query is malformed or holds a SERVICE.
    """
    if (local := with_graph_for_service(text)) == text:
        return text
    if federation.allowed == ():
        raise Refused("SERVICE is not allowed here. A publisher allows it with --allow-service.")
    check(local)
    prologue, tokens = tokenize(text, select)
    # What is sent is made of these tokens, so no service may hide in them either.
    check(with_graph_for_service(render(tokens)))
    query = patterns.parse(tokens)
    vet(query, federation)
    _Rewriter(query, prologue, federation, select).resolve_select(query, [])
    return prologue + render(query.tokens())


class _Rewriter:
    def __init__(self, query: Node, prologue: str, federation: Federation, select: Select) -> None:
        self._federation, self._calls = federation, Calls(federation)
        self._prologue, self._local = prologue, select
        pairs = pairwise(query.own_tokens)
        self._dataset = [token for before, token in pairs if {before, token} & {"FROM", "NAMED"}]

    def resolve_select(self, select: Node, outer: list[Clause]) -> None:
        context = loosened(outer, keep=patterns.passed_through(select)) if outer else []
        if not patterns.is_grouped(select):
            context += [["{", *n.tokens(), "}"] for n in select.children if n.kind == "VALUES"]
        self._resolve_group(patterns.where_of(select), context)

    def _resolve_group(self, group: Node, outer: list[Clause]) -> None:
        calling = [element for element in group.children if element.calls_out()]
        # A filter sees the whole group, so its services come last.
        for element in sorted(calling, key=lambda element: element.kind == "FILTER"):
            self._fix_slices(group)
            if element.kind == "SELECT":
                self.resolve_select(element, outer)
                continue
            context = context_of(element, group, outer)
            if element.kind == "SERVICE":
                element.become(self._call(element, context))
                continue
            for child in element.children:
                self._resolve_group(child.children[0] if child.kind == "EXISTS" else child, context)

    def _fix_slices(self, node: Node) -> None:
        """Evaluate each subquery with a LIMIT once: a second time, it might pick other rows."""
        if node.kind == "SELECT" and patterns.is_sliced(node) and not node.calls_out():
            rows = list(islice(self._select(["*"], node.tokens()), _MAX_SUBQUERY_ROWS + 1))
            if len(rows) <= _MAX_SUBQUERY_ROWS:
                node.become(_table(sorted(in_scope(node)), rows))
        elif node.kind not in ("SERVICE", "GRAPH", "EXISTS"):
            for child in node.children:
                self._fix_slices(child)

    def _call(self, service: Node, context: list[Clause]) -> Node:
        name, wanted = service.own_tokens[-1], always_bound(service.children[0])
        if not is_variable(name):
            rows = self._ask(service, ox.NamedNode(name[1:-1]), self._bindings(context, wanted))
            return _table(sorted(in_scope(service)), rows)
        bindings_for = defaultdict(list)
        for binding in self._bindings(context, wanted, name):
            bindings_for[binding.pop(name)].append(binding)
        rows = [
            row
            for endpoint, bindings in bindings_for.items()
            for row in self._ask(service, endpoint, bindings)
            if row.setdefault(name, endpoint) == endpoint
        ]
        return _table(sorted(in_scope(service)), rows)

    def _ask(self, service: Node, endpoint: Term, bindings: list[Row]) -> list[Row]:
        pattern, is_silent = service.children[0], "SILENT" in service.parts
        address = self._federation.allowed_spelling(endpoint.value)
        if not address or not isinstance(endpoint, ox.NamedNode):
            if is_silent:
                return [{}]
            raise self._federation.refusal_of(str(endpoint))
        try:
            text, variables = render(pattern.tokens()), sorted(in_scope(pattern))
            return self._calls.rows(address, text, variables, bindings)
        except RemoteError as error:
            if is_silent:
                return [{}]
            raise RemoteError(f"SERVICE {endpoint} {error}.") from None

    def _bindings(self, context: list[Clause], wanted: set[str], *required: str) -> list[Row]:
        """The fewest rows that the context offers for some of the variables, with none unbound.

        One empty row means that nothing restricts the service, or that too much would be sent.
        """
        offers, most = [], self._calls.max_bindings
        for pattern in connected_patterns(context):
            shared = sorted(wanted.union(required) & mentioned(pattern))
            if shared and set(required).issubset(shared):
                rows = list(islice(self._select(["DISTINCT", *shared], pattern), most + 1))
                keys = [key for key in shared if all(key in row for row in rows)]
                if keys and set(required).issubset(keys) and len(rows) <= most:
                    distinct = dict.fromkeys(tuple(row[key] for key in keys) for row in rows)
                    offers.append([dict(zip(keys, row, strict=True)) for row in distinct])
        if required and not offers:
            raise Refused(
                f"SERVICE {required[0]} needs that variable bound in each row that it joins, "
                f"and at most {most:,} such rows."
            )
        return min(offers, key=len, default=[{}])

    def _select(self, head: list[str], pattern: list[str]) -> Iterable[Row]:
        tokens = ["SELECT", *head, *self._dataset, "{", *pattern, "}"]
        return self._local(self._prologue + render(tokens))


def _table(variables: list[str], rows: list[Row]) -> Node:
    """Rows as a pattern. VALUES can't hold a blank node, so BNODE makes each from its label."""
    blank = [v for v in variables if any(isinstance(row.get(v), ox.BlankNode) for row in rows)]
    columns = [f"{v}_harld" if v in blank else v for v in variables] + [
        f"{v}_harld_id" for v in blank
    ]
    tokens = ["VALUES", "(", *columns, ")", "{"]
    for row in rows:
        labels = {v: f'"{row[v].value}"' for v in blank if isinstance(row.get(v), ox.BlankNode)}
        terms = ("UNDEF" if v in labels else str(row.get(v, "UNDEF")) for v in variables)
        tokens += ["(", *terms, *(labels.get(v, "UNDEF") for v in blank), ")"]
    tokens.append("}")
    if blank:
        made = (f"BIND ( COALESCE ( {v}_harld , BNODE ( {v}_harld_id ) ) AS {v} )" for v in blank)
        tokens = ["{", "SELECT", *variables, "{", *tokens, *" ".join(made).split(), "}", "}"]
    return patterns.parse_element(tokens)
