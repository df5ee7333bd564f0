"""How much of each of a word's own features the members of its clusters have."""

import numba
import numpy as np

from harld.induce.rows import Rows

_HEARD_MEMBERS = 40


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
    """For each cluster, the sum of its first members' vectors at the features of `word`.

    A member labelled -1 is left out. `slot_of` is scratch: a zero for every feature.
    """
    starts, columns, values = vectors
    own = columns[starts[word] : starts[word + 1]]
    sums = np.zeros((clusters, len(own)), np.float32)
    heard = np.zeros(clusters, np.int32)
    for slot, feature in enumerate(own):
        slot_of[feature] = slot + 1
    for node, member in enumerate(members):
        if len(own) and labels[node] >= 0 and heard[labels[node]] < _HEARD_MEMBERS:
            heard[labels[node]] += 1
            row, pull = sums[labels[node]], pulls[node]
            for i in range(starts[member], starts[member + 1]):
                if slot_of[columns[i]]:
                    row[slot_of[columns[i]] - 1] += pull * values[i]
    for feature in own:
        slot_of[feature] = 0
    return sums
