"""The site's look-up tables, made from a release's tables.

The store needs a seek for every triple and term of a document. Here a document is one row.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import polars as pl

from harld.core import progress
from harld.publish.contents import Contents
from harld.publish.rdf.dumps import turtle_header
from harld.publish.site.details import details
from harld.publish.site.documents import documents, labels, triples_in_pieces
from harld.publish.site.rows import SiteRows
from harld.workspace.atomic import replacing

# A name is an IRI, relative to the base where it can be.
_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA page_size = 16384;
-- Turtle whose subjects are a name and its fragments, and the names that it mentions, with spaces
-- between. Both are compressed. A document may have several rows.
CREATE TABLE documents (name TEXT, turtle BLOB, mentions BLOB);
CREATE TABLE labels (name TEXT PRIMARY KEY, predicate TEXT, literal TEXT) WITHOUT ROWID;
-- Ranked as search lists them. `neighbours` is a JSON list of ranks.
CREATE TABLE words (rank INTEGER PRIMARY KEY, name TEXT, key TEXT, senses INTEGER, neighbours TEXT);
CREATE TABLE spellings (key TEXT, rank INTEGER, PRIMARY KEY (key, rank)) WITHOUT ROWID;
-- The current senses, each with its `Summary`; and these and the retired, with their `Details`.
CREATE TABLE senses (name TEXT, entry TEXT, title TEXT, summary TEXT);
CREATE TABLE pages (name TEXT, title TEXT, details BLOB);
CREATE TABLE pointers (name TEXT, relation TEXT, total INTEGER, sources TEXT);
CREATE TABLE lexicons (title TEXT, notice TEXT);
CREATE TABLE prefixes (turtle TEXT);
"""
_INDEXES = """
CREATE INDEX documents_by_name ON documents (name);
CREATE INDEX pages_by_name ON pages (name, title);
CREATE INDEX senses_by_name ON senses (name);
CREATE INDEX senses_by_entry ON senses (entry);
CREATE INDEX pointers_by_name ON pointers (name);
CREATE INDEX words_by_1 ON words (substr(key, 1, 1), rank, key);
CREATE INDEX words_by_2 ON words (substr(key, 1, 2), rank, key);
CREATE INDEX words_by_3 ON words (substr(key, 1, 3), rank, key);
"""


def write_index(contents: Contents, path: Path) -> None:
    iris, rows = contents.writer.iris, SiteRows(contents)
    with (
        progress.task("Indexing for the site"),
        replacing(path) as draft,
        closing(sqlite3.connect(draft)) as database,
    ):
        database.executescript(_SCHEMA)
        database.execute("INSERT INTO prefixes VALUES (?)", [turtle_header(iris).decode()])
        for triples in triples_in_pieces(contents.mapping, iris):
            database.executemany("INSERT INTO documents VALUES (?, ?, ?)", documents(triples, iris))
            _insert(database, "labels", labels(triples, iris))
        database.executemany("INSERT INTO pages VALUES (?, ?, ?)", details(contents))
        _insert(database, "words", rows.words())
        _insert(database, "spellings", rows.spellings())
        _insert(database, "senses", rows.summaries())
        _insert(database, "pointers", rows.pointers())
        _insert(database, "lexicons", rows.lexicons())
        database.executescript(_INDEXES)


def _insert(database: sqlite3.Connection, table: str, rows: pl.DataFrame) -> None:
    places = ", ".join("?" * rows.width)
    database.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({places})", rows.iter_rows())
