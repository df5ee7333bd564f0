"""Holding back the senses that are unlikely to be real, and the unlikely neighbours."""

import dataclasses

import polars as pl

from harld.claims.neighbours import related_chances
from harld.claims.senses import real_chances, sense_signals
from harld.core.renumbering import with_senses
from harld.core.settings.claims import VettingSettings
from harld.core.tables import Alignment, Counts, Inventory, is_name

# A sense with such a link is real, whatever its neighbours are.
_SURE_LINK = 0.8
# So is the main sense of a common word that is seen this often.
_PLAINLY_A_WORD = 40


def vetted(
    inventory: Inventory, alignment: Alignment, counts: Counts, settings: VettingSettings, jobs: int
) -> tuple[Inventory, Alignment]:
    """The tables without the doubtful senses, and with the doubtful neighbours `held_back`."""
    chances = related_chances(inventory, jobs)
    is_likely = real_chances(sense_signals(inventory, chances, counts)) >= settings.sense_threshold
    sure = alignment.links.filter("asserted", pl.col("confidence") >= _SURE_LINK)["sense"]
    is_main = pl.col("sense").is_in(
        inventory.senses.sort("share", -pl.col("cid"))
        .unique("word", keep="last")["sense"]
        .implode()
    )
    is_plain = is_main & ~is_name() & (pl.col("frequency") >= _PLAINLY_A_WORD)
    senses = inventory.senses.join(inventory.words, on="word", maintain_order="left")
    senses = senses.with_columns(
        is_real=is_plain | pl.col("sense").is_in(sure.implode()) | pl.lit(is_likely)
    )

    # A neighbour that is meant in a doubtful sense, or has none, is as doubtful itself.
    has_real_sense = (
        pl.lit(senses["is_real"]).gather("target").fill_null(not settings.sense_threshold)
    )
    held_back = (pl.lit(chances) < settings.related_threshold) | ~has_real_sense
    inventory = dataclasses.replace(
        inventory, related=inventory.related.with_columns(held_back=held_back)
    )
    real = senses.filter("is_real").with_columns(cid=pl.int_range(pl.len()).over("word"))
    return with_senses(inventory, alignment, real)
