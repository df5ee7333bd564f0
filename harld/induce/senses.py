"""Word senses, as the clusters of each word's ego network (section 4.2)."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.core import progress
from harld.core.parallel import spans
from harld.core.settings.senses import SenseSettings
from harld.core.tables import Inventory, Thesaurus
from harld.induce.distinct import keep_distinct
from harld.induce.peers import keep_peers
from harld.induce.rows import Rows, matrix_rows, table_rows
from harld.induce.whispers import cluster_egos, weight_scale
from harld.workspace.cluster import run_anywhere

_BLOCK_WORDS = 1024
_FOCUS = 2
_FEWEST_FEATURES = 3  # a word seen in fewer contexts has its neighbours by chance


@dataclass(frozen=True)
class _Networks:
    """All that a worker needs to cluster any word."""

    graph: Rows
    scale: float
    vectors: Rows
    features: int
    is_asked: np.ndarray
    settings: SenseSettings


def induce_senses(
    thesaurus: Thesaurus,
    settings: SenseSettings,
    jobs: int = 0,
    vectors: csr_array | None = None,
    only: pl.Series | None = None,
) -> Inventory:
    """Senses with their members, not yet labelled or disambiguated: of all words, or `only` these.

    The words' feature `vectors`, where there are any, help to judge which clusters are senses.
    """
    words = thesaurus.words
    work = partial(_block, _networks(thesaurus, settings, vectors, only))
    pieces = spans(len(words), _BLOCK_WORDS) or [(0, 0)]
    senses, related, found = [], [], 0
    blocks = progress.track(run_anywhere(work, pieces, jobs), "Inducing senses", len(pieces))
    for some, members in blocks:
        senses.append(some.with_columns(pl.col("sense") + found))
        related.append(members.with_columns(pl.col("sense") + found))
        found += len(some)
    return Inventory(words=words, senses=pl.concat(senses), related=pl.concat(related))


def _networks(
    thesaurus: Thesaurus, settings: SenseSettings, vectors: csr_array | None, only: pl.Series | None
) -> _Networks:
    words, rows = thesaurus.words, thesaurus.neighbours
    graph = table_rows(rows["word"], rows["neighbour"], rows["score"], len(words))
    is_asked = np.full(len(words), only is None)
    if only is not None:
        is_asked[only.to_numpy()] = True
    if settings.induction != "paper":
        graph = keep_peers(graph, words)
        if vectors is not None:
            is_asked &= np.diff(vectors.indptr) >= _FEWEST_FEATURES
    if vectors is None:
        vectors = csr_array((len(words), 0), dtype=np.float32)
    scale = weight_scale(graph.values)
    return _Networks(graph, scale, matrix_rows(vectors), vectors.shape[1], is_asked, settings)


def _block(networks: _Networks, span: tuple[int, int]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The senses of a span of words, numbered from 0, and their members."""
    graph, settings = networks.graph, networks.settings
    starts = graph.starts[span[0] : span[1] + 1].astype(np.int64)
    rows = slice(starts[0], starts[-1])
    labels = np.full(starts[-1] - starts[0], -1, np.int32)
    asked = np.flatnonzero(networks.is_asked[span[0] : span[1]]) + span[0], starts[0], labels
    is_paper = settings.induction == "paper"
    ego = settings.ego_size, settings.ego_edges, 0 if is_paper else _FOCUS
    cluster_egos(graph, networks.scale, *asked, *ego, settings.seed)
    if is_paper:
        cluster = np.repeat(starts[:-1] - starts[0], np.diff(starts)) + np.maximum(labels, 0)
        strengths = np.bincount(cluster, graph.values[rows] * (labels >= 0))[cluster]
        strengths = strengths * networks.scale
    else:
        limits = settings.min_cluster_size, settings.min_distinctness
        supports = keep_distinct(graph, networks.vectors, networks.features, *asked, *limits)
        strengths = supports * 2**20
    members = pl.DataFrame(
        {
            "word": np.repeat(np.arange(*span, dtype=np.uint32), np.diff(starts)),
            "neighbour": graph.columns[rows],
            "score": graph.values[rows],
            "label": labels,
            # Whole numbers add up the same in any order.
            "strength": strengths.astype(np.int64) + 1,
        }
    )
    return _senses(members.filter(pl.col("label") >= 0), settings.min_cluster_size)


def _senses(members: pl.DataFrame, min_size: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    senses = (
        members.group_by("word", "label")
        .agg("neighbour", "score", pl.first("strength"))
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
