"""Reading the unified all-words format of Raganato, Camacho-Collados and Navigli (2017)."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from harld.core.errors import InputError
from harld.core.files import read_text
from harld.disambiguation.dictionary import Word
from harld.disambiguation.tagging import case_of
from harld.disambiguation.tokens import Sentence, Token

_PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}


def read_xml(path: Path, encoding: str | None = None) -> ElementTree.Element:
    text = read_text(path, encoding)
    start = len(text) - len(text.lstrip())
    try:
        return ElementTree.fromstring(text[start:])
    except ElementTree.ParseError as error:
        reason, line = str(error).partition(":")[0], error.position[0] + text.count("\n", 0, start)
        raise InputError(path, f"this is not well-formed XML ({reason}). Mend it.", line) from error


class Element(NamedTuple):
    """A word of a sentence. One that is an instance has an `id`."""

    form: str
    lemma: str
    part: str
    id: str | None
    span: tuple[int, int]  # in its sentence


def read_sentences(
    path: Path, encoding: str | None = None
) -> list[list[tuple[str, list[Element]]]]:
    """The sentences of each <text>: their words with spaces between, and one by one."""
    root = read_xml(path, encoding)
    texts = [
        [_sentence(path, sentence) for sentence in text.iter("sentence")]
        for text in root.findall("text") or [root]
    ]
    if not any(word.id for text in texts for _, words in text for word in words):
        problem = "no <sentence> has an <instance>. Give a file in the unified all-words format."
        raise InputError(path, problem)
    return texts


def _sentence(path: Path, sentence: ElementTree.Element) -> tuple[str, list[Element]]:
    words, start = [], 0
    for element in sentence:
        form, is_instance = (element.text or "").strip(), element.tag == "instance"
        if is_instance and not element.get("id"):
            raise InputError(path, f"the <instance> '{form[:60]}' has no id. Give it one.")
        lemma = element.get("lemma", form).lower().replace("_", " ")
        part = _PARTS.get(element.get("pos", "").upper(), "")
        name = element.get("id") if is_instance else None
        words.append(Element(form, lemma, part, name, (start, start + len(form))))
        start += len(form) + 1
    return " ".join(word.form for word in words), words


def read_texts(
    path: Path, stop_words: frozenset[str], encoding: str | None = None
) -> list[tuple[str, list[Token]]]:
    """Each <text>, with a line for each sentence, and its content words."""
    return [
        ("\n".join(line for line, _ in text), list(_tokens(text, stop_words)))
        for text in read_sentences(path, encoding)
    ]


def _tokens(text: list[tuple[str, list[Element]]], stop_words: frozenset[str]) -> Iterator[Token]:
    position, offset = 0, 0
    for number, (line, elements) in enumerate(text):
        is_first, sentence = True, Sentence(number, offset, offset + len(line))
        for form, lemma, part, name, (start, end) in elements:
            if name or (part and lemma not in stop_words):
                word = Word(lemma, part, case_of(form, is_first))
                yield Token(word, form, position, offset + start, offset + end, sentence, name)
            position += 1
            is_first &= not form[:1].isalnum()
        offset = sentence.end + 1
