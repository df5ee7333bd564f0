"""The site's look-up tables, made from a release's dumps and tables.

The store needs a seek for every triple and term of a document. Here a document is one row.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import polars as pl
from isal import isal_zlib

from harld.core import progress
from harld.publish.description import index_path
from harld.publish.rdf.dumps import open_dump
from harld.publish.site.rows import SiteTables
from harld.workspace.atomic import replacing
from harld.workspace.releases import TURTLE, Release, whole_release

_PIECE_BYTES = 16_000_000
_IS_OURS = ~pl.col("subject").str.contains(":", literal=True)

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
            for statements in _statements(dump, release.iris.base):
                database.executemany("INSERT INTO documents VALUES (?, ?)", _documents(statements))
                _insert(database, "labels", _labels(statements))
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
    """A dump in pieces: each `text` up to a full stop, with its `subject`."""
    text = pl.col("text")
    subject = text.str.splitn(">", 2).struct[0].str.strip_prefix("<").str.strip_prefix(base)
    with open_dump(dump) as stream:
        while piece := stream.read(_PIECE_BYTES):
            rest = [stream.readline(), stream.readline()]
            while rest[-1] and not rest[-1].endswith(b" .\n"):
                rest.append(stream.readline())
            whole = pl.Series("text", [b"".join([piece, *rest]).decode()])
            texts = whole.str.split(" .\n").explode()[:-1].str.strip_prefix("\n").to_frame()
            is_directive = text.str.starts_with("@")
            yield texts.with_columns(
                subject=pl.when(is_directive).then(pl.lit("")).otherwise(subject)
            )


def _documents(statements: pl.DataFrame) -> Iterator[tuple[str, bytes]]:
    subject, text = pl.col("subject"), pl.col("text")
    # The site lists the lexicon's entries a page at a time, from their labels.
    lexicon = statements.filter(subject == "lexicon").with_columns(
        text.str.replace_all(r" ;\n +lime:entry <[^>]*>", "")
    )
    statements = pl.concat([statements.filter(subject != "lexicon"), lexicon])
    name = pl.when(_IS_OURS).then(subject.str.splitn("#", 2).struct[0]).otherwise(subject)
    texts = statements.group_by(name, maintain_order=True).agg(text.str.join(" .\n"))
    for key, turtle in texts.with_columns((text + " .\n").cast(pl.Binary)).iter_rows():
        yield key, isal_zlib.compress(turtle, 1)


def _labels(statements: pl.DataFrame) -> pl.DataFrame:
    pattern = r'(?m)^(?:<[^>]*>|   ) (rdfs:label|skos:prefLabel) (".*"[^ "]*)(?: ;)?$'
    found = statements.filter(pl.col("text").str.contains('abel "', literal=True)).filter(_IS_OURS)
    labels = found.select("subject", pl.col("text").str.extract_groups(pattern))
    return labels.unnest("text").drop_nulls()
