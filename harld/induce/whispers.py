"""Chinese Whispers on ego networks (section 4.2)."""

import numba
import numpy as np

ITERATIONS = 20


@numba.njit(nogil=True, cache=True)
def cluster_egos(
    starts: np.ndarray,
    neighbours: np.ndarray,
    scores: np.ndarray,
    first: int,
    stop: int,
    ego_size: int,
    ego_edges: int,
    focus: int,
    seed: int,
) -> np.ndarray:
    """A cluster label for each thesaurus row of words `first` to `stop`; -1 outside the ego.

    A node's votes are scaled by its similarity to the word, to the power `focus`.
    """
    labels = np.full(starts[stop] - starts[first], -1, np.int32)
    # Words outside the ego network share a spare last node, which saves a test on every edge.
    node_of = np.full(len(starts) - 1, ego_size, np.uint16)
    weights = np.zeros((ego_size + 1, ego_size + 1), np.float32)
    adjacent = np.empty((ego_size, ego_size + 1), np.uint16)
    strengths = np.empty((ego_size, ego_size + 1), np.float32)
    degrees = np.empty(ego_size, np.uint32)
    for word in range(first, stop):
        members = neighbours[starts[word] : starts[word + 1]][:ego_size]
        size = len(members)
        if size == 0:
            continue
        for node in range(size):
            node_of[members[node]] = node
        for node in range(size):
            start = starts[members[node]]
            row = weights[node]
            row[:size] = 0
            for i in range(start, min(start + np.uint64(ego_edges), starts[members[node] + 1])):
                row[node_of[neighbours[i]]] = scores[i]
        pulls = (scores[starts[word] :][:size] / scores[starts[word]]) ** np.float32(focus)
        for node in range(size):
            node_of[members[node]] = ego_size
            degree = np.uint32(0)
            for other in range(size):
                weight = max(weights[node, other], weights[other, node])
                adjacent[node, degree], strengths[node, degree] = other, weight * pulls[other]
                degree += np.uint32(weight > 0)
            degrees[node] = degree
        offset = starts[word] - starts[first]
        state = np.uint64(seed) << np.uint64(32) | np.uint64(word)
        whisper(adjacent, strengths, degrees, labels[offset:][:size], state)
    return labels


@numba.njit(nogil=True, cache=True)
def whisper(
    adjacent: np.ndarray,
    strengths: np.ndarray,
    degrees: np.ndarray,
    labels: np.ndarray,
    state: np.uint64,
) -> None:
    """In random order, each node takes its neighbours' heaviest label, until none changes."""
    size = len(labels)
    order = np.arange(size)
    labels[:] = order
    votes = np.zeros(size, np.float32)
    # A node whose neighbours are as they were at its last turn would decide the same again.
    stale = np.ones(size, np.bool_)
    for _ in range(ITERATIONS):
        for i in range(size - 1, 0, -1):
            state += np.uint64(0x9E3779B97F4A7C15)
            j = _mix(state) % np.uint64(i + 1)
            order[i], order[j] = order[j], order[i]
        changed = False
        for node in order:
            if not stale[node]:
                continue
            stale[node] = False
            for i in range(degrees[node]):
                votes[np.uint32(labels[adjacent[node, i]])] += strengths[node, i]
            winner = labels[node]
            most = votes[winner]
            for label in range(size):
                if votes[label] > most:
                    winner, most = label, votes[label]
            votes[:] = 0
            if winner != labels[node]:
                labels[node], changed = winner, True
                for i in range(degrees[node]):
                    stale[adjacent[node, i]] = True
        if not changed:
            break


@numba.njit(nogil=True, cache=True)
def _mix(state: np.uint64) -> np.uint64:
    """SplitMix64's output function."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))
