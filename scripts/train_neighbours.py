"""Regenerate the network that tells how likely a neighbour is to be related.

Usage: python scripts/train_neighbours.py WORKSPACE...

Give English workspaces of several sizes, built --until senses: all with the encoder, or all
without. Two words count as related if WordNet has them in one synset, within three steps under a
narrow class, in a relation, or in one another's definitions. Names are left out.
"""

import sys

import autograd.numpy as anp
import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits
from training import fit, save, with_signals

from harld.align.graph import Graph
from harld.align.vocabulary import Vocabulary
from harld.claims.neighbours import NeighbourSignals
from harld.core.matrices import binary, kept, row_sums
from harld.core.tables import Inventory
from harld.lexicon.model import embedded_wordnet
from harld.lexicon.taxonomy import ITSELF
from harld.workspace.builds import current_build

SENSES, EDGES_OF_SENSE = 6000, 12  # drawn from each workspace
LEAST_CONTENT = 0.45  # of a shared class


def are_related(graph: Graph, vocabulary: Vocabulary, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    def up(steps: int):
        is_near = graph.steps.data <= ITSELF + steps
        is_narrow = (graph.content[graph.steps.indices] >= LEAST_CONTENT) | (graph.steps.data == 1)
        return binary(vocabulary.readings) @ binary(kept(graph.steps, is_near & is_narrow))

    readings = binary(vocabulary.readings)
    pairs = [
        (up(1), up(2)),
        (readings @ graph.related, readings + readings @ graph.related),
        (readings @ binary(graph.glosses), vocabulary.terms),
    ]
    shared = (row_sums(x[i].multiply(y[j])) for x, y in pairs for i, j in ((a, b), (b, a)))
    return sum(shared) > 0


def examples(inventory: Inventory, graph: Graph, seed: int) -> pl.DataFrame:
    vocabulary = Vocabulary(inventory.words, graph)
    is_listed = np.diff(vocabulary.readings.indptr)[: len(inventory.words)] > 0
    is_usable = pl.lit(is_listed & (inventory.words["pos"] != "NP").to_numpy())
    edges = with_signals(
        inventory.related, NeighbourSignals(inventory).of((0, len(inventory.senses)))
    )
    edges = edges.with_columns(own=inventory.senses["word"].gather(edges["sense"]))
    edges = edges.filter(is_usable.gather("own"), is_usable.gather("word"))
    # The first ranks, which matter most, are drawn more often.
    lots = np.random.default_rng(seed).exponential(size=len(edges))
    edges = edges.with_columns(lot=lots * np.exp(edges["signal rank"].to_numpy() / 2))
    order = pl.col("lot").rank().over("sense")
    senses = edges["sense"].unique().sort().shuffle(seed).head(SENSES)
    edges = edges.filter(order <= EDGES_OF_SENSE, pl.col("sense").is_in(senses.implode()))
    related = are_related(graph, vocabulary, edges["own"].to_numpy(), edges["word"].to_numpy())
    return edges.with_columns(related=related, starts=pl.col("sense").is_first_distinct())


def main(workspaces: list[str]) -> None:
    graph, tables = Graph(embedded_wordnet()), []
    for seed, path in enumerate(workspaces):
        inventory = Inventory.load(current_build(path).inventory)
        tables.append(examples(inventory, graph, seed))
    table = pl.concat(tables)
    answers = table["related"].to_numpy()

    def loss(log_odds: np.ndarray, rows: np.ndarray, case_of_row: np.ndarray) -> float:
        return anp.sum(anp.logaddexp(0, log_odds[:, 0]) - answers[rows] * log_odds[:, 0])

    with threadpool_limits(1):
        save(fit(table, 1, loss), NeighbourSignals(inventory).network_name)


if __name__ == "__main__":
    main(sys.argv[1:])
