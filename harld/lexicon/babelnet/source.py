"""The questions that every source of BabelNet answers."""

from collections.abc import Iterator
from typing import Protocol

IRI_PREFIX = "http://babelnet.org/rdf/"
SYNSET_ID = "s[0-9]{8}[nvar]"  # bn:00000001n is s00000001n
MAX_ANSWER_BYTES = 64_000_000

# Of a lemma, ("synset", id). Of a synset, ("lemma", text), ("gloss", text) and ("broader", id).
Fact = tuple[str, str]


class Source(Protocol):
    name: str  # for messages
    identity: object  # changes whenever the answers may
    batch: int
    synset_questions: tuple[str, ...]

    def ask(self, question: str, items: list[str]) -> Iterator[tuple[str, list[Fact]]]:
        """Each item with all its facts, as soon as it is certain that none is missing.

        The question is "lemma" for lemmas, and one of `synset_questions` for synset ids.
        """
        ...
