"""Taking excluded words out of an inventory."""

import dataclasses

import polars as pl

from harld.core.errors import HarldError
from harld.core.exclusion import Exclusion, clue_words, mentions
from harld.core.renumbering import with_senses
from harld.core.tables import Alignment, Id, Inventory

_WITH_WORDS = "words", "forms", "related", "hypernyms", "classes"


def without_words(
    inventory: Inventory, alignment: Alignment, exclusion: Exclusion
) -> tuple[Inventory, Alignment]:
    """No list, clue or sentence of the result holds an excluded word, or a phrase that has one."""
    is_out = mentions(pl.col("lemma"), exclusion.terms) | exclusion.is_excluded_name()
    is_kept = inventory.words.select(~is_out).to_series()
    new_id = pl.select(pl.when(is_kept).then(is_kept.cum_sum().cast(pl.Int64) - 1)).to_series()

    def kept(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.with_columns(word=new_id.cast(Id).gather(rows["word"])).drop_nulls("word")

    inflections = inventory.forms.filter(~is_kept.gather(inventory.forms["word"]))["form"]
    is_bad_example = mentions(pl.col("text"), [*exclusion.terms, *inflections])
    is_bad_clue = mentions(clue_words(), exclusion.terms)
    if exclusion.names:
        is_bad_clue |= clue_words().str.contains(r"(^|[ _])\p{Lu}")
    rest = dataclasses.replace(
        inventory,
        **{name: kept(getattr(inventory, name)) for name in _WITH_WORDS},
        clues=inventory.clues.filter(~is_bad_clue),
        examples=inventory.examples.filter(~is_bad_example),
    )
    senses = kept(inventory.senses)
    if not senses["induced"].any():
        raise HarldError("No word with a sense would be left. Check what is excluded or erased.")
    return with_senses(rest, alignment, senses)
