"""The nesting of a query's graph patterns, and the variables that each binds.

Expressions and triples stay as tokens, so that what is written back is what was written.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from harld.sparql.federation.normalizing import is_keyword, is_variable
from harld.sparql.federation.policy import Refused

_BEFORE_GROUP = ("OPTIONAL", "MINUS", "GRAPH", "SERVICE")
_AGGREGATES = {"GROUP", "HAVING", "COUNT", "SUM", "MIN", "MAX", "AVG", "SAMPLE", "GROUP_CONCAT"}


@dataclass(eq=False)
class Node:
    """`kind` is GROUP, TRIPLES, UNION (of one or more groups), SELECT, or a leading keyword."""

    kind: str
    parts: "list[str | Node]" = field(default_factory=list)

    @property
    def children(self) -> "list[Node]":
        return [part for part in self.parts if isinstance(part, Node)]

    @property
    def own_tokens(self) -> list[str]:
        return [part for part in self.parts if isinstance(part, str)]

    def tokens(self) -> list[str]:
        tokens: list[str] = []
        for part in self.parts:
            tokens += part.tokens() if isinstance(part, Node) else [part]
        return tokens

    def calls_out(self) -> bool:
        return self.kind == "SERVICE" or any(child.calls_out() for child in self.children)

    def become(self, other: "Node") -> None:
        self.kind, self.parts = other.kind, other.parts


def parse(tokens: list[str]) -> Node:
    """A valid query of any form, as a SELECT node."""
    return _select(deque(tokens))


def parse_element(tokens: list[str]) -> Node:
    return _element(deque(tokens))


def _select(tokens: deque[str]) -> Node:
    node = Node("SELECT")
    while tokens and tokens[0] != "}":
        if tokens[0] == "VALUES":
            node.parts.append(_element(tokens))
        elif tokens[0] == "{" and node.parts == ["CONSTRUCT"]:
            node.parts += _through("}", tokens)
        else:
            node.parts.append(_next_part(tokens))
    return node


def _next_part(tokens: deque[str]) -> "str | Node":
    if tokens[0] == "EXISTS":
        return Node("EXISTS", [tokens.popleft(), _group(tokens)])
    return _group(tokens) if tokens[0] == "{" else tokens.popleft()


def _group(tokens: deque[str]) -> Node:
    node = Node("GROUP", [tokens.popleft()])
    while tokens[0] != "}":
        if tokens[0] == ".":
            tokens.popleft()
        else:
            node.parts.append(_select(tokens) if tokens[0] == "SELECT" else _element(tokens))
    node.parts.append(tokens.popleft())
    return node


def _element(tokens: deque[str]) -> Node:
    first = tokens[0]
    if first == "{":
        node = Node("UNION", [_group(tokens)])
        while tokens and tokens[0] == "UNION":
            node.parts += [tokens.popleft(), _group(tokens)]
        return node
    if first == "VALUES":
        return Node(first, [*_through("}", tokens)])
    if first in ("FILTER", "BIND"):
        return _expression(tokens)
    if first in _BEFORE_GROUP:
        return Node(first, [*_before("{", tokens), _group(tokens)])
    if is_keyword(first):
        raise Refused(f"{first} can't be used in a query with SERVICE.")
    node = Node("TRIPLES")
    while tokens[0] not in (".", "{", "}") and not is_keyword(tokens[0]):
        node.parts.append(tokens.popleft())
    node.parts.append(".")
    return node


def _expression(tokens: deque[str]) -> Node:
    node, depth = Node(tokens[0]), 0
    while True:
        node.parts.append(part := _next_part(tokens))
        depth += (part == "(") - (part == ")")
        if depth == 0 and (part == ")" or isinstance(part, Node)):
            return node


def _before(end: str, tokens: deque[str]) -> Iterator[str]:
    while tokens[0] != end:
        yield tokens.popleft()


def _through(end: str, tokens: deque[str]) -> list[str]:
    return [*_before(end, tokens), tokens.popleft()]


def mentioned(tokens: list[str]) -> set[str]:
    return set(filter(is_variable, tokens))


def in_scope(node: Node) -> set[str]:
    """The variables that a pattern's solutions may bind."""
    if node.kind == "SELECT":
        plain, computed = _projection(node)
        inner = (in_scope(child) for child in node.children if child.kind != "EXISTS")
        return set().union(*inner) if plain is None else plain | computed
    if node.kind in ("FILTER", "MINUS"):
        return set()
    if node.kind == "BIND":
        return {node.own_tokens[-2]}
    return mentioned(node.own_tokens).union(*map(in_scope, node.children))


def always_bound(node: Node) -> set[str]:
    """Variables that every solution of a pattern binds. When in doubt, one is left out."""
    if node.kind == "TRIPLES":
        return in_scope(node)
    if node.kind == "VALUES":
        return set() if "UNDEF" in node.parts else in_scope(node)
    if node.kind == "UNION":
        return set.intersection(*map(always_bound, node.children))
    if node.kind in ("GROUP", "GRAPH"):
        return set().union(*map(always_bound, node.children))
    if node.kind == "SELECT":
        return always_bound(where_of(node)) & passed_through(node)
    return set()


def where_of(select: Node) -> Node:
    return next((child for child in select.children if child.kind == "GROUP"), Node("GROUP"))


def is_sliced(select: Node) -> bool:
    return "LIMIT" in select.parts or "OFFSET" in select.parts


def is_grouped(select: Node) -> bool:
    return not _AGGREGATES.isdisjoint(select.own_tokens)


def passed_through(select: Node) -> set[str]:
    """The variables by which a subquery's solutions can be left out before it is evaluated."""
    if is_sliced(select):
        return set()
    plain, inner = _projection(select)[0], in_scope(where_of(select))
    return inner if plain is None else plain & inner


def _projection(select: Node) -> tuple[set[str] | None, set[str]]:
    """The variables that are selected as they are, or None for `*`; and those made by AS."""
    plain, computed, depth = set(), set(), 0
    head = select.parts[: select.parts.index(where_of(select))]
    for before, part in zip(["", *head], head, strict=False):
        depth += (part == "(") - (part == ")")
        if part == "*" and depth == 0:
            return None, set()
        if isinstance(part, str) and is_variable(part):
            if depth == 0:
                plain.add(part)
            elif before == "AS":
                computed.add(part)
    return plain, computed
