"""Reading dependency trees in CoNLL-U."""

import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from harld.core.errors import InputError
from harld.core.files import read_lines
from harld.corpus.tokens import TOKENS

SHARD_TOKENS = 400_000
MAX_SENTENCE_TOKENS = 10_000
_RANGE = re.compile(r"[0-9]{1,9}-[0-9]{1,9}")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")

Token = tuple[int, str, bool, str, str, str, int]


def read_conllu(path: Path, encoding: str = "utf-8") -> Iterator[pl.DataFrame]:
    """The file's sentences, as tables of tokens of bounded size."""
    shard: list[Token] = []
    for sentence, rows in enumerate(_sentences(path, encoding)):
        shard += _tokens(path, sentence, rows)
        if len(shard) >= SHARD_TOKENS:
            yield pl.DataFrame(shard, schema=TOKENS, orient="row")
            shard = []
    if shard:
        yield pl.DataFrame(shard, schema=TOKENS, orient="row")


def _sentences(path: Path, encoding: str) -> Iterator[list[tuple[int, list[str]]]]:
    """Each sentence's word lines. Numbering ends a sentence, so stray blank lines do no harm."""
    rows: list[tuple[int, list[str]]] = []
    contraction = ["0-0"]
    for number, line in read_lines(path, encoding):
        if not line.strip() or line.startswith("#"):
            continue
        fields = line.split("\t")
        if len(fields) < 10 or "".join(fields[10:]).strip():
            problem = f"CoNLL-U has 10 tab-separated columns, and this line has {len(fields)}."
            raise InputError(path, f"{problem} For raw text, use --from text.", number)
        if _RANGE.fullmatch(fields[0]):
            contraction = fields
        if _RANGE.fullmatch(fields[0]) or _EMPTY_NODE.fullmatch(fields[0]):
            continue
        if fields[0] == "1" and rows:
            yield rows
            rows = []
        if fields[0] != str(len(rows) + 1):
            problem = f"word {len(rows) + 1} should be here, not {fields[0]!r}. Renumber the words."
            raise InputError(path, problem, number)
        if len(rows) == MAX_SENTENCE_TOKENS:
            raise InputError(path, f"the sentence has over {len(rows):,} words. Split it.", number)
        rows.append((number, fields))
        if contraction[0].endswith(f"-{len(rows)}"):
            _space_as_written(contraction, rows)
            contraction = ["0-0"]
    if rows:
        yield rows


def _space_as_written(contraction: list[str], rows: list[tuple[int, list[str]]]) -> None:
    """The words of "don't" have no space between them. Those of "zum", "zu dem", need one."""
    words = [fields for _, fields in rows[int(contraction[0].partition("-")[0]) - 1 :]]
    if "".join(fields[1] for fields in words) == contraction[1]:
        for fields in words:
            fields[9] = "SpaceAfter=No"
    rows[-1][1][9] = contraction[9]


def _tokens(path: Path, sentence: int, rows: list[tuple[int, list[str]]]) -> list[Token]:
    tokens, heads = [], [0]
    for position, (number, fields) in enumerate(rows, 1):
        _, form, lemma, upos, _, _, head_field, relation, _, misc = fields[:10]
        head = int(head_field) if head_field.isdecimal() and len(head_field) < 9 else -1
        if not 0 <= head <= len(rows):
            problem = f"the head {head_field!r} is not a word of this sentence. Parse it again."
            raise InputError(path, problem, number)
        if lemma in ("_", ""):
            lemma = form if upos.upper() == "PROPN" else form.lower()
        heads.append(head)
        space = "SpaceAfter=No" not in misc
        offset = head - position if head else 0
        tokens.append((sentence, form, space, lemma, upos.upper(), relation.lower(), offset))
    if position_in_cycle := _find_cycle(heads):
        problem = "this word is its own ancestor, so the sentence is no tree. Mend its head."
        raise InputError(path, problem, rows[position_in_cycle - 1][0])
    return tokens


def _find_cycle(heads: list[int]) -> int:
    """A word on a cycle, or 0."""
    reached_from = [0] * len(heads)
    for start in range(1, len(heads)):
        word = start
        while word and not reached_from[word]:
            reached_from[word] = start
            word = heads[word]
        if word and reached_from[word] == start:
            return word
    return 0
