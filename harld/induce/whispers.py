"""Chinese Whispers on ego networks (section 4.2)."""

import numba
import numpy as np

from harld.induce.prefetch import prefetch
from harld.induce.rows import Rows

ITERATIONS = 20
_WEIGHT_BITS = 20  # so that the weights of 2,000 nodes add up within 32 bits


def weight_scale(scores: np.ndarray) -> float:
    """The power of two that turns scores into whole weights, which add and subtract exactly."""
    return float(2.0 ** (_WEIGHT_BITS - int(np.frexp(scores.max(initial=0))[1])))


@numba.njit(nogil=True, cache=True)
def cluster_egos(
    thesaurus: Rows,
    scale: float,
    words: np.ndarray,
    first_row: int,
    labels: np.ndarray,
    ego_size: int,
    ego_edges: int,
    focus: int,
    seed: int,
) -> None:
    """Label the members of each word's ego network. `labels` has the rows from `first_row` on.

    A node's votes are scaled by its similarity to the word, to the power `focus`.
    """
    starts, neighbours, scores = thesaurus
    # Words outside the ego network share a spare last node, which saves a test on every edge.
    node_of = np.full(len(starts) - 1, ego_size, np.uint16)
    edges = np.zeros((ego_size, ego_size + 1), np.float32)
    weights = np.empty((ego_size, ego_size), np.int32)
    votes = np.empty_like(weights)
    for word in words:
        start = np.int64(starts[word])
        size = min(len(neighbours[start : np.int64(starts[word + 1])]), ego_size)
        members = neighbours[start : start + size]
        _connect(thesaurus, members, ego_edges, node_of, edges)
        for node in range(size):
            pull = np.float32(scale * (scores[start + node] / scores[start]) ** focus)
            found, whole = edges[node], weights[node]
            for other in range(size):
                whole[other] = np.ceil(found[other] * pull)
                found[other] = 0
        state = np.uint64(seed) << np.uint64(32) | np.uint64(word)
        whisper(weights, votes, labels[start - first_row : start - first_row + size], state)


@numba.njit(nogil=True, cache=True)
def _connect(
    thesaurus: Rows, members: np.ndarray, limit: int, node_of: np.ndarray, edges: np.ndarray
) -> None:
    """Join each member to those among its first `limit` neighbours, in both directions."""
    starts, neighbours, scores = thesaurus
    for node, member in enumerate(members):
        node_of[member] = node
    for node, member in enumerate(members):
        soon = members[min(node + 2, len(members) - 1)]
        end = min(starts[soon] + np.uint64(limit), starts[soon + 1])
        prefetch(neighbours, starts[soon], end)
        prefetch(scores, starts[soon], end)
        row = edges[node]
        for i in range(starts[member], min(starts[member] + np.uint64(limit), starts[member + 1])):
            row[node_of[neighbours[i]]] = scores[i]
    for node, member in enumerate(members):
        node_of[member] = len(edges)
        for other in range(node):
            edges[node, other] = edges[other, node] = max(edges[node, other], edges[other, node])


@numba.njit(nogil=True, cache=True)
def whisper(weights: np.ndarray, votes: np.ndarray, labels: np.ndarray, state: np.uint64) -> None:
    """In random order, each node takes its neighbours' heaviest label, until none changes.

    `weights[a, b]` is a's vote on b. A tie keeps the node's label, or else takes the lowest.
    `votes` is scratch: it keeps each label's total on each node, so that a turn needs no count.
    """
    size = len(labels)
    order: np.ndarray = np.arange(size)
    in_use, holders = np.arange(size), np.ones(size, np.int32)
    for node in range(size):
        labels[node] = node
        weight, total = weights[node], votes[node]
        for other in range(size):
            total[other] = weight[other]
    for _ in range(ITERATIONS):
        for i in range(size - 1, 0, -1):
            state += np.uint64(0x9E3779B97F4A7C15)
            drawn = (_mix(state) >> np.uint64(32)) * np.uint64(i + 1) >> np.uint64(32)
            order[i], order[drawn] = order[drawn], order[i]
        changed = False
        for node in order:
            old = new = labels[node]
            most = votes[old, node]
            for label in in_use:
                if votes[np.uint64(label), np.uint64(node)] > most:
                    new, most = label, votes[label, node]
            if new != old:
                labels[node], changed = new, True
                weight, loser, winner = weights[node], votes[old], votes[new]
                for other in range(size):
                    loser[other] -= weight[other]
                    winner[other] += weight[other]
                holders[old] -= 1
                holders[new] += 1
                if holders[old] == 0:
                    in_use = _without(in_use, old)
        if not changed:
            break


@numba.njit(nogil=True, cache=True)
def _without(ascending: np.ndarray, value: int) -> np.ndarray:
    i = len(ascending) - 1
    while ascending[i] != value:
        i -= 1
    rest = ascending[i:]
    for j in range(len(rest) - 1):
        rest[j] = rest[j + 1]
    return ascending[:-1]


@numba.njit(nogil=True, cache=True)
def _mix(state: np.uint64) -> np.uint64:
    """SplitMix64's output function."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))
