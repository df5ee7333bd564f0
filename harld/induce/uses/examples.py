"""Choosing the uses that show each sense best."""

import polars as pl

from harld.core.tables import best
from harld.core.uses import EXAMPLE_TERMS, OMISSION

# It opens as a sentence does, in any script, and ends as one.
_SENTENCE = r"^[\"“‘]?[^\p{Ll}\p{P}\p{S}].*[.!?。][\"”’]?$"


def best_examples(
    labels: pl.DataFrame, uses: pl.LazyFrame, passages: pl.LazyFrame, limit: int
) -> pl.DataFrame:
    """The rows of `Inventory.examples`: the clearest uses, in handy whole sentences if any are."""
    is_handy = (
        pl.col("is_whole")
        & pl.col("terms").is_between(*EXAMPLE_TERMS)
        & pl.col("text").str.contains(_SENTENCE)
        & ~pl.col("text").str.contains(OMISSION, literal=True)
    )
    described = uses.select("use", "passage").join(
        passages.select("passage", is_handy=is_handy), on="passage"
    )
    ranked = labels.join(described.collect(), on="use").sort(
        "sense", ~pl.col("is_handy"), -pl.col("clarity"), "use"
    )
    chosen = best(ranked.filter(pl.struct("sense", "passage").is_first_distinct()), limit)
    texts = passages.select("passage", "text", "source")
    return chosen.lazy().join(texts, on="passage", maintain_order="left").collect()
