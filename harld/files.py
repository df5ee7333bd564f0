"""Finding the files that a user names, and reading them as numbered lines."""

import lzma
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from xopen import xopen

from harld.errors import HarldError, InputError
from harld.workspace import is_workspace

MAX_LINE_CHARACTERS = 32_000_000
_BLOCK_CHARACTERS = 8_000_000
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


@dataclass(frozen=True)
class Block:
    """Whole lines of a file, joined by newlines, and the number of the first."""

    first_line: int
    text: str


def list_files(inputs: Iterable[Path]) -> list[Path]:
    """Each named file, and the visible files of each named folder, once each."""
    found: dict[Path, Path] = {}
    for path in inputs:
        if not path.exists():
            raise InputError(path, "there is no such file or folder. Check the path.")
        members = [path] if not path.is_dir() else sorted(_visible_files(path))
        if not members:
            raise InputError(path, "this folder holds no files to read.")
        for member in members:
            found.setdefault(member.resolve(), member)
    if not found:
        raise HarldError("No input was given. Name a file or a folder.")
    return list(found.values())


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        # A workspace inside the input folder is not part of the corpus.
        if path.name.startswith(".") or path.name == "_SUCCESS" or is_workspace(path):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _visible_files(path)


def extension(path: Path) -> str:
    """The lower-case extension under any compression: `.conllu` for `a.CoNLLU.xz`."""
    inner = path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path
    return inner.suffix.lower()


def read_blocks(path: Path, encoding: str = "utf-8") -> Iterator[Block]:
    """The file's text, decompressed, in NFC, with LF line ends and no byte-order mark."""
    line = 1
    try:
        with xopen(path, "rt", encoding=encoding, errors="surrogateescape", threads=0) as stream:
            while text := stream.read(_BLOCK_CHARACTERS):
                rest = stream.readline(MAX_LINE_CHARACTERS)
                if len(rest) == MAX_LINE_CHARACTERS:
                    problem = f"the line is over {len(rest):,} characters long. Break it up."
                    raise InputError(path, problem, line + text.count("\n"))
                text = (text + rest).removesuffix("\n")
                _refuse_undecoded(path, encoding, Block(line, text))
                yield Block(line, unicodedata.normalize("NFC", text.replace("\ufeff", "")))
                line += text.count("\n") + 1
    except (EOFError, lzma.LZMAError, zlib.error, OSError, UnicodeError) as error:
        raise InputError(path, f"it can't be read ({error}). Get a whole copy.") from error


def _refuse_undecoded(path: Path, encoding: str, block: Block) -> None:
    try:
        block.text.encode()
        position = block.text.find("\0")
    except UnicodeEncodeError as error:
        position = error.start
    if position >= 0:
        raise InputError(
            path,
            f"this is not text in the {encoding} encoding. Save it as UTF-8, "
            "or name its encoding, as in --encoding cp1252 or --encoding utf-16.",
            block.first_line + block.text.count("\n", 0, position),
        )


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    """Each line with its number, counted from 1."""
    for block in read_blocks(path, encoding):
        yield from enumerate(block.text.split("\n"), block.first_line)
