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
_TAG_OF_PART = {"n": "NN", "v": "VB", "a": "JJ", "r": "RB"}


def read_labelled_uses(path: Path) -> pl.DataFrame:
    """A table of nouns' uses: word, meaning, and the text left of, at and right of the word."""
    rows: list[tuple[int, list[str]]] = []
    for number, line in read_lines(path):
        cells = line.rstrip("\r\n").split("\t")
        if tuple(cell.strip().lower() for cell in cells[: len(_COLUMNS)]) == _COLUMNS:
            rows.clear()  # what stands above a header is a title
        elif line.strip():
            rows.append((number, cells))
    for number, cells in rows:
        if len(cells) < len(_COLUMNS) or "".join(cells[len(_COLUMNS) :]).strip():
            raise InputError(path, f"each row must be {'<TAB>'.join(_COLUMNS)}.", number)
    if not rows:
        raise InputError(path, f"it has no uses. Each row must be {'<TAB>'.join(_COLUMNS)}.")
    uses = pl.DataFrame([cells[: len(_COLUMNS)] for _, cells in rows], _COLUMNS, orient="row")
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
