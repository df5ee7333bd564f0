"""Word senses, as the clusters of each word's ego network (section 4.2)."""

import numpy as np
import polars as pl

from harld import progress
from harld.induce.whispers import cluster_egos
from harld.matrices import row_starts
from harld.parallel import run_each, spans
from harld.settings.senses import SenseSettings
from harld.tables import Inventory, Thesaurus

_BLOCK_WORDS = 1024


def induce_senses(thesaurus: Thesaurus, settings: SenseSettings, jobs: int = 0) -> Inventory:
    """Senses with their members, not yet labelled or disambiguated."""
    members = (
        thesaurus.neighbours.with_columns(label=_cluster_labels(thesaurus, settings, jobs))
        .filter(pl.col("label") >= 0)
        # Whole numbers add up the same in any order.
        .with_columns(mass=(pl.col("score").cast(pl.Float64) * 2**20).ceil().cast(pl.Int64))
    )
    share = pl.col("mass") / pl.sum("mass").over("word")
    senses = (
        members.group_by("word", "label")
        .agg(pl.len(), pl.sum("mass"))
        .filter(pl.col("len") >= settings.min_cluster_size, share >= settings.min_sense_share)
        .sort("word", -pl.col("mass"), "label")
        .with_row_index("sense")
        .with_columns(
            cid=pl.int_range(pl.len()).over("word"), share=share, induced=True, title=None
        )
    )
    related = (
        members.join(senses, on=["word", "label"], maintain_order="left")
        .sort("sense", maintain_order=True)
        .select(
            "sense",
            word="neighbour",
            target=None,
            weight=pl.col("score").cast(pl.Float64).round_sig_figs(4),
        )
    )
    return Inventory(words=thesaurus.words, senses=senses, related=related)


def _cluster_labels(thesaurus: Thesaurus, settings: SenseSettings, jobs: int) -> np.ndarray:
    rows = thesaurus.neighbours
    starts = row_starts(rows["word"], len(thesaurus.words))
    graph = starts, rows["neighbour"].to_numpy(writable=True), rows["score"].to_numpy(writable=True)

    def block(span: tuple[int, int]) -> np.ndarray:
        return cluster_egos(*graph, *span, settings.ego_size, settings.ego_edges, settings.seed)

    pieces = spans(len(thesaurus.words), _BLOCK_WORDS)
    blocks = progress.track(run_each(block, pieces, jobs), "Inducing senses", len(pieces))
    return np.concatenate([np.empty(0, np.int32), *blocks])
