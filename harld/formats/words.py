"""Words as the authors' files spell them: `mouse` or `mouse#NN`."""

import re

import numpy as np
import polars as pl

from harld.core.tables import TAG_OF_UPOS, TAGS, number_words, tagged
from harld.formats.rows import NUMBER, quoted, refuse

LONGEST_WORD = 500
SENSE_ID = r"#(?:[0-9]+|\?)"

_FUNCTION_TAGS = "ADP CCONJ DET INTJ NUM PART PRON PUNCT SCONJ SYM X"
_POS_OF_TAG = {tag: tag for tag in TAGS} | TAG_OF_UPOS | {"NNP": "NP", "AUX": "VB"}
_POS_OF_TAG |= dict.fromkeys(_FUNCTION_TAGS.split(), "")
_TAG = "|".join(_POS_OF_TAG)
_UNESCAPED = {f"\\u{ord(character):04X}": character for character in '\t\n\r \xa0"#:\\'}
_MISREAD = re.compile(
    "|".join(
        (
            r"[\t\n\r]|^[ \xa0]|[ \xa0]\Z",
            r'^"(?=.*"\Z)',
            rf"(?={'|'.join(map(re.escape, _UNESCAPED))})\\",
            rf"(?={SENSE_ID}(?::{NUMBER})?[, ])#",
            rf"(?=:{NUMBER}(?:,|  )):",
            rf"#(?=(?:{_TAG})\Z)",
        )
    )
)


class Spellings:
    """Numbers each distinct text, so that a file's millions of repeats take four bytes each."""

    def __init__(self) -> None:
        self._categories = pl.Categories.random()
        # Polars forgets the texts when no column of the type is left.
        self._column = pl.Series(dtype=pl.Categorical(self._categories))

    def code(self, column: str) -> pl.Expr:
        return pl.col(column).cast(self._column.dtype).to_physical()

    def texts(self) -> pl.Series:
        """The text of each code."""
        return self._categories.to_series().drop_nulls()


def with_lemma_and_pos(rows: pl.DataFrame, column: str, prefix: str = "") -> pl.DataFrame:
    """The rows, with the words of a column split into `lemma` and `pos`."""
    check_words(rows, column)
    return rows.with_columns(split_words(rows[column]).select(pl.all().name.prefix(prefix)))


def check_words(rows: pl.DataFrame, column: str) -> None:
    refuse(
        rows,
        ~pl.col(column).str.len_chars().fill_null(0).is_between(1, LONGEST_WORD),
        pl.format("the word {} is empty or too long", quoted(column)),
        f"A word has 1 to {LONGEST_WORD} characters. Check the separators; delete any title row.",
    )


def split_words(words: pl.Series) -> pl.DataFrame:
    """The `lemma` and `pos` of each."""
    parts = words.str.extract_groups(rf"(?s)^(?<lemma>.+)#(?<tag>{_TAG})$").struct.unnest()
    return parts.select(
        pl.col("lemma").fill_null(words).str.replace_many(_UNESCAPED),
        pos=pl.col("tag").replace_strict(_POS_OF_TAG, default="", return_dtype=pl.String),
    )


def numbered(spellings: pl.Series) -> tuple[pl.DataFrame, np.ndarray]:
    """A words table, and the id in it of each spelling. `cat#NN` and `cat#NOUN` are one word."""
    mentions = split_words(spellings)
    words = number_words(mentions)
    ids = mentions.join(words, on=["lemma", "pos"], maintain_order="left")["word"]
    return words, ids.to_numpy()


def spelt(words: pl.DataFrame, lemma: str = "lemma", pos: str = "pos") -> pl.Series:
    """Each word as it is exported, escaped only where it would be misread."""
    escaped = [_MISREAD.sub(lambda m: f"\\u{ord(m[0]):04X}", text) for text in words[lemma]]
    words = words.with_columns(pl.Series(lemma, escaped, pl.String))
    return words.select(tagged(lemma, pos)).to_series()
