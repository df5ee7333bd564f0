"""Reading a WordNet database folder."""

import re
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from harld.errors import InputError
from harld.languages import language
from harld.lexicon.model import Lexicon

_PARTS = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}  # in the order of ILI ids
_POS_OF_KEY = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "s"}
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
_GLOSS_WORD = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")


def read_wordnet(folder: Path) -> Lexicon:
    """Compile Princeton's WordNet 3.0 from its `data.*` and `index.*` files."""
    if not (folder / "data.noun").is_file():
        raise InputError(folder, "this is not a WordNet folder: it has no data.noun.")
    with _reader(folder) as wordnet:
        if wordnet.get_version() != "3.0":
            raise InputError(folder, f"this is WordNet {wordnet.get_version()}; give 3.0.")
        synsets = [synset for part in _PARTS for synset in wordnet.all_synsets(part)]
        numbers = {(_part(s.pos()), s.offset()): number for number, s in enumerate(synsets)}
        index = _sense_index(folder)
        return Lexicon(
            about=_about(folder),
            synsets=_synsets(synsets),
            senses=_senses(index, synsets),
            relations=_relations(synsets, numbers),
            gloss_words=_gloss_words(wordnet, index, synsets),
            irregular_forms=_irregular_forms(folder),
        )


@contextmanager
def _reader(folder: Path) -> Iterator[Any]:
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "wordnet") -> None:
            """nltk would fetch its own WordNet, to map other languages' data."""

    # nltk reads only plain, private files under its data path.
    with tempfile.TemporaryDirectory() as private, warnings.catch_warnings(action="ignore"):
        for path in filter(Path.is_file, folder.iterdir()):
            shutil.copyfile(path, Path(private, path.name))
        nltk.data.path.append(private)
        try:
            yield Reader(private, None)
        finally:
            nltk.data.path.remove(private)


def _part(pos: str) -> str:
    return "a" if pos == "s" else pos


def _id(synset: Any) -> str:
    return f"{synset.offset():08}-{synset.pos()}"


def _about(folder: Path) -> pl.DataFrame:
    with (folder / "data.noun").open(encoding="utf-8") as stream:
        head = [next(stream) for _ in range(29)]
    notice = " ".join(word for line in head if line.startswith("  ") for word in line.split()[1:])
    about = {
        "lexicon": "wordnet",
        "title": "Princeton WordNet 3.0",
        "language": "en",
        "iri_prefix": "http://wordnet-rdf.princeton.edu/wn30/",
        "notice": notice,
        "restricted": False,
    }
    return pl.DataFrame([about])


def _synsets(synsets: list[Any]) -> pl.DataFrame:
    rows = [
        (n, _id(s), _part(s.pos()), s.lexname(), f"i{n + 1}", s.definition())
        for n, s in enumerate(synsets)
    ]
    return pl.DataFrame(rows, ["synset", "id", "part", "topic", "ili", "definition"], orient="row")


def _sense_index(folder: Path) -> pl.DataFrame:
    lines = (folder / "index.sense").read_text("utf-8").splitlines()
    rows = [line.split() for line in lines]
    index = pl.DataFrame(rows, ["key", "offset", "rank", "count"], orient="row")
    key = pl.col("key").str.split_exact("%", 1)
    return index.cast({"rank": pl.UInt16, "count": pl.UInt32}).with_columns(
        name=key.struct[0],
        id=pl.format("{}-{}", "offset", key.struct[1].str.head(1).replace_strict(_POS_OF_KEY)),
    )


def _senses(index: pl.DataFrame, synsets: list[Any]) -> pl.DataFrame:
    rows = [
        (number, _id(synset), name.lower(), name.replace("_", " "))
        for number, synset in enumerate(synsets)
        for name in synset.lemma_names()
    ]
    lemmas = pl.DataFrame(rows, ["synset", "id", "name", "lemma"], orient="row")
    return lemmas.join(index, on=["id", "name"], maintain_order="left")


def _relations(synsets: list[Any], numbers: dict[tuple[str, int], int]) -> pl.DataFrame:
    rows = set()
    for source, synset in enumerate(synsets):
        between_lemmas = ((kind, to) for (_, kind), to in synset._lemma_pointers.items())
        for symbol, targets in (*synset._pointers.items(), *between_lemmas):
            if symbol in _KINDS:
                rows |= {(source, _KINDS[symbol], numbers[_part(t[0]), t[1]]) for t in targets}
    return pl.DataFrame(sorted(rows), ["source", "kind", "target"], orient="row")


def _gloss_words(wordnet: Any, index: pl.DataFrame, synsets: list[Any]) -> pl.DataFrame:
    stop_words = language("en").stop_words
    use = dict(index.group_by("name").agg((pl.col("count") + 1).sum()).iter_rows())

    @cache
    def lemma_of(form: str) -> str:
        lemmas = {lemma for part in _PARTS for lemma in wordnet._morphy(form, part)}
        return max(sorted(lemmas), key=lambda lemma: use.get(lemma, 0), default=form)

    def bag(text: str) -> set[str]:
        forms = set(_GLOSS_WORD.findall(text.lower())) - stop_words
        return set(map(lemma_of, forms)) - stop_words

    rows = []
    for number, synset in enumerate(synsets):
        defining = bag(synset.definition())
        rows += [(number, False, word) for word in sorted(defining)]
        rows += [(number, True, w) for w in sorted(bag(" ".join(synset.examples())) - defining)]
    return pl.DataFrame(rows, ["synset", "example", "word"], orient="row")


def _irregular_forms(folder: Path) -> pl.DataFrame:
    rows = []
    for part, name in _PARTS.items():
        for line in (folder / f"{name}.exc").read_text("utf-8").splitlines():
            form, *lemmas = (word.replace("_", " ") for word in line.split())
            rows += [(form, part, lemma) for lemma in lemmas]
    return pl.DataFrame(rows, ["form", "part", "lemma"], orient="row")
