"""Refusing, before anything is called, what may not be run or can't be answered rightly."""

import re
from collections import Counter

from harld.sparql.federation.normalizing import is_variable
from harld.sparql.federation.patterns import Node, always_bound, mentioned, parse_element
from harld.sparql.federation.policy import Federation, Refused

MAX_SERVICES = 50
# Virtuoso's built-in functions can fetch any address, and read the request with its key.
_VIRTUOSO_FUNCTION = re.compile(r"<(bif:|sql:|https?://www\.openlinksw\.com/)", re.IGNORECASE)


def vet(query: Node, federation: Federation) -> None:
    """Also spell each endpoint as the publisher does, and drop SILENT ones that aren't allowed."""
    uses = Counter(query.tokens())
    if uses["SERVICE"] > MAX_SERVICES:
        raise Refused(f"A query may hold at most {MAX_SERVICES} SERVICE clauses.")

    def visit(node: Node, is_remote: bool) -> None:
        if node.kind == "SERVICE" and federation.allowed is not None:
            _vet_address(node, federation, is_remote)
        elif not is_remote and node.kind in ("GRAPH", "SELECT", "EXISTS") and node.calls_out():
            _vet_place(node, uses)
        for child in node.children:
            visit(child, is_remote or node.kind == "SERVICE")

    visit(query, is_remote=False)


def _vet_address(service: Node, federation: Federation, is_nested: bool) -> None:
    name = service.own_tokens[-1]
    if any(map(_VIRTUOSO_FUNCTION.match, service.children[0].tokens())):
        raise Refused("Virtuoso's bif: and sql: functions can't be used in SERVICE here.")
    if is_variable(name):
        if is_nested:  # the outer endpoint would make the call, to whatever it finds
            raise Refused(f"SERVICE {name} can't be used inside another SERVICE.")
    elif address := federation.allowed_spelling(name[1:-1]):
        service.parts[-2] = f"<{address}>"
    elif "SILENT" in service.parts:
        service.become(parse_element(["{", "}"]))
    else:
        raise federation.refusal_of(name)


def _vet_place(node: Node, uses: Counter[str]) -> None:
    if node.kind == "GRAPH":
        raise Refused("SERVICE can't be used inside GRAPH.")
    if node.kind == "SELECT":
        if any(child.calls_out() for child in node.children if child.kind == "EXISTS"):
            raise Refused("SERVICE can't be used in SELECT, GROUP BY, HAVING or ORDER BY.")
        return
    # EXISTS puts each row's values into its pattern. Only in a plain one is that a join.
    for element in node.children[0].children:
        if element.kind == "SERVICE":
            pattern = element.children[0]
            own = Counter(pattern.tokens())
            for variable in sorted(mentioned([*own]) - always_bound(pattern)):
                if uses[variable] > own[variable]:
                    raise Refused(f"SERVICE inside EXISTS must bind {variable} by a plain triple.")
        elif element.kind not in ("TRIPLES", "VALUES", "FILTER") or element.calls_out():
            raise Refused("EXISTS with SERVICE may hold only triples, VALUES and plain FILTERs.")
