"""Reading a database folder of Princeton's WordNet, 3.0 or 3.1."""

import dataclasses
import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import polars as pl

from harld.core import progress
from harld.core.errors import HarldError, InputError
from harld.core.files import read_lines
from harld.core.languages import primary_subtag
from harld.core.resources import WORDNET_INDEX
from harld.core.settings.lexicons import LexiconSettings
from harld.core.tables import Inventory
from harld.lexicon.glosses import TEXTS, with_gloss_words
from harld.lexicon.model import Lexicon, about, embedded_wordnet
from harld.lexicon.source import LexiconSource

T = TypeVar("T")

EMBEDDED = "wordnet"  # as a value of --lexicon
_PARTS = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}  # in the order of ILI ids
_NUMBER_OF_POS = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
_VERSIONS = {
    "3.0": ("wordnet", "http://wordnet-rdf.princeton.edu/wn30/"),
    "3.1": ("wordnet31", "http://wordnet-rdf.princeton.edu/id/"),
}
_KINDS = {
    "@": "hypernym",
    "@i": "instance_hypernym",
    "#m": "holo_member",
    "#s": "holo_substance",
    "#p": "holo_part",
    "=": "attribute",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "$": "similar",
    "&": "similar",
    ";c": "domain_topic",
    ";r": "domain_region",
    ";u": "exemplifies",
    "!": "antonym",
    "+": "derivation",
    "\\": "pertainym",
    "<": "participle",
}
_EXAMPLE = re.compile(r'"([^"]*)"')
_MARKER = re.compile(r"\((a|p|ip)\)")  # where an adjective may stand
_COUNTS = ("index.sense", "cntlist.rev")  # Debian's package has only the second


class _Synset(NamedTuple):
    place: str  # part of speech and offset, as pointers name it
    id: str
    file: int
    words: list[tuple[str, int]]  # each with its number within the lexicographer file
    pointers: list[tuple[str, str]]
    gloss: str


class EmbeddedWordNet(LexiconSource):
    shipped = WORDNET_INDEX

    @classmethod
    def named_by(cls, value: str, settings: LexiconSettings, cache: Path) -> Self | None:
        return cls(_english(settings.language), []) if value == EMBEDDED else None

    def read(self, inventory: Inventory) -> list[Lexicon]:
        return [embedded_wordnet()]


class WordNetFolder(LexiconSource):
    @classmethod
    def named_by(cls, value: str, settings: LexiconSettings, cache: Path) -> Self | None:
        folder = next(filter(Path.is_dir, (Path(value, "dict"), Path(value))), None)
        return cls(_english(settings.language), database_files(folder)) if folder else None

    def read(self, inventory: Inventory) -> list[Lexicon]:
        with progress.task("Reading WordNet"):
            return [read_wordnet(self.files[0].parent)]


def _english(language: str) -> str:
    if primary_subtag(language) != "en":
        raise HarldError(
            f"WordNet's language is en (English), and the corpus's is {language}. "
            "Give --lexicon a WN-LMF file in the corpus's language, or correct --language."
        )
    return language


def database_files(folder: Path) -> list[Path]:
    """The files that `read_wordnet` reads."""
    names = [name for p in _PARTS.values() for name in (f"data.{p}", f"index.{p}", f"{p}.exc")]
    for name in names:
        if not (folder / name).is_file():
            raise InputError(folder, f"this is not a whole WordNet database: it has no {name}.")
    return [folder / name for name in (*names, *_COUNTS) if (folder / name).is_file()]


def read_wordnet(folder: Path) -> Lexicon:
    """A WordNet with its definitions, ILI ids and Princeton's IRIs."""
    (lexicon, texts), index = parse_database(folder), embedded_wordnet()
    # Offsets differ between copies of one version, as Debian's do. Sense keys don't.
    twins = lexicon.senses.join(index.senses, on="key").select("synset", twin="synset_right")
    twins = twins.unique()
    if lexicon.name != index.name:
        return _with_ili_and_topics(with_gloss_words(lexicon, texts), twins, index)
    if not len(twins) == twins["twin"].n_unique() == len(lexicon.synsets) == len(index.synsets):
        raise InputError(folder, "its synsets are not those of WordNet 3.0. Get a whole copy.")
    definitions = lexicon.synsets["definition"].gather(twins.sort("twin")["synset"])
    return dataclasses.replace(index, synsets=index.synsets.with_columns(definitions))


def compile_index(folder: Path) -> Lexicon:
    """The embedded index, from Princeton's own copy of 3.0, whose order gives the ILI ids."""
    lexicon = with_gloss_words(*parse_database(folder))
    names = {str(int(row[0])): row[1] for row in _records(folder / "lexnames", str.split)}
    synsets = lexicon.synsets.with_columns(
        pl.col("topic").replace_strict(names),
        ili=pl.format("i{}", pl.col("synset") + 1),
        definition=None,
    )
    return dataclasses.replace(lexicon, synsets=synsets)


def _with_ili_and_topics(lexicon: Lexicon, twins: pl.DataFrame, index: Lexicon) -> Lexicon:
    """Between versions some keys pass to another meaning, so definitions must agree as well."""

    def bags(of: Lexicon, name: str) -> pl.DataFrame:
        words = of.gloss_words.filter(~pl.col("example"))
        return words.group_by(pl.col("synset").alias(name)).agg(pl.col("word").alias(f"of_{name}"))

    for of, name in ((lexicon, "synset"), (index, "twin")):
        twins = twins.join(bags(of, name), on=name, how="left")
    new, old = (pl.col(name).fill_null([]) for name in ("of_synset", "of_twin"))
    twins = twins.filter(
        2 * new.list.set_intersection(old).list.len() >= new.list.set_union(old).list.len()
    ).filter(pl.col("synset").is_unique() & pl.col("twin").is_unique())
    ilis = index.synsets["ili"].gather(twins["twin"])
    files = index.senses["key"].str.extract(r"%\d:0?(\d+)")
    topics = dict(zip(files, index.synsets["topic"].gather(index.senses["synset"]), strict=True))
    synsets = lexicon.synsets.with_columns(
        pl.col("topic").replace_strict(topics, default=None),
        ili=pl.col("synset").replace_strict(twins["synset"], ilis, default=None),
    )
    return dataclasses.replace(lexicon, synsets=synsets)


