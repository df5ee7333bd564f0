"""What a corpus's encoded uses say about the encoder's space as a whole.

Uses of one word differ mostly in ways that have nothing to do with meaning: topic, position,
inflection. Two senses differ as two words do. So, as in linear discriminant analysis, directions
count by how much words differ along them, against how much the uses of one word do.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
import scipy.linalg

from harld.core import progress
from harld.core.dense import group_means, unit
from harld.core.matrices import row_starts
from harld.core.parallel import run_each, spans
from harld.core.uses import PASSAGE, WORD, UseVectors

_BLOCK_WORDS = 512
_SCATTER_STEP = 8  # every eighth use is plenty for a covariance
_COMMON = 20  # uses, which make a word's mean reliable
# What is added to the diagonal of the covariance within words, in units of its mean variance.
_SHRINKAGE = 0.5
_SKETCH_SIZE = 64


@dataclass(frozen=True)
class Space:
    words: np.ndarray  # (words, d): each word's mean word vector less `origin`, at length 1
    origin: np.ndarray  # (2, d): the mean of the common words' vectors
    metric: np.ndarray  # (d, d): maps a word's vector to where distances tell senses apart
    variance: float  # the mean squared distance of a use's word vector from its word's mean
    sketches: np.ndarray  # (words, 2, k): the main components of each word's two means


def measure_space(uses: pl.DataFrame, vectors: UseVectors, words: pl.DataFrame, jobs: int) -> Space:
    starts = row_starts(uses["word"], len(words))

    def block(span: tuple[int, int]) -> tuple[np.ndarray, np.ndarray, int]:
        """The words' means, (words, 2, d), and the scatter of some word vectors about them."""
        some = uses[int(starts[span[0]]) : int(starts[span[1]])]
        points, owners = vectors.read(some), some["word"].to_numpy().astype(np.int64) - span[0]
        means = group_means(points, owners, span[1] - span[0])
        residuals = points[::_SCATTER_STEP, WORD] - means[owners[::_SCATTER_STEP], WORD]
        return means, residuals.T @ residuals, len(residuals)

    pieces, parts, scatter, count = spans(len(words), _BLOCK_WORDS), [], np.zeros(()), 0
    for some, squares, size in progress.track(
        run_each(block, pieces, jobs), "Measuring the vectors", len(pieces)
    ):
        parts.append(some)
        scatter, count = scatter + squares, count + size
    means = np.concatenate(parts)
    # The small constant keeps a corpus of one repeated sentence solvable.
    within = scatter / max(count, 1) + 1e-6 * np.eye(len(scatter))
    is_common = (np.diff(starts) >= _COMMON) & (words["pos"] != "NP").to_numpy()
    common = means[is_common] if is_common.any() else means
    origins = common.mean(axis=0)
    means -= origins
    between = [_covariance(common[:, view] - origins[view]) for view in (WORD, PASSAGE)]
    sketches = [means[:, view] @ _main_axes(between[view]) for view in (WORD, PASSAGE)]
    return Space(
        words=unit(means[:, WORD]),
        origin=origins,
        metric=_metric(between[WORD], within),
        variance=float(np.trace(within)),
        sketches=unit(np.stack(sketches, axis=1)),
    )


def _covariance(centred: np.ndarray) -> np.ndarray:
    """It is drawn towards a sphere if there are few vectors for their length."""
    count, size = centred.shape
    sample = (centred.T @ centred).astype(np.float64) / count + 1e-9 * np.eye(size)
    return _shrunk(sample, size / count)


def _shrunk(covariance: np.ndarray, amount: float) -> np.ndarray:
    size = len(covariance)
    return np.asarray(covariance + amount * np.trace(covariance) / size * np.eye(size))


def _metric(between: np.ndarray, within: np.ndarray) -> np.ndarray:
    """V diag(sqrt r), where between V = within V diag(r), at the same variance within words."""
    ratios, axes = scipy.linalg.eigh(between, _shrunk(within, _SHRINKAGE))
    metric = axes * np.sqrt(ratios.clip(0))
    scale = np.sqrt(np.trace(within) / np.trace(metric.T @ within @ metric))
    return np.asarray(metric * scale, np.float32)


def _main_axes(covariance: np.ndarray) -> np.ndarray:
    return np.asarray(np.linalg.eigh(covariance)[1][:, -_SKETCH_SIZE:], np.float32)
