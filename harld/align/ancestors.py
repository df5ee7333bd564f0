"""The chance that a synset lies above a sense, whichever of its meanings the sense has."""

import numpy as np
import polars as pl

from harld.align.graph import Graph
from harld.core.matrices import row_numbers
from harld.lexicon.counterparts import neutral_synsets
from harld.lexicon.taxonomy import ITSELF

_LEAST_CONFIDENCE = 0.1


def ancestor_chances(
    graph: Graph,
    links: pl.DataFrame,
    types: pl.DataFrame,
    is_name: np.ndarray,
    is_linked: np.ndarray,
) -> pl.DataFrame:
    """From the chances of some senses' links and types, those of their ancestors.

    All three have `row`, `synset` and `confidence`. The two arrays have a value for each row.

        P(a is above) = the sum of P(link to s) over the synsets s below a + P(no link) * P(type a)

    A synset is as likely a type as the likeliest type at or below it.
    """
    keys, confidence = ["row", "synset"], pl.col("confidence")
    by_links = _above(graph, links).filter(pl.col("steps") > ITSELF)
    by_types = _above(graph, types).group_by(keys).agg(confidence.max())
    neutral = neutral_synsets(graph.lexicon)
    is_fair = ~pl.lit(is_name).gather("row") | pl.col("synset").is_in(neutral.implode())
    unlinked = pl.lit(no_link_chances(links, len(is_name))).gather("row")
    by_types = by_types.filter(is_fair).with_columns(confidence * unlinked)
    by_links = by_links.filter(is_fair | pl.lit(is_linked).gather("row"))
    # Whole numbers add up the same in any order.
    total = (confidence * 2**30).cast(pl.Int64).sum() / 2**30
    found = pl.concat([by_links.drop("steps"), by_types]).group_by(keys).agg(total)
    return found.filter(confidence >= _LEAST_CONFIDENCE).sort(keys)


def no_link_chances(links: pl.DataFrame, rows: int) -> np.ndarray:
    """For each row, the chance that none of its lemma's synsets is meant."""
    return np.asarray(1 - np.bincount(links["row"], links["confidence"], rows)).clip(0, 1)


def _above(graph: Graph, matches: pl.DataFrame) -> pl.DataFrame:
    """Each match once for each synset at or above its own, with the `steps` up to that."""
    steps = graph.steps[matches["synset"].to_numpy()]
    rows = matches.select("row", "confidence")[row_numbers(steps)]
    return rows.select(
        pl.col("row").cast(pl.UInt32),
        synset=pl.Series(steps.indices, dtype=pl.UInt32),
        confidence=pl.col("confidence").cast(pl.Float64),
        steps=steps.data,
    )
