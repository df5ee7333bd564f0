"""Validating a whole release with SHACL, in shards."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import polars as pl
import pyoxigraph as ox

from harld.core import progress
from harld.core.errors import HarldError
from harld.core.iris import VOCABULARIES, Iris
from harld.core.parallel import run_each
from harld.core.resources import SHAPES, turtle_of
from harld.publish.rdf.dumps import joined, read_dump
from harld.publish.validation.engines import check_with_pyshacl, fastest_engine
from harld.publish.validation.report import MAX_VIOLATIONS, Report, Violation
from harld.workspace.releases import whole_release

# pySHACL takes about a twentieth of a second for each.
SAMPLED_SENSES = 10
_TYPE = f"<{VOCABULARIES['rdf']}type>"
# A shard also holds the types of the nodes it points to. Those must not become focus nodes, so
# a shard's own nodes carry this mark, and each sh:targetClass is rewritten to look for it.
_OWN = "urn:harld:instance-of:"


def site_shapes(iris: Iris) -> str:
    return iris.localize(turtle_of(SHAPES))


def validate_dump(dump: Path, iris: Iris, jobs: int = 0) -> Report:
    """Check every triple of a sorted N-Triples dump against harld's shapes, in bounded memory.

    This is exact because each shape looks only at one document (an IRI with its fragments) and
    at the types of the nodes that it points to. pySHACL, the reference, checks a sample of the
    senses again.
    """
    shapes, dumps = _targeting_own_nodes(site_shapes(iris)), whole_release(dump)
    with progress.task("Collecting types"):
        types = pl.concat(run_each(_type_lines, chain.from_iterable(map(read_dump, dumps)), jobs))
    senses = types.filter(kind=f"<{iris.expand('ontolex:LexicalSense')}>")["node"]
    if senses.is_empty():
        raise HarldError(f"{dump} holds no sense, so there was nothing to validate.")
    sampled = senses.gather_every(math.ceil(len(senses) / SAMPLED_SENSES)).to_list()
    typing = pl.format(f"{{}} {_TYPE} {{}} .", "node", "kind")
    types = types.group_by("node").agg(lines=typing.str.join("\n")).sort("node").rechunk()
    sizes, sample = [], []

    def shards() -> Iterator[str]:
        for piece in (piece for path in dumps for piece in _whole_documents(read_dump(path))):
            terms = _terms(piece)
            sizes.append(len(terms))
            sample.append(_documents_in(piece, terms, sampled))
            yield (piece + joined(_context(terms, types))).decode()

    engine = fastest_engine()
    found: list[Violation] = []
    with progress.task("Validating triples") as listener:
        checked = run_each(partial(engine.check, shapes), shards(), jobs, engine.runs_on)
        for shard, some in enumerate(checked):
            found = list(dict.fromkeys(found + some))[:MAX_VIOLATIONS]
            listener.advance(sizes[shard])
    if not found:
        piece = b"".join(sample)
        text = (piece + joined(_context(_terms(piece), types))).decode()
        found = check_with_pyshacl(shapes, text, needs_focus=True)
    return Report(sum(sizes), found)


def _documents_in(piece: bytes, terms: pl.DataFrame, nodes: list[str]) -> bytes:
    """The lines of a shard whose subject is one of these nodes, or one of their fragments."""
    first, last = terms["node"][0], terms["node"][-1]
    inside = [node for node in nodes if first <= node <= last]
    if not inside:
        return b""
    lines = pl.read_lines(piece).to_series()
    is_wanted = lines.str.extract("^<[^#>]*", 0).is_in([node.removesuffix(">") for node in inside])
    return joined(lines.filter(is_wanted))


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
