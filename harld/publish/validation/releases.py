"""Validating with SHACL: a whole release in shards, or any RDF file with any shapes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import polars as pl
import pyoxigraph as ox
import shacl

from harld.core import progress
from harld.core.errors import HarldError
from harld.core.iris import VOCABULARIES, Iris
from harld.core.parallel import run_each
from harld.core.resources import SHAPES, turtle_of
from harld.publish.rdf.dumps import joined, read_dump
from harld.workspace.releases import whole_release

MAX_VIOLATIONS = 100
_TYPE = f"<{VOCABULARIES['rdf']}type>"
# A shard also holds the types of the nodes it points to. Those must not become focus nodes, so
# a shard's own nodes carry this mark, and each sh:targetClass is rewritten to look for it.
_OWN = "urn:harld:instance-of:"


@dataclass(frozen=True)
class Violation:
    node: str
    rule: str
    path: str | None
    value: str | None
    message: str

    def __str__(self) -> str:
        place = f"{self.node} {self.path}" if self.path else self.node
        return f"{place}: {self.message} (rule: {self.rule}; value: {self.value or 'none'})"


@dataclass(frozen=True)
class Report:
    """The outcome of a validation. It is true if the data conforms."""

    triples: int
    violations: list[Violation]

    def __bool__(self) -> bool:
        return not self.violations

    @property
    def conforms(self) -> bool:
        return bool(self)


class ValidationError(HarldError):
    def __init__(self, report: Report) -> None:
        listed = "\n".join(f"  {violation}" for violation in report.violations[:10])
        super().__init__(f"The release breaks its SHACL shapes, so it was not published:\n{listed}")
        self.report = report


def site_shapes(iris: Iris) -> str:
    return iris.localize(turtle_of(SHAPES))


def validate_dump(dump: Path, iris: Iris, jobs: int = 0) -> Report:
    """Check every triple of a sorted N-Triples dump against harld's shapes, in bounded memory.

    This is exact because each shape looks only at one document (an IRI with its fragments) and
    at the types of the nodes that it points to.
    """
    shapes = shacl.Shapes.from_turtle(_targeting_own_nodes(site_shapes(iris)))
    dumps = whole_release(dump)
    with progress.task("Collecting types"):
        types = pl.concat(run_each(_type_lines, chain.from_iterable(map(read_dump, dumps)), jobs))
    if types.filter(kind=f"<{iris.expand('ontolex:LexicalSense')}>").is_empty():
        raise HarldError(f"{dump} holds no sense, so there was nothing to validate.")
    typing = pl.format(f"{{}} {_TYPE} {{}} .", "node", "kind")
    types = types.group_by("node").agg(lines=typing.str.join("\n")).sort("node").rechunk()

    def check(piece: bytes) -> tuple[int, list[Violation]]:
        terms = _terms(piece)
        text = (piece + joined(_context(terms, types))).decode()
        return len(terms), violations(shapes, text, "ntriples")

    triples = 0
    found: list[Violation] = []
    shards = (shard for path in dumps for shard in _whole_documents(read_dump(path)))
    with progress.task("Validating triples") as listener:
        for count, some in run_each(check, shards, jobs):
            triples += count
            found = list(dict.fromkeys(found + some))[:MAX_VIOLATIONS]
            listener.advance(count)
    return Report(triples, found)


def violations(shapes: shacl.Shapes, text: str, syntax: str) -> list[Violation]:
    results = shapes.validate_text(text, syntax, max_results=MAX_VIOLATIONS).results
    found = (
        Violation(r.focus_node, r.component, r.path, r.value, r.message or "breaks a constraint")
        for r in results
    )
    return sorted(found, key=str)


def _targeting_own_nodes(shapes: str) -> str:
    target_class = ox.NamedNode(VOCABULARIES["sh"] + "targetClass")
    subjects_of = ox.NamedNode(VOCABULARIES["sh"] + "targetSubjectsOf")
    triples = (
        ox.Triple(q.subject, subjects_of, ox.NamedNode(_OWN + q.object.value))
        if q.predicate == target_class
        else q.triple
        for q in ox.parse(shapes, ox.RdfFormat.TURTLE)
    )
    return "".join(f"{triple} .\n" for triple in triples)


def _terms(piece: bytes) -> pl.DataFrame:
    """Each line's first three words. Of a literal that is only the start, which is not used."""
    return pl.read_csv(
        piece,
        has_header=False,
        separator=" ",
        quote_char=None,
        schema=dict.fromkeys(("node", "verb", "value"), pl.String),
        truncate_ragged_lines=True,
        extra_columns="ignore",
        raise_if_empty=False,
    )


def _typings(terms: pl.DataFrame) -> pl.DataFrame:
    return terms.filter(verb=_TYPE).select("node", kind="value")


def _context(terms: pl.DataFrame, types: pl.DataFrame) -> pl.Series:
    """The marks of a shard's own nodes, and the types of all the nodes that it names."""
    # A restricted lexicon's links are in a dump apart from their concepts.
    linked = terms.filter(pl.col("verb").str.ends_with("Match>"))["node"]
    named = pl.concat([linked, terms["value"].filter(terms["value"].str.starts_with("<"))]).unique()
    marks = pl.format(f"{{}} <{_OWN}{{}} {{}} .", "node", pl.col("kind").str.slice(1), "node")
    # A join would go through all the release's types for each shard.
    nearest = types[types["node"].search_sorted(named).clip(upper_bound=len(types) - 1)]
    typed = nearest.filter(nearest["node"] == named)["lines"]
    return pl.concat([_typings(terms).select(marks).to_series(), typed])


def _type_lines(piece: bytes) -> pl.DataFrame:
    lines = pl.read_lines(piece).to_series()
    typing = joined(lines.filter(lines.str.contains(_TYPE, literal=True)))
    return _typings(_terms(typing))


def _whole_documents(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Recut sorted lines so that no document is split between pieces."""
    rest = b""
    for piece in pieces:
        text = rest + piece
        # The lines of `mouse-n-1` lie on both sides of `mouse-n-10`'s, so cut before the lemma's
        # first hyphen: all lines that share that much of their IRI are adjacent.
        subject = text[text.rfind(b"\n", 0, -1) + 1 :].partition(b">")[0].partition(b"#")[0]
        folder, slash, name = subject.rpartition(b"/")
        stem, hyphen, _ = name.partition(b"-")
        prefix = folder + slash + stem + hyphen
        cut = 0 if text.startswith(prefix) else text.find(b"\n" + prefix) + 1
        rest = text[cut:]
        if cut:
            yield text[:cut]
    if rest:
        yield rest
