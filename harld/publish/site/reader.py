"""Reading the look-up tables that `publish.site_index` writes. A name is a relative IRI."""

import json
import re
import sqlite3
from collections.abc import Iterable
from typing import Any, NamedTuple

from isal import isal_zlib

from harld.publish.description import index_path, search_key
from harld.serve.wording import entry_of, lemma_named
from harld.workspace.releases import Release

_OBJECT = re.compile(r" <([^> ]*)> [;.]\n")
_ANY_OF = "(SELECT value FROM json_each(?))"


class Word(NamedTuple):
    name: str
    senses: int


class Pointers(NamedTuple):
    total: int
    sources: list[str]


class Index:
    def __init__(self, release: Release) -> None:
        address = f"{index_path(release).absolute().as_uri()}?immutable=1"
        self._database, self._base = sqlite3.connect(address, uri=True), release.iris.base
        self.prefixes = self._turtle([""])

    def _rows(self, sql: str, *values: object) -> list[Any]:
        return self._database.execute(sql, values).fetchall()

    def _turtle(self, names: Iterable[str]) -> str:
        rows = self._rows(f"SELECT turtle FROM documents WHERE name IN {_ANY_OF}", _listed(names))
        return b"".join(isal_zlib.decompress(turtle) for (turtle,) in rows).decode()

    def has(self, name: str) -> bool:
        return bool(self._rows("SELECT 1 FROM documents WHERE name = ? LIMIT 1", name))

    def document(self, name: str) -> bytes:
        """Turtle about a thing, its fragments and its entry, and what those point to."""
        own = list(dict.fromkeys([name, entry_of(name)]))
        turtle = "".join(self._turtle([one]) for one in own)
        mentioned = {iri.removeprefix(self._base) for iri in _OBJECT.findall(turtle)}
        others = [one for one in mentioned if one.partition("#")[0] not in own]
        foreign = self._turtle(one for one in others if ":" in one)
        return f"{self.prefixes}{turtle}{foreign}{self.label_statements(others)}".encode()

    def head(self, name: str) -> str:
        """Turtle about a part of the data set, without its members."""
        return self._turtle([name])

    def label_statements(self, names: Iterable[str]) -> str:
        statement = "'<' || name || '> ' || predicate || ' ' || literal || ' .' || char(10)"
        sql = f"SELECT group_concat({statement}, '') FROM labels WHERE name IN {_ANY_OF}"
        return self._rows(sql, _listed(names))[0][0] or ""

    def labels(self, names: Iterable[str]) -> dict[str, str]:
        sql = f"SELECT name, literal FROM labels WHERE name IN {_ANY_OF}"
        return {name: _text(literal) for name, literal in self._rows(sql, _listed(names))}

    def names(self, kind: str, predicate: str, start: str, limit: int) -> list[str]:
        """In order, from `start` on, the names under `kind/` that have such a label."""
        sql = "SELECT name FROM labels WHERE name >= ? AND name < ? AND predicate = ? LIMIT ?"
        return [row[0] for row in self._rows(sql, f"{kind}/{start}", f"{kind}0", predicate, limit)]

    def summary(self, sense: str) -> dict[str, Any] | None:
        rows = self._rows("SELECT summary FROM senses WHERE name = ?", sense)
        return json.loads(rows[0][0]) if rows else None

    def summaries(self, entry: str) -> list[dict[str, Any]]:
        rows = self._rows("SELECT summary FROM senses WHERE entry = ? ORDER BY rowid", entry)
        return [json.loads(summary) for (summary,) in rows]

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


def _text(literal: str) -> str:
    """The escapes that harld writes in Turtle are also JSON's."""
    quoted = literal[: literal.rindex('"') + 1]
    return str(json.loads(quoted)) if "\\" in quoted else quoted[1:-1]
