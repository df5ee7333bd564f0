"""Uses whose meaning people have labelled, each as a `lemma` and `pos` at `text[start:end]`.

Half of the words, or of the texts, are `is_tuning`: harld's defaults may have seen them.
"""

from pathlib import Path

import polars as pl

from harld.core.errors import InputError
from harld.core.files import read_lines
from harld.disambiguation.unified import read_sentences
from harld.evaluate.all_words import read_keys
from harld.evaluate.gold import draw

_COLUMNS = ("word", "meaning", "left", "target", "right")
_LAYOUT = "<TAB>".join(_COLUMNS)
_TAG_OF_PART = {"n": "NN", "v": "VB", "a": "JJ", "r": "RB"}


def read_labelled_uses(path: Path) -> pl.DataFrame:
    """A table of nouns' uses: word, meaning, and the text left of, at and right of the word."""
    rows, places = _rows(path)
    for number, cells in rows:
        if len(cells) <= max(places) or not all(cells[places[n]].strip() for n in (0, 1, 3)):
            raise InputError(path, f"each row must be {_LAYOUT}, with a word and a target.", number)
    if not rows:
        raise InputError(path, f"it has no uses. Each row must be {_LAYOUT}.")
    uses = pl.DataFrame([[cells[n] for n in places] for _, cells in rows], _COLUMNS, orient="row")
    uses = uses.with_columns(pl.col("word", "meaning").str.strip_chars())
    words = uses["word"].unique().sort()
    tuning = words.gather(draw(words, "uses").arg_sort()).head(len(words) // 2)
    start = pl.col("left").str.len_chars()
    return uses.select(
        lemma="word",
        pos=pl.lit("NN"),
        meaning="meaning",
        text=pl.concat_str("left", "target", "right"),
        start=start,
        end=start + pl.col("target").str.len_chars(),
        is_tuning=pl.col("word").is_in(tuning.implode()),
    )


def _rows(path: Path) -> tuple[list[tuple[int, list[str]]], list[int]]:
    """Each row's line and cells, and where the columns are. The texts' spaces matter, and stay."""
    rows: list[tuple[int, list[str]]] = []
    places = list(range(len(_COLUMNS)))
    for number, line in read_lines(path):
        cells = line.rstrip("\r\n").replace("\xa0", " ").split("\t")
        if all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in cells):
            cells = [cell[1:-1].replace('""', '"') for cell in cells]
        names = [cell.strip().lower() for cell in cells]
        if set(_COLUMNS) <= set(names):
            rows, places = [], list(map(names.index, _COLUMNS))  # above a header stands a title
        elif any(names):
            rows.append((number, cells))
    return rows, places


def read_semcor(data: Path, keys: Path) -> pl.DataFrame:
    """The instances of an all-words file, with their `id`. A meaning is a sense key."""
    gold = read_keys(keys)
    rows = [
        (word.id, word.lemma, _TAG_OF_PART[word.part], gold[word.id][0], text, *word.span, tuning)
        for number, sentences in enumerate(read_sentences(data))
        for tuning in [number % 2 == 0]
        for text, words in sentences
        for word in words
        if word.id in gold and word.part
    ]
    if not rows:
        raise InputError(keys, f"it has none of the instances of {data}. Give that file's keys.")
    names = "id", "lemma", "pos", "meaning", "text", "start", "end", "is_tuning"
    uses = pl.DataFrame(rows, names, orient="row")
    return uses.with_columns(pl.col("start", "end").cast(pl.UInt32))
