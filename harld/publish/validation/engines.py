"""The two SHACL engines. pySHACL knows all of SHACL; `shacl` knows its core, and is far faster."""

import importlib.util
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from harld.core.errors import HarldError
from harld.publish.validation.report import MAX_VIOLATIONS, Violation

if TYPE_CHECKING:
    from rdflib import Graph


class ShapesError(HarldError):
    """The shapes can't be used."""


class Engine(NamedTuple):
    """`check(shapes, data)` takes Turtle and N-Triples, and lists the first violations in order."""

    check: Callable[[str, str], list[Violation]]
    runs_on: Literal["threads", "processes"]


def fastest_engine() -> Engine:
    """`shacl` has no wheel for some platforms, such as Linux on ARM."""
    if importlib.util.find_spec("shacl"):
        return Engine(check_with_shacl, "threads")
    return Engine(check_with_pyshacl, "processes")


def check_with_shacl(shapes: str, data: str) -> list[Violation]:
    report = _compiled(shapes).validate_text(data, "ntriples", max_results=MAX_VIOLATIONS)
    found = (
        Violation(r.focus_node, r.component, r.path, r.value, r.message or "breaks a constraint")
        for r in report.results
    )
    return sorted(found, key=str)


def check_with_pyshacl(shapes: str, data: str, needs_focus: bool = False) -> list[Violation]:
    """With `needs_focus`, shapes that apply to no node are an error, since they pass anything."""
    import pyshacl
    from pyshacl.errors import ReportableRuntimeError
    from rdflib import Graph

    graph, rules = (
        Graph().parse(data=data, format="nt"),
        Graph().parse(data=shapes, format="turtle"),
    )
    try:
        if needs_focus and not any(s.focus_nodes(graph) for s in pyshacl.ShapesGraph(rules).shapes):
            raise ShapesError("no shape applies to any node. Check the namespaces.")
        _, report, _ = pyshacl.validate(graph, shacl_graph=rules, advanced=True, allow_infos=True)
    except ReportableRuntimeError as error:
        raise ShapesError(f"these shapes can't be used: {error.message}") from error
    if not isinstance(report, Graph):
        raise ShapesError(f"these shapes can't be used: {report}")
    return sorted(_violations_in(report), key=str)[:MAX_VIOLATIONS]


def _violations_in(report: "Graph") -> Iterator[Violation]:
    from rdflib import RDF, SH

    for result in report.objects(report.value(None, RDF.type, SH.ValidationReport), SH.result):
        if report.value(result, SH.resultSeverity) != SH.Info:
            terms = (report.value(result, p) for p in (SH.focusNode, SH.resultPath, SH.value))
            node, path, value = (None if term is None else term.n3() for term in terms)
            rule = str(report.value(result, SH.sourceConstraintComponent)).removeprefix(str(SH))
            yield Violation(
                str(node), rule, path, value, str(report.value(result, SH.resultMessage))
            )


@lru_cache(maxsize=1)
def _compiled(shapes: str) -> Any:
    import shacl

    return shacl.Shapes.from_turtle(shapes)
