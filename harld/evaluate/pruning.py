"""ContrastMedium against cycle breaking (Table 14), on WordNet subtrees with noise added."""

from collections import defaultdict

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.core.checks import Count, Positive, checking_limits
from harld.evaluate.figures import Figure, mean
from harld.evaluate.subtrees import Subtree, draw_subtrees
from harld.hierarchy.contrast import contrast_medium
from harld.hierarchy.cycles import break_cycles
from harld.hierarchy.graphs import fan_out, graph_of, taxonomy_of
from harld.lexicon.model import embedded_wordnet

# For each true edge, the chance of its reverse, and the number of random edges.
_REVERSED, _RANDOM = 0.2, 0.5
# The share of nodes that are linked, and of links that are wrong.
_LINKED, _WRONG = 0.5, 0.1


@checking_limits
def evaluate_pruning(count: Positive = 30, seed: Count = 1) -> list[Figure]:
    """Compare ContrastMedium with cycle breaking, on WordNet subtrees with noise added.

    Args:
        count: The most subtrees to draw.
        seed: Draws other subtrees and other noise.

    Returns:
        Each system's edge scores, and its accuracy in telling roots, middle nodes and leaves.

    Example:
        >>> sorted({figure.system for figure in harld.evaluate_pruning(count=2)})
        ['ContrastMedium', 'cycle breaking', 'unpruned']
    """
    wordnet, rng = embedded_wordnet(), np.random.default_rng(seed)
    reference, values = taxonomy_of(wordnet), defaultdict(list)
    for subtree in draw_subtrees(wordnet, count, seed):
        noisy, links = _with_noise(subtree, rng)
        results = {
            "unpruned": noisy,
            "cycle breaking": break_cycles(noisy, seed),
            "ContrastMedium": _tree(contrast_medium(noisy, reference, links)),
        }
        for system, graph in results.items():
            for measure, value in _scores(graph, _tree(subtree.parents)).items():
                values[measure, system].append(value)
    return [mean("pruning", *key, samples) for key, samples in values.items()]


def _with_noise(subtree: Subtree, rng: np.random.Generator) -> tuple[csr_array, np.ndarray]:
    size, parents = len(subtree.synsets), subtree.parents[1:]
    children = np.arange(1, size)
    flipped = rng.random(size - 1) < _REVERSED
    lower, upper = rng.integers(size, size=(2, int(_RANDOM * size)))
    below = np.concatenate([children, parents[flipped], lower])
    above = np.concatenate([parents, children[flipped], upper])
    links = np.where(rng.random(size) < _WRONG, rng.choice(subtree.synsets, size), subtree.synsets)
    noisy = graph_of(pl.Series(below), pl.Series(above), size).sign()
    return noisy, np.where(rng.random(size) < _LINKED, links, -1)


def _tree(parents: np.ndarray) -> csr_array:
    children = np.flatnonzero(parents >= 0)
    return graph_of(pl.Series(children), pl.Series(parents[children]), len(parents))


def _scores(graph: csr_array, gold: csr_array) -> dict[str, float]:
    shared, ours, theirs = graph.multiply(gold).nnz, _places(graph), _places(gold)
    return {
        "edge precision": shared / graph.nnz,
        "edge recall": shared / gold.nnz,
        "edge F1": 2 * shared / (graph.nnz + gold.nnz),
        **{
            f"{place} accuracy": np.mean((ours == number) == (theirs == number))
            for number, place in enumerate(("root", "middle", "leaf"))
        },
    }


def _places(graph: csr_array) -> np.ndarray:
    return np.where(np.diff(graph.indptr) == 0, 0, np.where(fan_out(graph) > 0, 1, 2))
