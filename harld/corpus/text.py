"""Reading paragraphs from plain text, JSON Lines, WikiExtractor and Leipzig files."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path

from harld.errors import InputError
from harld.files import extension, read_lines

Lines = Iterable[tuple[int, str]]

# The parser's memory grows with the length of what it is given at once.
MAX_PARAGRAPH_CHARACTERS = 5_000
_SAMPLE_LINES = 400
_WIDEST_WRAP = 160
_DOC_TAG = re.compile(r"\s*(<doc[ >].*|</doc>\s*)", re.IGNORECASE)
_LEIPZIG_ID = re.compile(r"\d+\t")
_JSON_OBJECT = re.compile(r'\s*\{\s*"')
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")


def read_paragraphs(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """The file's paragraphs, each on one line with single spaces."""
    lines = read_lines(path, encoding)
    sample = list(islice(lines, _SAMPLE_LINES))
    read = _reader(path, [text for _, text in sample if text.strip()])
    for paragraph in read(chain(sample, lines)):
        yield from _cut_to_size(" ".join(_CONTROL.sub(" ", paragraph).split()))


def _reader(path: Path, sample: list[str]) -> Callable[[Lines], Iterator[str]]:
    if extension(path) in (".jsonl", ".ndjson") or (sample and _JSON_OBJECT.match(sample[0])):
        return lambda lines: _json_texts(path, lines)
    if any(_DOC_TAG.fullmatch(text) for text in sample[:3]):
        return lambda lines: (text for _, text in lines if not _DOC_TAG.fullmatch(text))
    if sum(bool(_LEIPZIG_ID.match(text)) for text in sample) > len(sample) / 2:
        return lambda lines: (text.partition("\t")[2] for _, text in lines)
    if _is_hard_wrapped(sample):
        return _unwrap
    return lambda lines: (text for _, text in lines)


def _json_texts(path: Path, lines: Lines) -> Iterator[str]:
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
            raise InputError(path, 'the object has no "text" string. Put the text there.', number)
        yield from text.splitlines()


def _is_hard_wrapped(sample: list[str]) -> bool:
    """Short lines, many of which stop in the middle of a sentence."""
    broken = sum(
        line.rstrip()[-1] not in ".!?" and following.lstrip()[0].islower()
        for line, following in pairwise(sample)
    )
    short = sum(len(line) <= _WIDEST_WRAP for line in sample)
    return broken > len(sample) / 5 and short >= 0.95 * len(sample)


def _unwrap(lines: Lines) -> Iterator[str]:
    held: list[str] = []
    for _, line in lines:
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
