"""Word senses, as the clusters of each word's ego network (section 4.2)."""

from functools import partial

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld import progress
from harld.cluster import run_anywhere
from harld.induce.distinct import keep_distinct
from harld.induce.peers import keep_peers
from harld.induce.rows import Rows, matrix_rows, table_rows
from harld.induce.whispers import cluster_egos
from harld.parallel import spans
from harld.settings.senses import SenseSettings
from harld.tables import Inventory, Thesaurus

_BLOCK_WORDS = 1024
_FOCUS = 2
_FEWEST_FEATURES = 3  # a word seen in fewer contexts has its neighbours by chance


def induce_senses(
    thesaurus: Thesaurus, settings: SenseSettings, jobs: int = 0, vectors: csr_array | None = None
) -> Inventory:
    """Senses with their members, not yet labelled or disambiguated.

    The words' feature `vectors`, where there are any, help to judge which clusters are senses.
    """
    words, rows = thesaurus.words, thesaurus.neighbours
    graph = table_rows(rows["word"], rows["neighbour"], rows["score"], len(words))
    if settings.induction != "paper":
        graph = keep_peers(graph, words)
    vectors = csr_array((len(words), 0), dtype=np.float32) if vectors is None else vectors
    work = partial(_block, graph, matrix_rows(vectors), vectors.shape[1], settings)
    pieces = spans(len(words), _BLOCK_WORDS) or [(0, 0)]
    senses: list[pl.DataFrame] = []
    related: list[pl.DataFrame] = []
    found = 0
    for some, members in progress.track(
        run_anywhere(work, pieces, jobs), "Inducing senses", len(pieces)
    ):
        senses.append(some.with_columns(pl.col("sense") + found))
        related.append(members.with_columns(pl.col("sense") + found))
        found += len(some)
    return Inventory(words=words, senses=pl.concat(senses), related=pl.concat(related))


def _block(
    graph: Rows, vectors: Rows, features: int, settings: SenseSettings, span: tuple[int, int]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The senses of a span of words, numbered from 0, and their members."""
    is_paper = settings.induction == "paper"
    ego = settings.ego_size, settings.ego_edges, 0 if is_paper else _FOCUS
    labels = cluster_egos(*graph, *span, *ego, settings.seed)
    starts = graph.starts[span[0] : span[1] + 1].astype(np.int64)
    scores = graph.values[starts[0] : starts[-1]]
    if is_paper:
        cluster = np.repeat(starts[:-1] - starts[0], np.diff(starts)) + np.maximum(labels, 0)
        strengths = np.bincount(cluster, scores * (labels >= 0))[cluster]
    else:
        limits = settings.min_cluster_size, settings.min_distinctness
        if features:
            is_thin = np.diff(vectors.starts[span[0] : span[1] + 1]) < _FEWEST_FEATURES
            labels[np.repeat(is_thin, np.diff(starts))] = -1
        strengths = keep_distinct(graph, vectors, features, labels, *span, *limits)
    members = pl.DataFrame(
        {
            "word": np.repeat(np.arange(*span, dtype=np.uint32), np.diff(starts)),
            "neighbour": graph.columns[starts[0] : starts[-1]],
            "score": scores,
            "label": labels,
            "strength": strengths,
        }
    )
    return _senses(members.filter(pl.col("label") >= 0), settings.min_cluster_size)


def _senses(members: pl.DataFrame, min_size: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    # Whole numbers add up the same in any order.
    strength = (pl.col("strength").first().cast(pl.Float64) * 2**20).ceil().cast(pl.Int64)
    senses = (
        members.group_by("word", "label")
        .agg("neighbour", "score", strength.clip(1))
        .filter(pl.col("neighbour").list.len() >= min_size)
        .sort("word", -pl.col("strength"), "label")
        .with_row_index("sense")
    )
    related = senses.select("sense", word="neighbour", weight="score").explode("word", "weight")
    share = pl.col("strength") / pl.sum("strength").over("word")
    cid = pl.int_range(pl.len()).over("word")
    weight = pl.col("weight").cast(pl.Float64).round_sig_figs(4)
    return (
        senses.select("sense", "word", cid=cid, share=share, induced=True, title=None),
        related.with_columns(weight, target=None),
    )
