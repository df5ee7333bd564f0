"""The names of entries and senses, such as `mouse-n` and `mouse-n-1`, a column at a time."""

import polars as pl

from harld.core.iris import SUFFIX_OF_TAG, lemma_of, slug
from harld.core.tables import Inventory

_TAG_OF_SUFFIX = {suffix: tag for tag, suffix in SUFFIX_OF_TAG.items()}
_NAME = rf"^(?<name>[\w~\-]+-(?:{'|'.join(_TAG_OF_SUFFIX)}))(?:-(?<cid>0|[1-9][0-9]{{0,17}}))?$"

# The columns that identify a sense from one build to the next.
KEY = ["name", "cid"]
SENSE_NAME = pl.format("{}-{}", "name", "cid")


def slugs(lemmas: pl.Series) -> pl.Series:
    return pl.Series("slug", [slug(lemma) for lemma in lemmas], pl.String)


def word_names(words: pl.DataFrame) -> pl.Series:
    suffixes = words["pos"].replace_strict(SUFFIX_OF_TAG, return_dtype=pl.String)
    return (slugs(words["lemma"]) + "-" + suffixes).alias("name")


def named_senses(inventory: Inventory) -> pl.DataFrame:
    """The senses, each with its word's `name`."""
    senses = inventory.senses
    return senses.with_columns(word_names(inventory.words).gather(senses["word"]))


def with_name_and_cid(rows: pl.DataFrame, written: pl.Expr) -> pl.DataFrame:
    """An entry has a null `cid`, and anything that is neither entry nor sense a null `name`."""
    parts = rows.with_columns(parts=written.str.extract_groups(_NAME)).unnest("parts")
    return parts.with_columns(pl.col("cid").cast(pl.Int64))


def with_lemma_and_pos(rows: pl.DataFrame) -> pl.DataFrame:
    """The inverse of `word_names`."""
    parts = [name.rpartition("-") for name in rows["name"]]
    return rows.with_columns(
        lemma=pl.Series([lemma_of(stem) for stem, _, _ in parts], dtype=pl.String),
        pos=pl.Series([_TAG_OF_SUFFIX[suffix] for _, _, suffix in parts], dtype=pl.String),
    )
