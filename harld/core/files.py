"""Reading a user's files as numbered lines."""

import codecs
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from xopen import xopen

from harld.core.errors import HarldError, InputError

MAX_LINE_CHARACTERS = 32_000_000
_BLOCK_CHARACTERS = 4_000_000
_PEEK = 65_536
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True)
class Block:
    """Whole lines of a file, joined by newlines, and the number of the first."""

    first_line: int
    text: str


def extension(path: Path) -> str:
    """The lower-case extension under any compression: `.conllu` for `a.CoNLLU.xz`."""
    inner = path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path
    return inner.suffix.lower()


@contextmanager
def refusing_damage(path: Path) -> Iterator[None]:
    """Turn a failure to read or decompress the file into an error that names it."""
    try:
        yield
    except (PermissionError, FileNotFoundError) as error:
        raise InputError(
            error.filename or path, f"it can't be opened: {error.strerror}."
        ) from error
    except (HarldError, MemoryError):
        raise
    except Exception as error:  # each of xopen's decompressors has a class of its own
        problem = f"it is cut off or damaged ({error}). Get a whole copy."
        raise InputError(path, problem) from error


def first_bytes(path: Path) -> bytes:
    with refusing_damage(path), xopen(path, "rb", threads=0) as stream:
        return bytes(stream.read(_PEEK))


def is_binary(path: Path, encoding: str = "utf-8") -> bool:
    """Whether this is no text at all. Text in another encoding is refused later, not skipped."""
    if not path.is_file():
        return True
    start = first_bytes(path)
    if start.startswith(_UTF16_MARKS):
        return False
    is_wide = len("ab".encode(encoding)) > len("a".encode(encoding)) + 1
    return start.startswith(b"%PDF-") or (b"\0\0" if is_wide else b"\0") in start


def first_lines(path: Path, encoding: str, count: int) -> list[str]:
    """Up to `count` lines that are not blank, from the top of the file, to tell its form by."""
    blocks = read_blocks(path, encoding, cut_lines=True, size=_PEEK)
    lines = (line for block in islice(blocks, 16) for line in block.text.split("\n"))
    return list(islice(filter(str.strip, lines), count))


def read_blocks(
    path: Path, encoding: str | None = None, cut_lines: bool = False, size: int = _BLOCK_CHARACTERS
) -> Iterator[Block]:
    """The file's text, decompressed, in NFC, with LF line ends and no byte-order mark.

    A line of millions of characters is refused or, with `cut_lines`, given in pieces.
    A file that is given no `encoding` must be UTF-8: the user has no flag to name another.
    """
    line, held = 1, ""
    longest = _BLOCK_CHARACTERS if cut_lines else MAX_LINE_CHARACTERS
    with (
        refusing_damage(path),
        xopen(
            path, "rt", encoding=encoding or "utf-8", errors="surrogateescape", threads=0
        ) as stream,
    ):
        try:
            while text := held + stream.read(size):
                rest, held = stream.readline(longest), ""
                if len(rest) == longest and not rest.endswith("\n"):
                    if not cut_lines:
                        problem = f"the line is over {longest:,} characters long. Break it up."
                        raise InputError(path, problem, line + text.count("\n"))
                    cut = rest.rfind(" ") + 1 or longest
                    rest, held = rest[:cut], rest[cut:]
                text += rest
                yield _clean(path, encoding, Block(line, text.removesuffix("\n")))
                line += text.count("\n")
        except UnicodeError as error:
            raise wrong_encoding(path, encoding, line) from error


def _clean(path: Path, encoding: str | None, block: Block) -> Block:
    try:
        block.text.encode()
        position = block.text.find("\0")
    except UnicodeEncodeError as error:
        position = error.start
    if position >= 0:
        raise wrong_encoding(path, encoding, block.first_line + block.text.count("\n", 0, position))
    if block.first_line == 1 and block.text.startswith("ï»¿"):
        if encoding is None:
            raise InputError(path, "it starts with a garbled byte-order mark, ï»¿. Delete that.", 1)
        raise InputError(path, f"its encoding is UTF-8, not {encoding}. Leave out --encoding.")
    if block.text.isascii():
        return block
    # By lines, since one combining mark puts all of a text on the slow path.
    lines = block.text.replace("\ufeff", "").split("\n")
    return Block(block.first_line, "\n".join([unicodedata.normalize("NFC", s) for s in lines]))


def wrong_encoding(path: Path, encoding: str | None, line: int | None) -> InputError:
    if encoding is None:
        return InputError(path, "this is not text in the UTF-8 encoding. Save it as UTF-8.", line)
    problem = (
        f"this is not text in the {encoding} encoding. Name its encoding, as in --encoding cp1252 "
        "or --encoding utf-16. An archive, PDF or office file must be unpacked or saved as text."
    )
    return InputError(path, problem, line)


def read_text(path: Path, encoding: str | None = None) -> str:
    return "\n".join(block.text for block in read_blocks(path, encoding))


def read_lines(
    path: Path, encoding: str | None = None, cut_lines: bool = False
) -> Iterator[tuple[int, str]]:
    """Each line with its number, counted from 1."""
    for block in read_blocks(path, encoding, cut_lines):
        yield from enumerate(block.text.split("\n"), block.first_line)
