"""A source's answers: asked in batches, retried with back-off, and kept on disk once whole."""

import json
import sqlite3
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from harld.core.checksums import fingerprint
from harld.lexicon.babelnet.source import Fact, Source
from harld.remote.http import Backoff, RemoteError, TooLarge
from harld.remote.sparql import PartialAnswer

_FIRST_PAUSE, _RETRIES, _LONGEST_PAUSE = 0.5, 5, 60


class Answers:
    """An item with no row is unanswered. One that BabelNet lacks has a row with no facts."""

    def __init__(self, source: Source, cache: Path) -> None:
        cache.mkdir(parents=True, exist_ok=True)
        self._source = source
        self._table = sqlite3.connect(cache / f"babelnet-{fingerprint(source.identity)}.sqlite")
        self._table.execute(
            "CREATE TABLE IF NOT EXISTS answers "
            "(question, item, facts, PRIMARY KEY (question, item))"
        )

    def close(self) -> None:
        self._table.close()

    def forget(self) -> None:
        with self._table:
            self._table.execute("DELETE FROM answers")

    def get(self, question: str, items: Iterable[str]) -> dict[str, list[Fact]]:
        known = {item: self._kept(question, item) for item in items}
        self._ask(question, [item for item, facts in known.items() if facts is None])
        return {item: known[item] or self._kept(question, item) or [] for item in known}

    def _kept(self, question: str, item: str) -> list[Fact] | None:
        query = "SELECT facts FROM answers WHERE question = ? AND item = ?"
        row = self._table.execute(query, (question, item)).fetchone()
        return [(kind, value) for kind, value in json.loads(row[0])] if row else None

    def _ask(self, question: str, items: list[str]) -> None:
        pending, size = dict.fromkeys(items), self._source.batch
        backoff = Backoff(_FIRST_PAUSE, _RETRIES, _LONGEST_PAUSE)
        while batch := list(islice(pending, size)):
            try:
                for item, facts in self._source.ask(question, batch):
                    row = question, item, json.dumps(sorted(set(facts)))
                    self._table.execute("INSERT INTO answers VALUES (?, ?, ?)", row)
                    del pending[item]
                    backoff.reset()
            except RemoteError as error:
                is_too_much = isinstance(error, PartialAnswer | TooLarge)
                if is_too_much or error.status is None:
                    size = max(len(batch) // 2, 1)
                if not (is_too_much and len(batch) > 1):
                    backoff.wait_after(error)
            finally:
                self._table.commit()
