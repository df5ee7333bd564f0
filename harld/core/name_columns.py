"""The names and paths of `names`, for a whole table at a time.

The column `name` holds a word's name, such as `mouse-n`, and `cid` a sense's number.
"""

import polars as pl

from harld.core.names import (
    ENTRY_FOLDER,
    SENSE_FOLDER,
    SEPARATOR,
    TAG_OF_SUFFIX,
    slug,
    word_name,
    word_of,
)
from harld.core.tables import Inventory

_NAME = rf"^(?<name>[\w~\-]+-(?:{'|'.join(TAG_OF_SUFFIX)}))(?:-(?<cid>0|[1-9][0-9]{{0,17}}))?$"

# The columns that identify a sense from one build to the next.
KEY = ["name", "cid"]


def sense_names(cid: str = "cid") -> pl.Expr:
    return pl.concat_str("name", cid, separator=SEPARATOR)


def sense_paths(cid: str = "cid") -> pl.Expr:
    return SENSE_FOLDER + sense_names(cid)


def entry_paths() -> pl.Expr:
    return ENTRY_FOLDER + pl.col("name")


def slugs(lemmas: pl.Series) -> pl.Series:
    return pl.Series("slug", [slug(lemma) for lemma in lemmas], pl.String)


def word_names(words: pl.DataFrame) -> pl.Series:
    """The `name` of each row's `lemma` and `pos`."""
    return pl.Series("name", map(word_name, words["lemma"], words["pos"]), pl.String)


def named_senses(inventory: Inventory) -> pl.DataFrame:
    """The senses, each with its word's `name`."""
    senses = inventory.senses
    return senses.with_columns(word_names(inventory.words).gather(senses["word"]))


class Paths:
    """The path of each of an inventory's entries and senses, by row. With a `base`, their IRIs."""

    def __init__(self, inventory: Inventory, base: str = "") -> None:
        names, senses = word_names(inventory.words), inventory.senses
        self.entries = names.to_frame().select(base + entry_paths()).to_series()
        named = senses.with_columns(names.gather(senses["word"]))
        self.senses = named.select(base + sense_paths()).to_series()

    def of_word(self) -> pl.Expr:
        """The entry of each row's `word`."""
        return pl.lit(self.entries).gather("word")

    def of_sense(self, column: str = "sense") -> pl.Expr:
        return pl.lit(self.senses).gather(column)

    def of_target(self) -> pl.Expr:
        """Where each edge leads: to a sense or, if the sense is unknown, to an entry."""
        return pl.coalesce(self.of_sense("target"), self.of_word())


def with_name_and_cid(rows: pl.DataFrame, written: pl.Expr) -> pl.DataFrame:
    """Split `written` names. An entry has a null `cid`, and what is no name a null `name` too."""
    parts = rows.with_columns(parts=written.str.extract_groups(_NAME)).unnest("parts")
    return parts.with_columns(pl.col("cid").cast(pl.Int64))


def with_word(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows, with the `lemma` and `pos` that their `name` spells."""
    schema = {"lemma": pl.String, "pos": pl.String}
    return rows.with_columns(pl.DataFrame(list(map(word_of, rows["name"])), schema, orient="row"))
