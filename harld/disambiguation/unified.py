"""Reading the unified all-words format of Raganato, Camacho-Collados and Navigli (2017)."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from harld.core.errors import InputError
from harld.core.files import read_text
from harld.disambiguation.dictionary import Word
from harld.disambiguation.evidence import Token
from harld.disambiguation.tagging import case_of

_PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}


def read_xml(path: Path, encoding: str | None = None) -> ElementTree.Element:
    text = read_text(path, encoding)
    start = len(text) - len(text.lstrip())
    try:
        return ElementTree.fromstring(text[start:])
    except ElementTree.ParseError as error:
        reason, line = str(error).partition(":")[0], error.position[0] + text.count("\n", 0, start)
        raise InputError(path, f"this is not well-formed XML ({reason}). Mend it.", line) from error


def read_texts(
    path: Path, stop_words: frozenset[str], encoding: str | None = None
) -> list[list[Token]]:
    """The content words of each <text>. Those that are instances have an id."""
    root = read_xml(path, encoding)
    texts = [list(_tokens(path, text, stop_words)) for text in root.findall("text") or [root]]
    if not any(token.id for text in texts for token in text):
        problem = "no <sentence> has an <instance>. Give a file in the unified all-words format."
        raise InputError(path, problem)
    return texts


def _tokens(path: Path, text: ElementTree.Element, stop_words: frozenset[str]) -> Iterator[Token]:
    position = 0
    for number, sentence in enumerate(text.iter("sentence")):
        is_first = True
        for element in sentence:
            form, is_instance = (element.text or "").strip(), element.tag == "instance"
            if is_instance and not element.get("id"):
                raise InputError(path, f"the <instance> '{form[:60]}' has no id. Give it one.")
            lemma = element.get("lemma", form).lower().replace("_", " ")
            part = _PARTS.get(element.get("pos", "").upper(), "")
            if is_instance or (part and lemma not in stop_words):
                word = Word(lemma, part, case_of(form, is_first))
                yield Token(
                    word, form, number, position, id=element.get("id") if is_instance else None
                )
            position += 1
            is_first &= not form[:1].isalnum()
