"""Validating any RDF file, or with a user's own shapes. The data is held in memory."""

import lzma
import re
from pathlib import Path

import pyoxigraph as ox
from xopen import xopen

from harld.core.errors import InputError
from harld.core.files import extension
from harld.core.iris import VOCABULARIES, Iris
from harld.core.resources import METADATA_SHAPES
from harld.core.settings.publication import PublicationSettings
from harld.publish.description import METADATA
from harld.publish.validation.engines import ShapesError, check_with_pyshacl, fastest_engine
from harld.publish.validation.releases import site_shapes
from harld.publish.validation.report import Report
from harld.workspace.releases import Release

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
        try:
            found = check_with_pyshacl(_as_ntriples(shapes, iris.base), text, needs_focus=True)
        except ShapesError as error:
            raise InputError(shapes, str(error)) from error
    elif VOCABULARIES["ontolex"] not in text:
        raise InputError(data[0], "no OntoLex node is in it, so there was nothing to validate.")
    else:
        found = fastest_engine().check(site_shapes(iris), text)
    return Report(text.count("\n"), found)


def validate_metadata(release: Release) -> Report:
    """Check a release's metadata.ttl, with pySHACL."""
    shapes = release.iris.localize(METADATA_SHAPES.read_text(encoding="utf-8"))
    text = _as_ntriples(release.dumps / METADATA, release.iris.base)
    return Report(text.count("\n"), check_with_pyshacl(shapes, text, needs_focus=True))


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
