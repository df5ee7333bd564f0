"""Reading word2vec's text and binary files, fastText's `.vec` and GloVe's text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from xopen import xopen

from harld.core import progress
from harld.core.errors import InputError
from harld.core.files import first_bytes, read_blocks, refusing_damage, wrong_encoding
from harld.formats.items import split_sense_ids
from harld.formats.rows import NUMBER, numbered_lines, quoted, refuse
from harld.formats.words import LONGEST_WORD, check_words, numbered

MAX_DIMENSIONS = 16_384
_BLOCK_BYTES = 4_000_000
_HEADER = re.compile(r"\s*([0-9]{1,18})[ \t]+([0-9]{1,18})\s*")
_BINARY_START = re.compile(rb"([0-9]{1,18}) ([0-9]{1,18}) ?\r?\n[^ ]+ ")
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1f\xf5-\xff]")
_FASTTEXT_MODEL = (793712314).to_bytes(4, "little")

# Rows of `file`, `line` and `key`, and a vector for each.
Batch = tuple[pl.DataFrame, np.ndarray]


@dataclass(frozen=True)
class Vectors:
    """Row i of the matrix belongs to row i of `keys`: a `word`, and for a sense its `cid`."""

    words: pl.DataFrame
    keys: pl.DataFrame
    matrix: np.ndarray


def read_vectors(files: Sequence[Path], encoding: str, limit: int, of_senses: bool) -> Vectors:
    """The first `limit` vectors, which in these files are the commonest words', sorted by key."""
    rows, matrix = _first_vectors(files, encoding, limit)
    names = rows.select(word="key", id=pl.lit("0"))
    if of_senses:
        names = split_sense_ids(rows["key"])
        refuse(
            rows,
            pl.lit(names["id"].fill_null("?") == "?"),
            pl.format("the key {} has no sense number", quoted("key")),
            "Sense vectors are keyed as in mouse#1; for word vectors, use --from vectors.",
        )
    words, ids = numbered(names["word"])
    keys = names.select(word=ids, cid=pl.col("id").cast(pl.Int64)).with_row_index("row")
    keys = keys.unique(["word", "cid"], keep="first").sort("word", "cid")
    if repeats := len(rows) - len(keys):
        progress.note(f"Left out {repeats:,} vectors whose key an earlier one has.")
    return Vectors(words, keys.drop("row"), matrix[keys["row"]])


def _first_vectors(files: Sequence[Path], encoding: str, limit: int) -> Batch:
    batches: list[Batch] = []
    room = limit
    every = (batch for path in files for batch in _read_file(path, encoding))
    for rows, matrix in progress.track(every, "Reading vectors"):
        width = (batches[0][1] if batches else matrix).shape[1]
        if matrix.shape[1] != width:
            problem = f"its vectors have {matrix.shape[1]} dimensions, and earlier ones {width}."
            raise InputError(rows["file"][0], f"{problem} Give the vectors of one model.")
        check_words(rows, "key")
        refuse(
            rows,
            pl.lit(np.asarray(~np.isfinite(matrix).all(axis=1))),
            pl.format("the vector of {} holds something that is not a number", quoted("key")),
            "Write numbers as in -0.25, or delete the row.",
        )
        batches.append((rows[:room], matrix[:room]))
        if (room := room - len(rows)) < 0:
            progress.note(f"Only the first {limit:,} vectors are used; --max-vectors reads more.")
            break
    if not batches:
        raise InputError(files[0], "there are no vectors in it. Check the file, and --from.")
    return pl.concat(rows for rows, _ in batches), np.concatenate([m for _, m in batches])


def is_binary_vectors(path: Path) -> bool:
    start = first_bytes(path)
    header = _BINARY_START.match(start)
    return start.startswith(_FASTTEXT_MODEL) or bool(header and _NOT_TEXT.search(start))


def _read_file(path: Path, encoding: str) -> Iterator[Batch]:
    return (_read_binary if is_binary_vectors(path) else _read_text)(path, encoding)


