"""Reading paragraphs from plain text, JSON Lines, WikiExtractor and Leipzig files."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from harld.core.errors import InputError
from harld.core.files import extension, first_lines, read_lines

# The parser's memory grows with the length of what it is given at once.
MAX_PARAGRAPH_CHARACTERS = 5_000
_SAMPLE_LINES = 400
_WIDEST_WRAP = 160
_DOC_TAG = re.compile(r"\s*(<doc[ >].*|</doc>\s*)", re.IGNORECASE)
_LEIPZIG_ID = re.compile(r"^\s*\d+\t")
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")


def read_paragraphs(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """The file's paragraphs, each on one line with single spaces."""
    for paragraph in _paragraphs(path, encoding):
        if not paragraph.isprintable() or "  " in paragraph:
            paragraph = " ".join(_CONTROL.sub(" ", paragraph).split())
        yield from _cut_to_size(paragraph.strip())


def _paragraphs(path: Path, encoding: str) -> Iterator[str]:
    sample = first_lines(path, encoding, _SAMPLE_LINES)
    is_json = extension(path) in (".jsonl", ".ndjson") or _JSON.match("".join(sample[:3]))
    if is_json:
        return _json_texts(path, read_lines(path, encoding))
    lines = (text for _, text in read_lines(path, encoding, cut_lines=True))
    if any(_DOC_TAG.fullmatch(text) for text in sample[:3]):
        return (text for text in lines if not _DOC_TAG.fullmatch(text))
    if sum(bool(_LEIPZIG_ID.match(text)) for text in sample) > len(sample) / 2:
        return (_LEIPZIG_ID.sub("", text) for text in lines)
    return _unwrap(lines) if _is_hard_wrapped(sample) else lines


def _json_texts(path: Path, lines: Iterable[tuple[int, str]]) -> Iterator[str]:
    for number, line in lines:
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            problem = f"this is not JSON ({error}). JSON Lines has one whole object a line."
            raise InputError(path, problem, number) from error
        text = record.get("text") if isinstance(record, dict) else None
        if not isinstance(text, str):
            problem = 'this is not an object with a "text" string. Put one on each line.'
            raise InputError(path, problem, number)
        # Escapes hide decomposed accents from the reader of lines.
        yield from unicodedata.normalize("NFC", text.replace("\ufeff", "")).splitlines()


def _is_hard_wrapped(sample: list[str]) -> bool:
    """Short lines, many of which stop in the middle of a sentence."""
    broken = sum(
        line.rstrip()[-1] not in ".!?" and following.lstrip()[0].islower()
        for line, following in pairwise(sample)
    )
    short = sum(len(line) <= _WIDEST_WRAP for line in sample)
    return broken > len(sample) / 5 and short >= 0.95 * len(sample)


def _unwrap(lines: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    for line in lines:
        held.append(line)
        if not line.strip() or (len(held) > 50 and line.rstrip().endswith(".")) or len(held) > 500:
            yield " ".join(held)
            held = []
    yield " ".join(held)


def _cut_to_size(paragraph: str) -> Iterator[str]:
    start = 0
    while len(paragraph) - start > MAX_PARAGRAPH_CHARACTERS:
        limit = start + MAX_PARAGRAPH_CHARACTERS
        cuts = (paragraph.rfind(mark, start, limit) + 1 for mark in (". ", "。", " "))
        cut = next((cut for cut in cuts if cut > start + 1), limit)
        yield paragraph[start:cut].strip()
        start = cut
    if rest := paragraph[start:].strip():
        yield rest