def parse_database(folder: Path) -> tuple[Lexicon, pl.DataFrame]:
    """What the folder itself says, with file numbers for topics; and the texts of its glosses."""
    described = _about(folder)
    synsets = [s for part in _PARTS.values() for s in _records(folder / f"data.{part}", _synset)]
    rows = [
        (number, s.id, s.place[0], str(s.file), None, re.split(r';\s*"', s.gloss)[0].strip("; "))
        for number, s in enumerate(synsets)
    ]
    try:
        lexicon = Lexicon.of_rows(
            about=described,
            synsets=rows,
            senses=_senses(folder, synsets),
            relations=_relations(synsets),
            irregular_forms=_irregular_forms(folder),
        )
    except KeyError as error:
        raise InputError(folder, f"its files disagree about {error}. Get a whole copy.") from None
    texts = [(number, False, _EXAMPLE.sub("", s.gloss)) for number, s in enumerate(synsets)]
    texts += [(n, True, text) for n, s in enumerate(synsets) for text in _EXAMPLE.findall(s.gloss)]
    return lexicon, pl.DataFrame(texts, TEXTS, orient="row")


def _records(path: Path, read: Callable[[str], T]) -> Iterator[T]:
    for number, line in read_lines(path):
        if line and not line.startswith(" "):  # the licence is indented
            try:
                yield read(line)
            except (ValueError, LookupError):
                problem = "this is not a line of a WordNet database. Get a whole copy."
                raise InputError(path, problem, number) from None


def _synset(line: str) -> _Synset:
    columns, gloss = line.split("|", 1)
    offset, file, pos, size, *rest = columns.split()
    end = 2 * int(size, 16)
    words = [(_MARKER.sub("", rest[i]), int(rest[i + 1], 16)) for i in range(0, end, 2)]
    places = range(end + 1, end + 1 + 4 * int(rest[end]), 4)
    pointers = [(rest[i], _place(rest[i + 2], rest[i + 1])) for i in places if rest[i] in _KINDS]
    return _Synset(_place(pos, offset), f"{offset}-{pos}", int(file), words, pointers, gloss)


def _place(pos: str, offset: str) -> str:
    return ("a" if pos == "s" else pos) + offset


def _about(folder: Path) -> list[tuple]:
    lines = (line for _, line in read_lines(folder / "data.noun"))
    head = takewhile(lambda line: line.startswith(" "), lines)
    notice = " ".join(word for line in head for word in line.split()[1:])
    version = next(iter(re.findall(r"WordNet (\d\S*) Copyright", notice)), "of no known version")
    if version not in _VERSIONS:
        raise InputError(folder, f"this is WordNet {version}. Give 3.0, 3.1 or a WN-LMF file.")
    name, iri_prefix = _VERSIONS[version]
    return about(name, f"Princeton WordNet {version}", "en", iri_prefix, notice)


def _senses(folder: Path, synsets: list[_Synset]) -> list[tuple]:
    ranks = {
        (name, _place(part, offset)): rank
        for part, file in _PARTS.items()
        for name, offsets in _records(folder / f"index.{file}", _index_entry)
        for rank, offset in enumerate(offsets, 1)
    }
    path = next(filter(Path.is_file, (folder / name for name in _COUNTS)), None)
    counts = dict(_records(path, _key_and_count)) if path else {}
    by_place, rows = {synset.place: synset for synset in synsets}, []
    for number, synset in enumerate(synsets):
        pos, head = synset.id[-1], ":"
        if pos == "s":
            head = "{}:{:02}".format(*by_place[dict(synset.pointers)["&"]].words[0])
        # Spellings that differ only in case are one sense, with the first one's key.
        word_ids = {word.lower(): word_id for word, word_id in reversed(synset.words)}
        for word, _ in synset.words:
            name = word.lower()
            key = (
                f"{name}%{_NUMBER_OF_POS[pos]}:{synset.file:02}:{word_ids[name]:02}:{head.lower()}"
            )
            rank = ranks[name, synset.place]
            rows.append((number, word.replace("_", " "), rank, counts.get(key, 0), key))
    return rows


def _index_entry(line: str) -> tuple[str, list[str]]:
    name, _, senses, *rest = line.split()
    return name, rest[-int(senses) :]


def _key_and_count(line: str) -> tuple[str, int]:
    key, *_, count = line.split()
    return _MARKER.sub("", key), int(count)


def _relations(synsets: list[_Synset]) -> list[tuple]:
    numbers = {synset.place: number for number, synset in enumerate(synsets)}
    pointers = ((n, *pointer) for n, synset in enumerate(synsets) for pointer in synset.pointers)
    return sorted({(n, _KINDS[symbol], numbers[place]) for n, symbol, place in pointers})


def _irregular_forms(folder: Path) -> list[tuple]:
    return [
        (words[0].replace("_", " "), part, lemma.replace("_", " "))
        for part, name in _PARTS.items()
        for words in _records(folder / f"{name}.exc", str.split)
        for lemma in words[1:]
    ]
