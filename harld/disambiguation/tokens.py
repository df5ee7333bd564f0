"""The content words of a text."""

from typing import NamedTuple

from harld.disambiguation.dictionary import Word


class Sentence(NamedTuple):
    """A sentence, or a passage of a long one, at `text[start:end]`."""

    number: int
    start: int
    end: int


class Token(NamedTuple):
    """A content word. `position` counts all tokens; `start` and `end` count characters."""

    word: Word
    text: str
    position: int
    start: int
    end: int
    sentence: Sentence = Sentence(0, 0, 0)
    id: str | None = None