def _read_text(path: Path, encoding: str) -> Iterator[Batch]:
    promised, width, found = None, None, 0
    for block in read_blocks(path, encoding):
        rows = numbered_lines(path, block)
        if width is None and len(rows):
            if header := _HEADER.fullmatch(first := rows["text"][0]):
                promised, width, rows = int(header[1]), int(header[2]), rows[1:]
            else:
                width = len(first.split(maxsplit=MAX_DIMENSIONS + 1)) - 1
            _check_width(path, width)
        if width and len(rows):
            found += len(rows)
            yield _parse_lines(rows, width)
    if promised not in (None, found):
        raise _miscounted(path, promised, found)


def _parse_lines(rows: pl.DataFrame, width: int) -> Batch:
    """A key may hold spaces, so the numbers are counted from the right."""
    text = pl.col("text").str.replace_all("\t", " ", literal=True).str.strip_chars(" ")
    fields = pl.col("fields").list
    rows = rows.with_columns(fields=text.str.split(" ")).with_columns(
        key=fields.head((fields.len().cast(pl.Int64) - width).clip(0)).list.join(" ")
    )
    refuse(
        rows,
        (fields.len() <= width) | pl.col("key").str.contains(f" ({NUMBER})?$"),
        pl.format(f"the row has {{}} fields after its first, not {width}", fields.len() - 1),
        "Each row must be a word and its numbers, with single spaces between; check --from.",
    )
    numbers = rows["fields"].list.tail(width).explode().cast(pl.Float32, strict=False)
    return rows.select("file", "line", "key"), numbers.to_numpy().reshape(-1, width)


def _read_binary(path: Path, encoding: str) -> Iterator[Batch]:
    header = _BINARY_START.match(first_bytes(path))
    if not header:
        raise InputError(path, "this is a whole fastText model. Give its .vec file instead.")
    promised, width = int(header[1]), int(header[2])
    _check_width(path, width)
    record = re.compile(rb"\n?([^ ]{0,%d}) (.{%d})" % (4 * LONGEST_WORD, 4 * width), re.DOTALL)
    found, held = 0, b""
    with refusing_damage(path), xopen(path, "rb", threads=0) as stream:
        stream.readline()
        while len(held) < _BLOCK_BYTES and (more := stream.read(_BLOCK_BYTES)):
            held += more
            records, end = [], 0
            while match := record.match(held, end):
                records.append(match.groups())
                end = match.end()
            held = held[end:]
            if records:
                yield _decoded(path, encoding, records, first_line=found + 2)
            found += len(records)
    if held.strip() or found != promised:
        raise _miscounted(path, promised, found)


def _decoded(path: Path, encoding: str, records: list[tuple[bytes, ...]], first_line: int) -> Batch:
    keys: list[str] = []
    try:
        keys.extend(unicodedata.normalize("NFC", key.decode(encoding)) for key, _ in records)
    except UnicodeError as error:
        raise wrong_encoding(path, encoding, first_line + len(keys)) from error
    rows = pl.DataFrame({"key": keys}).with_row_index("line", first_line)
    matrix = np.frombuffer(b"".join(vector for _, vector in records), "<f4").reshape(len(keys), -1)
    return rows.select(pl.lit(str(path), pl.Categorical).alias("file"), "line", "key"), matrix


def _check_width(path: Path, width: int) -> None:
    if not 2 <= width <= MAX_DIMENSIONS:
        problem = f"vectors have 2 to {MAX_DIMENSIONS:,} dimensions, and this line gives {width:,}."
        raise InputError(path, f"{problem} Check the file, and --from.", 1)


def _miscounted(path: Path, promised: int | None, found: int) -> InputError:
    problem = f"the header promises {promised:,} vectors, but the file has {found:,} whole ones."
    return InputError(
        path, f"{problem} It may be cut off: get a whole copy, or mend the header.", 1
    )
