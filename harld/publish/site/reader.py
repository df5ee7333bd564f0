"""Reading the look-up tables that `writer` makes. A name is a relative IRI."""

import json
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from isal import isal_zlib

from harld.core.names import entry_of, lemma_named
from harld.publish.site.records import Details, Summary
from harld.publish.site.search_key import search_key

_ANY_OF = "(SELECT value FROM json_each(?))"


class Word(NamedTuple):
    name: str
    senses: int


class Pointers(NamedTuple):
    total: int
    sources: list[str]


class Index:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)
        self.prefixes: str = self._rows("SELECT turtle FROM prefixes")[0][0]

    def _rows(self, sql: str, *values: object) -> list[Any]:
        return self._database.execute(sql, values).fetchall()

    def has(self, name: str) -> bool:
        return bool(self._rows("SELECT 1 FROM documents WHERE name = ? LIMIT 1", name))

    def document(self, name: str) -> bytes:
        """Turtle about a thing, its fragments and its entry, and what those point to."""
        own = list(dict.fromkeys([name, entry_of(name)]))
        sql = f"SELECT mentions FROM documents WHERE name IN {_ANY_OF}"
        lists = (isal_zlib.decompress(row[0]).decode() for row in self._rows(sql, _listed(own)))
        mentioned = set(" ".join(lists).split()).difference(own)
        # Another site's IRI has a scheme. Of this site's other things only the labels are given.
        foreign = self.turtle(one for one in mentioned if ":" in one)
        turtle = "".join(self.turtle([one]) for one in own)
        return f"{self.prefixes}{turtle}{foreign}{self.label_statements(mentioned)}".encode()

    def turtle(self, names: Iterable[str]) -> str:
        """The triples of these things and their fragments, without the `prefixes`."""
        rows = self._rows(f"SELECT turtle FROM documents WHERE name IN {_ANY_OF}", _listed(names))
        return b"".join(isal_zlib.decompress(turtle) for (turtle,) in rows).decode()

    def label_statements(self, names: Iterable[str]) -> str:
        statement = "'<' || name || '> ' || predicate || ' ' || literal || ' .' || char(10)"
        sql = f"SELECT group_concat({statement}, '') FROM labels WHERE name IN {_ANY_OF}"
        return self._rows(sql, _listed(names))[0][0] or ""

    def labels(self, names: list[str]) -> dict[str, str]:
        """The title of each sense or concept, and the lemma of each entry."""
        things = {name: name.partition("#")[0] for name in names}
        sql = f"SELECT name, title FROM pages WHERE name IN {_ANY_OF}"
        titles = dict(self._rows(sql, _listed(things.values())))
        return {name: titles.get(thing) or lemma_named(thing) for name, thing in things.items()}

    def details(self, sense: str) -> Details | None:
        rows = self._rows("SELECT details FROM pages WHERE name = ?", sense)
        return msgspec.json.decode(isal_zlib.decompress(rows[0][0]), type=Details) if rows else None

    def names(self, kind: str, predicate: str, start: str, limit: int) -> list[str]:
        """In order, from `start` on, the names under `kind/` that have such a label."""
        sql = "SELECT name FROM labels WHERE name >= ? AND name < ? AND predicate = ? LIMIT ?"
        return [row[0] for row in self._rows(sql, f"{kind}/{start}", f"{kind}0", predicate, limit)]

    def summary(self, sense: str) -> Summary | None:
        rows = self._rows("SELECT summary FROM senses WHERE name = ?", sense)
        return msgspec.json.decode(rows[0][0], type=Summary) if rows else None

    def summaries(self, entry: str) -> list[Summary]:
        rows = self._rows("SELECT summary FROM senses WHERE entry = ? ORDER BY rowid", entry)
        return [msgspec.json.decode(summary, type=Summary) for (summary,) in rows]

    def titles(self, entries: Iterable[str]) -> dict[str, list[tuple[str, str]]]:
        """For each entry, the names and titles of its senses."""
        found: dict[str, list[tuple[str, str]]] = {}
        sql = f"SELECT entry, name, title FROM senses WHERE entry IN {_ANY_OF} ORDER BY rowid"
        for entry, name, title in self._rows(sql, _listed(entries)):
            found.setdefault(entry, []).append((name, title))
        return found

    def lexicons(self) -> list[tuple[str, str | None]]:
        """Their titles and licence notices."""
        return self._rows("SELECT title, notice FROM lexicons")

    def pointers(self, name: str) -> dict[str, Pointers]:
        rows = self._rows("SELECT relation, total, sources FROM pointers WHERE name = ?", name)
        return {relation: Pointers(total, sources.split()) for relation, total, sources in rows}

    def neighbours(self, ranks: Iterable[int]) -> dict[int, set[int]]:
        sql = f"SELECT rank, neighbours FROM words WHERE rank IN {_ANY_OF}"
        return {rank: set(json.loads(ranks)) for rank, ranks in self._rows(sql, _listed(ranks))}

    def word_count(self) -> int:
        return int(self._rows("SELECT coalesce(max(rank) + 1, 0) FROM words")[0][0])

    def words(self, start: int, limit: int) -> list[Word]:
        """A stretch of the words, which run from the most prominent."""
        sql = "SELECT name, senses FROM words WHERE rank >= ? ORDER BY rank LIMIT ?"
        return [Word(*row) for row in self._rows(sql, start, limit)]

    def words_spelt(self, keys: Iterable[str], limit: int) -> list[Word]:
        sql = f"""SELECT name, senses FROM words WHERE rank IN
            (SELECT rank FROM spellings WHERE key IN {_ANY_OF}) ORDER BY rank LIMIT ?"""
        return [Word(*row) for row in self._rows(sql, _listed(keys), limit)]

    def namesakes(self, entry: str) -> list[Word]:
        """The entries with senses that are spelt like this one."""
        words = self.words_spelt([search_key(lemma_named(entry))], 12)
        return [word for word in words if word.senses]

    def words_starting(self, key: str, limit: int) -> list[Word]:
        head = key[:3]
        sql = f"""SELECT name, senses FROM words WHERE substr(key, 1, {len(head)}) = ?
            AND substr(key, 1, ?) = ? ORDER BY rank LIMIT ?"""
        return [Word(*row) for row in self._rows(sql, head, len(key), key, limit)]


def _listed(values: Iterable[object]) -> str:
    return json.dumps(list(values))
