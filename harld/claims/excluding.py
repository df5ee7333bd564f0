"""Taking excluded words out of an inventory that no corpus stands behind."""

import dataclasses

import polars as pl

from harld.core.errors import HarldError
from harld.core.exclusion import Exclusion, clue_words, mentions
from harld.core.renumbering import with_senses
from harld.core.tables import Alignment, Id, Inventory

_WITH_WORDS = "words", "forms", "related", "hypernyms"


def without_words(inventory: Inventory, exclusion: Exclusion) -> Inventory:
    """No table of the result holds an excluded word, or a phrase that has one."""
    is_out = mentions(pl.col("lemma"), exclusion.terms) | exclusion.is_excluded_name()
    is_kept = inventory.words.select(~is_out).to_series()
    new_id = pl.select(pl.when(is_kept).then(is_kept.cum_sum().cast(pl.Int64) - 1)).to_series()

    def kept(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.with_columns(word=new_id.cast(Id).gather(rows["word"])).drop_nulls("word")

    is_bad_clue = mentions(clue_words(), exclusion.terms)
    if exclusion.names:
        is_bad_clue |= clue_words().str.contains(r"(^|[ _])\p{Lu}")
    rest = dataclasses.replace(
        inventory,
        **{name: kept(getattr(inventory, name)) for name in _WITH_WORDS},
        clues=inventory.clues.filter(~is_bad_clue),
        examples=inventory.examples.filter(~mentions(pl.col("text"), exclusion.terms)),
    )
    senses = kept(inventory.senses)
    if not senses["induced"].any():
        raise HarldError("Every word that has a sense is excluded. Check --exclude and --no-names.")
    return with_senses(rest, Alignment(), senses)[0]
