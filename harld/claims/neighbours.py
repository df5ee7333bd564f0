"""How likely each neighbour of a sense is to be related to it, by the shape of the lists alone."""

import numpy as np
import polars as pl
from scipy.special import expit

from harld.core.matrices import binary, cells_at, dots, row_starts, to_matrix
from harld.core.network import Signals, network
from harld.core.parallel import run_each, spans
from harld.core.tables import Inventory, best

_BLOCK_SENSES = 2048
_HEAD = 20  # of a list: the part that is compared with another's
_FARTHEST = 100  # the last rank that counts, in a neighbour's own list


class NeighbourSignals:
    """An inventory must have its words' frequencies."""

    def __init__(self, inventory: Inventory) -> None:
        self._related, senses = inventory.related, inventory.senses
        self._has_uses = not inventory.centres.is_empty()
        self._starts, shape = row_starts(self._related["sense"], len(senses)), (len(senses),) * 2
        ranked = best(self._related.select("sense", "target"), _FARTHEST).drop_nulls("target")
        # (senses, senses): the cell (a, b) has the rank of a in the list of b.
        self._ranks_back = to_matrix(ranked["target"], ranked["sense"], ranked["rank"], shape)
        heads = ranked.filter(pl.col("rank") <= _HEAD)
        self._heads = binary(to_matrix(heads["sense"], heads["target"], None, shape))
        self._frequencies = inventory.words["frequency"].to_numpy()
        self._uses = self._frequencies[senses["word"]] * senses["share"].to_numpy()
        parts = inventory.words["pos"].replace("NP", "NN").gather(senses["word"])
        self._peers = parts.to_frame().select(pl.len().over("pos")).to_series().to_numpy()

    @property
    def network_name(self) -> str:
        return "neighbours-with-uses" if self._has_uses else "neighbours"

    def of(self, span: tuple[int, int]) -> Signals:
        """Each signal's value for each edge of a span of senses."""
        edges = self._related[int(self._starts[span[0]]) : int(self._starts[span[1]])]
        edges = best(edges, len(edges)).with_columns(top=pl.col("weight").first().over("sense"))
        senses, weights = edges["sense"].to_numpy(), edges["weight"].to_numpy()
        is_known = edges["target"].is_not_null().to_numpy()
        targets = edges["target"].fill_null(edges["sense"]).to_numpy()
        rank_back = cells_at(self._ranks_back, senses, targets)
        shared = dots(self._heads, senses, self._heads[targets]) * is_known
        signals = {
            "rank": np.log(edges["rank"].to_numpy()),
            "rank_back": np.log(np.where(rank_back > 0, rank_back, 2 * _FARTHEST)),
            "shared": np.sqrt(shared),
            "weight_of_top": weights / edges["top"].to_numpy(),
            "uses": np.log1p(self._uses[senses]),
            "neighbour_uses": np.log1p(self._frequencies[edges["word"]]),
            "peers": np.log(self._peers[senses]),
        }
        # Only the encoder's weights have one scale in all builds.
        return signals | ({"weight": np.log(weights)} if self._has_uses else {})


def related_chances(inventory: Inventory, jobs: int = 0) -> np.ndarray:
    """For each row of `related`, the chance that WordNet would relate the two words.

    WordNet misses many true relations, so the chance that they are related is higher.
    """
    signals = NeighbourSignals(inventory)

    def block(span: tuple[int, int]) -> np.ndarray:
        return np.asarray(expit(network(signals.network_name).log_odds(signals.of(span))[0]))

    return np.concatenate(list(run_each(block, spans(len(inventory.senses), _BLOCK_SENSES), jobs)))
