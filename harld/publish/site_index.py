"""The site's look-up tables, made from a release's dumps and tables.

The store needs a seek for every triple and term of a document. Here a document is one row.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import polars as pl

from harld import progress
from harld.publish.description import index_path
from harld.publish.dumps import open_dump
from harld.publish.site_tables import SiteTables
from harld.releases import TURTLE, Release, whole_release
from harld.workspace import replacing

_PIECE_BYTES = 16_000_000

# A name is an IRI, relative to the base where it can be.
_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA page_size = 16384;
-- The Turtle, compressed, whose subjects are a name and its fragments. '' has the prefixes.
CREATE TABLE documents (name TEXT, turtle BLOB);
CREATE TABLE labels (name TEXT PRIMARY KEY, predicate TEXT, literal TEXT) WITHOUT ROWID;
-- Ranked as search lists them. `neighbours` is a JSON list of ranks.
CREATE TABLE words (rank INTEGER PRIMARY KEY, name TEXT, key TEXT, senses INTEGER, neighbours TEXT);
CREATE TABLE spellings (key TEXT, rank INTEGER, PRIMARY KEY (key, rank)) WITHOUT ROWID;
CREATE TABLE senses (name TEXT, entry TEXT, title TEXT, summary TEXT);
CREATE TABLE pointers (name TEXT, relation TEXT, total INTEGER, sources TEXT);
CREATE TABLE lexicons (title TEXT, notice TEXT);
"""
_INDEXES = """
CREATE INDEX documents_by_name ON documents (name);
CREATE INDEX senses_by_name ON senses (name);
CREATE INDEX senses_by_entry ON senses (entry);
CREATE INDEX pointers_by_name ON pointers (name);
CREATE INDEX words_by_1 ON words (substr(key, 1, 1), rank, key);
CREATE INDEX words_by_2 ON words (substr(key, 1, 2), rank, key);
CREATE INDEX words_by_3 ON words (substr(key, 1, 3), rank, key);
"""


def write_index(release: Release) -> None:
    with (
        progress.task("Indexing for the site"),
        replacing(index_path(release)) as draft,
        closing(sqlite3.connect(draft)) as database,
    ):
        database.executescript(_SCHEMA)
        for dump in whole_release(release.dumps / TURTLE):
            for lines in _statements(dump, release.iris.base):
                documents = ((name, zlib.compress(text, 1)) for name, text in _documents(lines))
                database.executemany("INSERT INTO documents VALUES (?, ?)", documents)
                _insert(database, "labels", _labels(lines))
        published = [name for (name,) in database.execute("SELECT name FROM labels")]
        tables = SiteTables(release, pl.Series(published, dtype=pl.String))
        _insert(database, "words", tables.words())
        _insert(database, "spellings", tables.spellings())
        _insert(database, "senses", tables.summaries())
        _insert(database, "pointers", tables.pointers())
        _insert(database, "lexicons", tables.lexicons())
        database.executescript(_INDEXES)


def _insert(database: sqlite3.Connection, table: str, rows: pl.DataFrame) -> None:
    places = ", ".join("?" * rows.width)
    database.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({places})", rows.iter_rows())


def _statements(dump: Path, base: str) -> Iterator[pl.DataFrame]:
    """A dump's lines with their subjects. A line either starts with one or is indented."""
    line = pl.col("line")
    subject = (
        line.str.extract(f"^<(?:{pl.escape_regex(base)})?([^>]*)>").forward_fill().fill_null("")
    )
    with open_dump(dump) as stream:
        while piece := stream.read(_PIECE_BYTES):
            rest = [stream.readline()]
            while rest[-1] and not (len(rest) > 1 and rest[-1].endswith(b" .\n")):
                rest.append(stream.readline())
            text = b"".join([piece, *rest]).decode().removesuffix("\n")
            lines = pl.Series("line", [text]).str.split("\n").explode().to_frame()
            yield lines.with_columns(subject=subject)


def _documents(lines: pl.DataFrame) -> Iterator[tuple[str, bytes]]:
    subject, line = pl.col("subject"), pl.col("line")
    without_fragment = subject.str.splitn("#", 2).struct[0]
    name = (
        pl.when(subject.str.contains(":", literal=True)).then(subject).otherwise(without_fragment)
    )
    # The site lists the lexicon's entries a page at a time, from their labels.
    is_member = (subject == "lexicon") & line.str.contains("lime:entry", literal=True)
    lines = lines.filter(~is_member)
    runs = lines.with_columns(name=name).group_by("name", maintain_order=True)
    texts = runs.agg(line.str.join("\n"))
    ended = line.str.strip_chars_end(" ;.\n") + " .\n"
    return texts.select("name", ended.cast(pl.Binary)).iter_rows()


def _labels(lines: pl.DataFrame) -> pl.DataFrame:
    pattern = r'^(?:<[^>]*>|   ) (rdfs:label|skos:prefLabel) (".*) [;.]$'
    is_ours = ~pl.col("subject").str.contains(":", literal=True)
    found = lines.filter(pl.col("line").str.contains('abel "', literal=True), is_ours)
    labels = found.select("subject", pl.col("line").str.extract_groups(pattern))
    return labels.unnest("line").drop_nulls()
