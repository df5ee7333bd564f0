"""The baseline of Table 14: find a cycle, remove one of its edges at random, and repeat."""

import random

import numpy as np
from scipy.sparse import csr_array


def break_cycles(noisy: csr_array, seed: int = 0) -> csr_array:
    """The graph without cycles. A node may keep several parents."""
    choose = random.Random(seed).randrange
    starts, parents = noisy.indptr.tolist(), noisy.indices.tolist()
    next_edge, is_kept = starts[:-1], np.ones(noisy.nnz, bool)
    for start in range(noisy.shape[0]):
        # Each node on the path is left by its `next_edge`. Earlier edges lead to no cycle.
        path, place = [start], {start: 0}
        while path:
            node = path[-1]
            if next_edge[node] == starts[node + 1]:
                del place[path.pop()]
                if path:
                    next_edge[path[-1]] += 1
            elif (parent := parents[next_edge[node]]) not in place:
                place[parent] = len(path)
                path.append(parent)
            else:
                cut = choose(place[parent], len(path))
                is_kept[next_edge[path[cut]]] = False
                next_edge[path[cut]] += 1
                while len(path) > cut + 1:
                    del place[path.pop()]
    pruned = csr_array(noisy, copy=True)
    pruned.data *= is_kept
    pruned.eliminate_zeros()
    return pruned
