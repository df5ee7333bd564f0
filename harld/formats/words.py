"""Words as the authors' files spell them: `mouse` or `mouse#NN`."""

import re

import polars as pl

from harld.formats.rows import quoted, refuse
from harld.tables import TAG_OF_UPOS, TAGS, tagged

LONGEST_WORD = 500
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
SENSE_ID = r"#(?:\d+|\?)"

_FUNCTION_TAGS = "ADP CCONJ DET INTJ NUM PART PRON PUNCT SCONJ SYM X"
_POS_OF_TAG = {tag: tag for tag in TAGS} | TAG_OF_UPOS | {"NNP": "NP", "AUX": "VB"}
_POS_OF_TAG |= dict.fromkeys(_FUNCTION_TAGS.split(), "")
_TAG = "|".join(_POS_OF_TAG)
_ESCAPE = re.compile(r"\\u(00[0-9A-F]{2})")
_MISREAD = re.compile(
    rf"[\t\n\r]|^ | $|(?={_ESCAPE.pattern})\\|(?={SENSE_ID}(?::{NUMBER})?[, ])#|#(?=(?:{_TAG})$)"
)


def with_lemma_and_pos(rows: pl.DataFrame, column: str, prefix: str = "") -> pl.DataFrame:
    """The rows, with the words of a column split into `lemma` and `pos`."""
    refuse(
        rows,
        ~pl.col(column).str.len_chars().is_between(1, LONGEST_WORD),
        pl.format("the word {} is empty or too long", quoted(column)),
        f"A word has 1 to {LONGEST_WORD} characters; check the row's separators.",
    )
    words = rows.select(pl.col(column).unique())
    parts = words[column].str.extract_groups(rf"(?s)^(?<lemma>.+)#(?<tag>{_TAG})$").struct.unnest()
    lemmas = parts["lemma"].fill_null(words[column])
    words = words.with_columns(
        pl.Series(f"{prefix}lemma", [_unescaped(lemma) for lemma in lemmas], pl.String),
        parts["tag"].replace_strict(_POS_OF_TAG, default="").alias(f"{prefix}pos"),
    )
    return rows.join(words, on=column, maintain_order="left")


def spelt(words: pl.DataFrame, lemma: str = "lemma", pos: str = "pos") -> pl.Series:
    """Each word as it is exported, escaped only where it would be misread."""
    escaped = [_MISREAD.sub(lambda m: f"\\u{ord(m[0]):04X}", text) for text in words[lemma]]
    words = words.with_columns(pl.Series(lemma, escaped, pl.String))
    return words.select(tagged(lemma, pos)).to_series()


def _unescaped(lemma: str) -> str:
    return _ESCAPE.sub(lambda m: chr(int(m[1], 16)), lemma) if "\\" in lemma else lemma
