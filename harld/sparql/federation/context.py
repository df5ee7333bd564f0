"""The parts of a query that say which of a service's solutions can matter.

A context is a list of clauses. A solution that is compatible with no solution of their join has
no effect on the query's answer, so the service need not be asked for it. Leaving a clause out,
or renaming a variable throughout, only loosens a context, and so is always safe.
"""

from itertools import count

from harld.sparql.federation.normalizing import is_variable
from harld.sparql.federation.patterns import Node, always_bound, mentioned

Clause = list[str]

_JOINS = ("TRIPLES", "UNION", "VALUES", "GRAPH")
# A context is evaluated apart from the query, so it must give the same rows both times.
_UNREPEATABLE = {"SERVICE", "RAND", "NOW", "UUID", "STRUUID", "SAMPLE", "GROUP_CONCAT"}
_UNREPEATABLE |= {"LIMIT", "OFFSET"}
_fresh = count()


def context_of(element: Node, group: Node, outer: list[Clause]) -> list[Clause]:
    """The context for what is inside `element`, given that of the group that holds it."""
    others = [node for node in group.children if node is not element and node.kind != "FILTER"]
    place = group.children.index(element)
    before = [node for node in group.children[:place] if node.kind != "FILTER"]
    if element.kind == "FILTER":
        before = others
    joins = [node for node in others if node.kind in _JOINS and _is_repeatable(node)]
    left = [node for node in joins if node in before]
    bound = set().union(*map(always_bound, joins))
    rest = [_clause(node) for node in joins if node not in left] + outer
    rest += [
        node.tokens()
        for node in group.children
        if node.kind == "FILTER" and _is_repeatable(node) and mentioned(node.tokens()) <= bound
    ]
    if element.kind not in ("SERVICE", "UNION"):
        # OPTIONAL, MINUS and EXISTS act on each row to their left, whatever it is joined to later.
        rest = loosened(rest, keep=set().union(*map(always_bound, left)))
    if len(left) < len(before) and all(map(_is_repeatable, before)):
        return [["{", *(token for node in before for token in node.tokens()), "}"], *rest]
    return [*map(_clause, left), *rest]


def loosened(clauses: list[Clause], keep: set[str]) -> list[Clause]:
    """The clauses, sharing only the variables in `keep` with the rest of the query."""
    suffix = f"_harld{next(_fresh)}"
    return [
        [token + suffix if is_variable(token) and token not in keep else token for token in clause]
        for clause in clauses
    ]


def connected_patterns(clauses: list[Clause]) -> list[Clause]:
    """The context as patterns that share no variable: joining those would only multiply rows."""
    components: list[tuple[set[str], list[int]]] = []
    for number, clause in enumerate(clauses):
        names, members = {t for t in clause if is_variable(t) or t.startswith("_:")}, [number]
        for touched in [component for component in components if component[0] & names]:
            components.remove(touched)
            names, members = names | touched[0], members + touched[1]
        components.append((names, members))
    # Triples come together, since a blank node's label holds within one run of them only.
    runs = (sorted(members, key=lambda n: (clauses[n][-1] != ".", n)) for _, members in components)
    return [[token for number in run for token in clauses[number]] for run in runs]


def _clause(node: Node) -> Clause:
    return node.tokens() if node.kind == "TRIPLES" else ["{", *node.tokens(), "}"]


def _is_repeatable(node: Node) -> bool:
    return _UNREPEATABLE.isdisjoint(node.tokens())
