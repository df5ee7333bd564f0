"""The senses that are nearest each sense, by their features and by their vectors."""

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from harld.core import progress
from harld.core.dense import unit
from harld.core.matrices import to_matrix
from harld.core.parallel import run_each, spans
from harld.core.settings.senses import ThesaurusSettings
from harld.core.tables import Counts, Inventory, best
from harld.core.uses import centre_vectors, distinctive, origin_of
from harld.induce.thesaurus import build_thesaurus, part_numbers

_BLOCK_SENSES = 256
_CANDIDATES, _KEPT = 120, 100
# A list ends below a quarter of its third weight. The first two may be mere spellings of the word.
_LEAST_PART, _YARDSTICK = 0.25, 3
# similarity = sqrt((d + floor) * exp(a * (w - 1) + b * (p - 1))), which is at most about 1. d is
# the cosine of two senses' features, w that of their word vectors, and p that of their passages'.
# A greater `a` suits the words that the encoder knows, but it relates the others by their spelling.
_FLOOR, _WEIGHTS = 0.01, np.array([2, 5], np.float32)


def related_senses(
    by_sense: Counts, found: Inventory, settings: ThesaurusSettings, jobs: int
) -> pl.DataFrame:
    """Each `sense` with its nearest `target`s and their `weight`s, best first.

    The words of `by_sense` are the senses. A sense's list names no spelling twice, nor its own.
    """
    rows, size = build_thesaurus(by_sense, settings, jobs).neighbours, len(found.senses)
    by_features = to_matrix(rows["word"], rows["neighbour"], rows["score"], (size, size))
    spelling = pl.lit(by_sense.words["lemma"].str.to_lowercase().rank("dense"))
    points, queries = _points(found)

    def block(piece: tuple[np.ndarray, np.ndarray, np.ndarray]) -> pl.DataFrame:
        senses, peers, peer_points = piece
        scores = queries[senses] @ peer_points.T  # (senses, peers): log(similarity^2) + constant
        cells = by_features[senses][:, peers].tocoo()
        scores[cells.coords] += np.log1p(cells.data / _FLOOR)
        count = min(_CANDIDATES, len(peers))
        top = np.argpartition(scores, -count)[:, -count:]
        logs = np.take_along_axis(scores, top, axis=1).ravel().astype(np.float64)
        weights = np.sqrt(_FLOOR * np.exp(logs - _WEIGHTS.sum()))
        edges = pl.DataFrame(
            {"sense": np.repeat(senses, count), "target": peers[top].ravel(), "weight": weights}
        )
        own, other = spelling.gather("sense"), spelling.gather("target")
        edges = edges.filter(own != other).sort("sense", -pl.col("weight"), "target")
        edges = edges.filter(pl.struct("sense", other.alias("other")).is_first_distinct())
        weight = pl.col("weight")
        edges = edges.filter(weight >= _LEAST_PART * weight.head(_YARDSTICK).min().over("sense"))
        return best(edges, _KEPT).select("sense", "target", weight.round_sig_figs(4))

    parts, pieces = part_numbers(by_sense.words), []
    for part in np.unique(parts):
        peers = np.flatnonzero(parts == part).astype(np.uint32)
        peer_points = points[peers]
        pieces += [(peers[a:b], peers, peer_points) for a, b in spans(len(peers), _BLOCK_SENSES)]
    with threadpool_limits(1):
        blocks = progress.track(run_each(block, pieces, jobs), "Relating senses", len(pieces))
        return pl.concat(blocks).sort("sense", maintain_order=True)


def _points(found: Inventory) -> tuple[np.ndarray, np.ndarray]:
    """The senses as neighbours, and as seekers of them: rows, (senses, 2d), whose product is
    a * w + b * p."""
    points = centre_vectors(found.centres) - origin_of(found.encoder)
    queries = distinctive(points, found.senses) * _WEIGHTS[:, None]
    return unit(points).reshape(len(points), -1), queries.reshape(len(points), -1)
