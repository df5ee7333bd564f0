"""How much of each of a word's own features the members of its clusters have."""

import numba
import numpy as np

from harld.induce.rows import Rows

# A member counts by its similarity to the word, to this power: the nearest say the most.
PULL_POWER = 3


@numba.njit(nogil=True, cache=True)
def own_features(
    vectors: Rows,
    word: int,
    members: np.ndarray,
    pulls: np.ndarray,
    labels: np.ndarray,
    clusters: int,
    slot_of: np.ndarray,
) -> np.ndarray:
    """For each cluster, the sum of its members' vectors at the features of `word`.

    A member labelled -1 is left out. `slot_of` is scratch: a zero for every feature.
    """
    starts, columns, values = vectors
    own = columns[starts[word] : starts[word + 1]]
    # All other features share slot 0, which saves a test on each.
    sums = np.zeros((clusters, len(own) + 1), np.float32)
    for slot, feature in enumerate(own):
        slot_of[feature] = slot + 1
    for node, member in enumerate(members):
        if labels[node] >= 0:
            row, pull = sums[labels[node]], pulls[node]
            for i in range(starts[member], starts[member + 1]):
                row[slot_of[columns[i]]] += pull * values[i]
    for feature in own:
        slot_of[feature] = 0
    return sums[:, 1:].copy()
