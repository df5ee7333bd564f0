import numpy as np
import pytest
from scipy.sparse import csr_array

from harld.core import matrices
from harld.core.matrices import dots, kept, row_maxima, row_sums, strongest
from harld.lexicon.taxonomy import ancestor_steps
from tests.support.made_up import lexicon_of, random_world


@pytest.mark.parametrize("seed", range(10))
def test_kernels_agree_with_dense_arithmetic(seed, monkeypatch):
    monkeypatch.setattr(matrices, "_DENSE_CELLS", 10 * seed)
    draw = np.random.default_rng(seed)
    a, b = (draw.random((2, 9, 7)) * (draw.random((2, 9, 7)) < seed / 12)).astype(np.float32)
    rows, matrix = np.sort(draw.integers(0, 9, 9)), csr_array(a)
    assert np.allclose(dots(matrix, rows, csr_array(b)), (a[rows] * b).sum(axis=1))
    assert np.allclose(row_sums(matrix), a.sum(axis=1))
    assert np.array_equal(row_maxima(matrix), a.max(axis=1))
    assert np.array_equal(kept(matrix, matrix.data > 0.5).toarray(), a * (a > 0.5))
    assert np.array_equal(strongest(matrix, 2).toarray(), a * (a >= np.sort(a)[:, -2:-1]))


@pytest.mark.parametrize("seed", range(10))
def test_ancestors_are_at_their_shortest_distance(seed):
    _, synsets, relations = random_world(seed)
    expected = np.zeros((len(synsets), len(synsets)))
    for synset, row in enumerate(expected):
        level, step = [synset], 1
        while level:
            row[level] = step
            level = [t for s, k, t in relations if s in level and "hypernym" in k and not row[t]]
            step += 1
    assert np.array_equal(ancestor_steps(lexicon_of(synsets, relations)).toarray(), expected)
