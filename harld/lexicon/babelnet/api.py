"""BabelNet's HTTP API, which answers one lemma or synset a request."""

import re
import urllib.request
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from harld.lexicon.babelnet.source import MAX_ANSWER_BYTES, SYNSET_ID, Fact
from harld.remote.addresses import babelnet_key
from harld.remote.http import RemoteError, fetch


class Api:
    batch = 1
    synset_questions: tuple[str, ...] = ("synset", "edges")

    def __init__(self, address: str, language: str, seconds: float) -> None:
        self.name = address.removesuffix("/") + "/"
        self.identity: object = "api", self.name, language
        self._language, self._seconds = language.upper(), seconds

    def ask(self, question: str, items: list[str]) -> Iterator[tuple[str, list[Fact]]]:
        answer = {"lemma": self._synsets, "synset": self._words, "edges": self._broader}[question]
        for item in items:
            try:
                facts = answer(item)
            except (LookupError, TypeError, AttributeError, ValueError):
                raise RemoteError("answered in a form that harld doesn't know", 200) from None
            yield item, facts

    def _synsets(self, lemma: str) -> list[Fact]:
        found = self._get(list, "getSynsetIds", lemma=lemma, searchLang=self._language)
        return [("synset", _id(one["id"])) for one in found]

    def _words(self, synset: str) -> list[Fact]:
        found = self._get(dict, "getSynset", id=f"bn:{synset[1:]}", targetLang=self._language)
        senses = (sense.get("properties", sense) for sense in found["senses"])
        lemmas = [("lemma", str(s["fullLemma"])) for s in senses if s["language"] == self._language]
        glosses = (gloss for gloss in found["glosses"] if gloss["language"] == self._language)
        return lemmas + [("gloss", str(gloss["gloss"])) for gloss in glosses]

    def _broader(self, synset: str) -> list[Fact]:
        edges = self._get(list, "getOutgoingEdges", id=f"bn:{synset[1:]}")
        upward = (edge for edge in edges if edge["pointer"]["relationGroup"] == "HYPERNYM")
        return [("broader", _id(edge["target"])) for edge in upward]

    def _get(self, expected: type, method: str, **parameters: str) -> Any:
        key = babelnet_key()
        address = f"{self.name}{method}?{urlencode({**parameters, 'key': key})}"
        found = fetch(urllib.request.Request(address), self._seconds, MAX_ANSWER_BYTES, key).value
        if not isinstance(found, expected):
            raise TypeError
        return found


def _id(name: str) -> str:
    synset = "s" + name.removeprefix("bn:")
    if not re.fullmatch(SYNSET_ID, synset):
        raise ValueError
    return synset
