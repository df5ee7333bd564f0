"""Writing sorted, reproducible dumps, and reading them back in pieces."""

import gzip
import io
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Protocol, cast

import polars as pl
from isal import igzip

from harld.core import progress
from harld.core.iris import Iris
from harld.core.names import ENTRY_FOLDER, SENSE_FOLDER
from harld.publish.rdf.ontolex import Mapping
from harld.workspace.releases import RESTRICTED

_READ_BYTES = 12_000_000  # the allocator reuses blocks of this size; larger ones are mapped anew


class Sink(Protocol):
    def __call__(self, text: bytes, /) -> None: ...


@contextmanager
def compressing(path: Path) -> Iterator[Sink]:
    """Write a gzip file without a name or date in it, compressing on a thread of its own."""
    with (
        path.open("wb") as raw,
        gzip.GzipFile("", "wb", compresslevel=3, fileobj=raw, mtime=0) as stream,
        ThreadPoolExecutor(1) as thread,
    ):
        pending: list[Future[int]] = []

        def write(text: bytes) -> None:
            if pending:
                pending.pop().result()
            pending.append(thread.submit(stream.write, text))

        yield write
        write(b"")
        pending.pop().result()


def write_dumps(mapping: Mapping, iris: Iris, ntriples: Path, turtle: Path) -> int:
    """Write all dumps, and return the number of triples.

    Each lexicon's links and types get files of their own, beside the two main dumps. Those to a
    restricted lexicon are only there, so that its licence doesn't bind the main dumps.
    """
    count, others = 0, [mapping.other_lines()]
    for name, restricted, lines in mapping.match_lines():
        with compressing(
            ntriples.with_name(name + (RESTRICTED if restricted else ".nt.gz"))
        ) as write:
            write(joined(lines.sort()))
        if restricted:
            count += len(lines)
        else:
            others.append(lines)
    with compressing(ntriples) as write_ntriples, compressing(turtle) as write_turtle:
        write_turtle(turtle_header(iris))
        for lines in _sorted_lines(mapping, pl.concat(others)):
            write_ntriples(joined(lines))
            write_turtle(joined(as_turtle(split_terms(lines), iris)))
            count += len(lines)
    return count


def _sorted_lines(mapping: Mapping, others: pl.Series) -> Iterator[pl.Series]:
    """All lines in byte order. A line waits until no later shard can hold an earlier one."""
    others, waiting = others.unique().sort(), pl.Series(dtype=pl.String)
    shards = mapping.shards()
    bounds = [f"<{shard['iri'][0]}" for shard in shards[1:]] + ["\U0010ffff"]
    for shard, bound in progress.track(zip(shards, bounds, strict=True), "Writing", len(shards)):
        due = others.search_sorted(bound)
        lines = pl.concat([waiting, others[:due], mapping.shard_lines(shard)]).sort()
        lines = lines.filter(lines.ne_missing(lines.shift()))
        cut = lines.search_sorted(bound)
        others, waiting = others[due:], lines[cut:]
        yield lines[:cut]


def joined(lines: pl.Series) -> bytes:
    """The lines as UTF-8, each ending in a newline."""
    text = io.BytesIO()
    lines.to_frame().write_csv(text, include_header=False, quote_style="never")
    return text.getvalue()


def split_terms(lines: pl.Series) -> pl.DataFrame:
    """N-Triples lines as `subject`, `predicate` and `value`."""
    terms = lines.str.strip_suffix(" .").str.splitn(" ", 3)
    return terms.struct.rename_fields(["subject", "predicate", "value"]).struct.unnest()


def turtle_header(iris: Iris) -> bytes:
    prefixes = (f"@prefix {name}: <{iri}> .\n" for name, iri in sorted(iris.prefixes.items()))
    return f"@base <{iris.base}> .\n{''.join(prefixes)}\n".encode()


def as_turtle(terms: pl.DataFrame, iris: Iris) -> pl.Series:
    """A line for each row of `split_terms`, with short names, and no subject twice in a row."""
    names = {"<" + iris.expand("rdf:type") + ">": "a"}
    for full in terms["predicate"].unique():
        for prefix, namespace in iris.prefixes.items():
            if (local := full.removeprefix(f"<{namespace}")[:-1]).isalpha():
                names.setdefault(full, f"{prefix}:{local}")

    def relative(column: str) -> pl.Expr:
        term, site = pl.col(column), f"<{iris.base}"
        is_ours = term.str.starts_with(site + SENSE_FOLDER) | term.str.starts_with(
            site + ENTRY_FOLDER
        )
        return pl.when(is_ours).then("<" + term.str.strip_prefix(site)).otherwise(term)

    subject, value, decimal = pl.col("subject"), pl.col("value"), f"<{iris.expand('xsd:decimal')}>"
    return terms.select(
        pl.concat_str(
            pl.when(subject == subject.shift()).then(pl.lit("   ")).otherwise(relative("subject")),
            pl.col("predicate").replace(names),
            pl.when(value.str.ends_with(f'"^^{decimal}'))
            .then(value.str.strip_suffix(decimal) + "xsd:decimal")
            .otherwise(relative("value")),
            pl.when(subject == subject.shift(-1)).then(pl.lit(";")).otherwise(pl.lit(".")),
            separator=" ",
        )
    ).to_series()


def open_dump(path: Path) -> BinaryIO:
    return cast(BinaryIO, igzip.open(path, "rb"))


def read_dump(path: Path) -> Iterator[bytes]:
    """An N-Triples dump in pieces of whole lines."""
    with open_dump(path) as stream:
        while piece := stream.read(_READ_BYTES):
            yield piece + stream.readline()
