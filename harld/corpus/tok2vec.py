"""Faster layers for spaCy's token encoder. They keep its weights, and only predict."""

from typing import Any

import numba
import numpy as np
import polars as pl
from thinc.api import Model, Ragged, chain

_EPSILON = 1e-8  # as in Thinc's layer normalization


def speed_up(encoder: Model) -> None:
    """Swap the layers in place. An encoder of another design keeps those that it has."""
    for layer in list(encoder.walk()):
        if layer.name == "maxout>>layernorm":
            encoder.replace_node(layer, _normalized_maxout(*layer.layers))
    for layer in list(encoder.walk()):
        steps = [step.name for step in layer.layers]
        if steps[:2] == ["extract_features", "list2ragged"] and steps[-1] == "ragged2list":
            encoder.replace_node(layer, _once_a_word(layer.layers[0], chain(*layer.layers[2:-1])))


def _once_a_word(describe: Model, embed: Model) -> Model:
    """A token's first vector ignores its context, and most tokens of a batch are repeats."""

    def forward(model: Model, docs: list, is_train: bool) -> tuple[list[np.ndarray], Any]:
        features = np.concatenate(describe.predict(docs))
        word = pl.DataFrame(features, orient="row").hash_rows().to_numpy()
        _, firsts, words = np.unique(word, return_index=True, return_inverse=True)
        distinct: Any = features[firsts], np.array([len(firsts)])
        vectors = embed.predict(Ragged(*distinct)).dataXd
        return np.split(vectors[words], np.cumsum([len(doc) for doc in docs[:-1]])), None

    return Model("once_a_word", forward)


def _normalized_maxout(maxout: Any, norm: Any) -> Model:
    # Piece by piece, so that the maximum runs along whole rows.
    weights = maxout.get_param("W").transpose(2, 1, 0).reshape(maxout.get_dim("nI"), -1)
    bias = np.ascontiguousarray(maxout.get_param("b").T)
    scale, shift = norm.get_param("G"), norm.get_param("b")

    def forward(model: Model, vectors: np.ndarray, is_train: bool) -> tuple[np.ndarray, Any]:
        pieces = (vectors @ weights).reshape(-1, *bias.shape)
        return _best_pieces_normalized(pieces, bias, scale, shift), None

    return Model("normalized_maxout", forward)


@numba.njit(cache=True, fastmath=True)
def _best_pieces_normalized(
    pieces: np.ndarray, bias: np.ndarray, scale: np.ndarray, shift: np.ndarray
) -> np.ndarray:
    rows, count, width = pieces.shape
    result = np.empty((rows, width), np.float32)
    for row in range(rows):
        best = result[row]
        for i in range(width):
            best[i] = pieces[row, 0, i] + bias[0, i]
        for piece in range(1, count):
            for i in range(width):
                best[i] = max(best[i], pieces[row, piece, i] + bias[piece, i])
        mean, squares = best.sum() / np.float32(width), np.float32(0)
        for i in range(width):
            best[i] -= mean
            squares += best[i] * best[i]
        factor = np.float32((squares / width + _EPSILON) ** -0.5)
        for i in range(width):
            best[i] = best[i] * factor * scale[i] + shift[i]
    return result
