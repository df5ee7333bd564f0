"""Validating any RDF file, or with a user's own shapes. The data is held in memory."""

import lzma
import re
from pathlib import Path

import pyoxigraph as ox
import shacl
from xopen import xopen

from harld.core.errors import HarldError, InputError
from harld.core.files import extension
from harld.core.iris import VOCABULARIES, Iris
from harld.core.settings.publication import PublicationSettings
from harld.publish.validation.releases import (
    MAX_VIOLATIONS,
    Report,
    Violation,
    site_shapes,
    violations,
)

_SITE = re.compile(r"<([^<>\s]*/)(?:sense|entry)/[^<>/\s]*>")
_TERMS = "related|hypernym|clue|similarity|hypernymScore|feature|synset|confidence"
_NAMESPACE = re.compile(rf"(?m)^\S+ <(?!http://www\.w3\.org/)([^<>\s]*[#/])(?:{_TERMS})> ")


def validate_files(
    data: list[Path], shapes: Path | None = None, iris: Iris | None = None
) -> Report:
    """Without `iris`, the site and the har: namespace are those that the data uses."""
    base = iris.base if iris else PublicationSettings().base_uri
    text = "".join(_as_ntriples(path, base) for path in data)
    iris = iris or _iris_used(text)
    if shapes:
        found = _with_pyshacl(text, _as_ntriples(shapes, iris.base), shapes)
    elif VOCABULARIES["ontolex"] not in text:
        raise InputError(data[0], "no OntoLex node is in it, so there was nothing to validate.")
    else:
        found = violations(shacl.Shapes.from_turtle(site_shapes(iris)), text, "ntriples")
    return Report(text.count("\n"), found)


def _iris_used(text: str) -> Iris:
    site, namespace = _SITE.search(text), _NAMESPACE.search(text)
    base = site[1] if site else PublicationSettings().base_uri
    return Iris.of(base, namespace[1] if namespace else None)


def _as_ntriples(path: Path, base: str) -> str:
    syntax = ox.RdfFormat.from_extension(extension(path).removeprefix("."))
    if syntax is None:
        raise InputError(path, "its name must end in .ttl, .nt, .rdf or .jsonld. Rename it.")
    try:
        with xopen(path, "rt", encoding="utf-8-sig", threads=0) as stream:
            quads = ox.parse(stream, syntax, base_iri=base)
            return "".join(f"{quad.triple} .\n" for quad in quads)
    except (SyntaxError, OSError, EOFError, UnicodeError, lzma.LZMAError) as error:
        problem = f"it can't be read as {syntax.name}: {getattr(error, 'msg', error)}"
        raise InputError(path, problem, getattr(error, "lineno", None)) from error


def _with_pyshacl(data: str, shapes: str, source: Path) -> list[Violation]:
    """pySHACL is slower, but it knows all of SHACL, which users' shapes may need."""
    import pyshacl
    from pyshacl.errors import ReportableRuntimeError
    from rdflib import RDF, SH, Graph

    graph = Graph().parse(data=data, format="nt")
    rules = Graph().parse(data=shapes, format="nt")
    try:
        if not any(shape.focus_nodes(graph) for shape in pyshacl.ShapesGraph(rules).shapes):
            raise HarldError(f"No shape in {source} applies to any node. Check its namespaces.")
        _, report, _ = pyshacl.validate(graph, shacl_graph=rules, advanced=True, allow_infos=True)
    except ReportableRuntimeError as error:
        raise InputError(source, f"these shapes can't be used: {error.message}") from error
    if not isinstance(report, Graph):
        raise InputError(source, f"these shapes can't be used: {report}")

    found = []
    for result in report.objects(report.value(None, RDF.type, SH.ValidationReport), SH.result):
        if report.value(result, SH.resultSeverity) != SH.Info:
            terms = (report.value(result, p) for p in (SH.focusNode, SH.resultPath, SH.value))
            node, path, value = (None if term is None else term.n3() for term in terms)
            rule = str(report.value(result, SH.sourceConstraintComponent)).removeprefix(str(SH))
            message = str(report.value(result, SH.resultMessage))
            found.append(Violation(str(node), rule, path, value, message))
    return sorted(found, key=str)[:MAX_VIOLATIONS]
