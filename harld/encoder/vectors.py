"""Encoding texts, and the words in them."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from harld.core.dense import group_sums, unit
from harld.core.errors import HarldError
from harld.core.parallel import spans
from harld.encoder.models import Encoder

_MOST_PIECES = 256  # of one text; the rest is cut off
_BATCH_PIECES = 1024  # so that a layer's arrays stay in the processor's cache


class Places(NamedTuple):
    """Word i is `texts[text[i]][start[i]:end[i]]`."""

    text: np.ndarray
    start: np.ndarray
    end: np.ndarray


NO_PLACES = Places(*np.zeros((3, 0), np.int64))


def encode(
    encoder: Encoder, texts: Sequence[str], places: Places = NO_PLACES
) -> tuple[np.ndarray, np.ndarray]:
    """The unit vectors of the words, (places, d), and of the texts, (texts, d).

    Each is the mean of the last layer over its word pieces. A quantised network scales by batch,
    so batches depend on the texts alone, and run on one thread.
    """
    tokenizer, network = _loaded(encoder)
    ids = [encoding.ids for encoding in tokenizer.encode_batch(list(texts))]
    first, stop = (_pieces_before(tokenizer, texts, places.text, at) for at in places[1:])
    words = np.zeros((len(places.text), dimensions(encoder)), np.float32)
    wholes = np.zeros((len(texts), words.shape[1]), np.float32)
    cells = np.ones(len(words), bool), (places.text, np.arange(len(words)))
    places_of_text = csr_array(cells, shape=(len(texts), len(words)))
    for batch in _batches(list(map(len, ids))):
        states = _last_layer(network, np.array([ids[text] for text in batch], np.int64))
        _, length, size = states.shape
        wholes[batch] = states.mean(axis=1)
        rows, found = places_of_text[batch].nonzero()
        position = np.arange(length)
        word, piece = ((first[found, None] <= position) & (position < stop[found, None])).nonzero()
        pieces = states.reshape(-1, size)[rows[word] * length + piece]
        words[found] = group_sums(pieces, word, len(found))
    return unit(words), unit(wholes)


@cache
def dimensions(encoder: Encoder) -> int:
    """The length of the encoder's vectors. Asking for it tries the encoder out."""
    try:
        tokenizer, network = _loaded(encoder)
        _, _, size = _last_layer(network, np.array([tokenizer.encode("a b").ids], np.int64)).shape
    except Exception as error:  # both libraries raise the bare class
        raise HarldError(
            f"{encoder.name} can't be used as an encoder ({str(error).strip()[:200]}). It must be "
            "a transformer in ONNX whose first output has a vector for each token."
        ) from error
    return int(size)


def _pieces_before(
    tokenizer: Any, texts: Sequence[str], chosen: np.ndarray, offsets: np.ndarray
) -> np.ndarray:
    """How many pieces each chosen text has before its offset. The tokenizer gives no offsets."""
    bare = tokenizer.encode("a", add_special_tokens=False).ids
    opening = tokenizer.encode("a").ids.index(bare[0])  # such as [CLS]
    pairs = zip(chosen.tolist(), offsets.tolist(), strict=True)
    starts = [texts[text][:offset].rstrip() for text, offset in pairs]
    encodings = tokenizer.encode_batch(starts, add_special_tokens=False)
    return np.array([opening + len(encoding) for encoding in encodings], np.int64)


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """The texts' numbers, in batches of one length, which need no padding."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    for length, group in itertools.groupby(order, key=lengths.__getitem__):
        texts = list(group) if length else []
        size = max(_BATCH_PIECES // max(length, 1), 1)
        yield from (texts[start:stop] for start, stop in spans(len(texts), size))


def _last_layer(network: Any, ids: np.ndarray) -> np.ndarray:
    """From ids of the shape (texts, pieces) to states of the shape (texts, pieces, d)."""
    inputs = {
        "input_ids": ids,
        "attention_mask": np.ones_like(ids),
        "token_type_ids": np.zeros_like(ids),
    }
    taken = {one.name: inputs[one.name] for one in network.get_inputs()}
    return np.asarray(network.run([network.get_outputs()[0].name], taken)[0], np.float32)


@cache
def _loaded(encoder: Encoder) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(str(encoder.tokenizer))
    tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_PIECES)
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return tokenizer.compile(), onnxruntime.InferenceSession(
        encoder.network, options, providers=["CPUExecutionProvider"]
    )
