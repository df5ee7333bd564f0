"""Cutting a corpus into shards, and parsing those that no earlier build has."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from harld.core import progress
from harld.core.checksums import checksum, fingerprint
from harld.core.errors import InputError
from harld.corpus.conllu import read_conllu
from harld.corpus.models import Parser
from harld.corpus.parse import parse
from harld.corpus.text import read_paragraphs
from harld.corpus.tokens import TOKENS, save_tokens
from harld.workspace.atomic import write_json
from harld.workspace.cluster import run_anywhere
from harld.workspace.code import code_fingerprint

SHARD_CHARACTERS = 2_000_000


class Shard(NamedTuple):
    path: Path
    source: str  # the name of the file that it is a part of


def shard_prefix(parser: Parser | None) -> str:
    """What the names of a parser's shards start with. None stands for the reader of CoNLL-U."""
    reader = parse if parser else read_conllu
    return fingerprint(parser, code_fingerprint(reader.__module__), str(TOKENS))


def parse_text(
    files: list[Path], folder: Path, parser: Parser, encoding: str, jobs: int
) -> list[Shard]:
    """The parsed shards of the files. A shard is named after its parser and its text."""
    prefix, parse_shard = shard_prefix(parser), partial(_parse_shard, parser.model)
    shards: list[Shard] = []

    def unparsed() -> Iterator[tuple[list[str], Path]]:
        for path in files:
            for paragraphs in _cut(read_paragraphs(path, encoding)):
                shard = (folder / f"{prefix}-{fingerprint(paragraphs)}.parquet").resolve()
                shards.append(Shard(shard, path.name))
                if not shard.exists():
                    yield paragraphs, shard

    with progress.task("Parsing words") as listener:
        for words in run_anywhere(parse_shard, unparsed(), jobs, "processes"):
            listener.advance(words)
    return shards


def import_conllu(files: list[Path], folder: Path, encoding: str) -> list[Shard]:
    """The shards of files that are parsed already."""
    tracked = progress.track(files, "Reading trees", len(files))
    return [
        Shard(shard.resolve(), path.name)
        for path in tracked
        for shard in _imported(path, folder, encoding)
    ]


def _imported(path: Path, folder: Path, encoding: str) -> list[Path]:
    """A file is read once. The list of its shards is written last, and says that they are whole."""
    content = checksum(path)
    listing = folder / f"{shard_prefix(None)}-{fingerprint(content, encoding)}.json"
    if not listing.exists():
        names: list[str] = []
        for tokens in read_conllu(path, encoding):
            names.append(f"{listing.stem}-{len(names)}.parquet")
            save_tokens(tokens, folder / names[-1])
        if checksum(path) != content:
            raise InputError(path, "it changed during the build. Run the build again.")
        write_json(listing, names)
    return [folder / name for name in json.loads(listing.read_bytes())]


def _cut(paragraphs: Iterable[str]) -> Iterator[list[str]]:
    shard: list[str] = []
    size = 0
    for paragraph in paragraphs:
        shard.append(paragraph)
        size += len(paragraph)
        if size >= SHARD_CHARACTERS:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def _parse_shard(model: str, piece: tuple[list[str], Path]) -> int:
    paragraphs, path = piece
    save_tokens(parse(paragraphs, model), path)
    return sum(paragraph.count(" ") + 1 for paragraph in paragraphs)
