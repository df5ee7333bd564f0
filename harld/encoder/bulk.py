"""Encoding a table of any length, on all cores."""

import numpy as np
import polars as pl

from harld.core import progress
from harld.core.parallel import run_each, spans
from harld.encoder.models import Encoder
from harld.encoder.vectors import Places, dimensions, encode

_BLOCK_TEXTS = 4096


def encode_texts(encoder: Encoder, texts: pl.Series, task: str, jobs: int = 0) -> np.ndarray:
    """Each text's unit vector: (texts, d)."""
    pieces = spans(len(texts), _BLOCK_TEXTS) or [(0, 0)]
    blocks = run_each(lambda s: encode(encoder, texts[s[0] : s[1]].to_list())[1], pieces, jobs)
    return np.concatenate(list(progress.track(blocks, task, len(pieces))))


def encode_uses(encoder: Encoder, uses: pl.DataFrame, jobs: int = 0) -> np.ndarray:
    """The vectors, (uses, 2, d), of the word at `text[start:end]` and of its text."""
    number = pl.col("text").rank("dense") - 1
    uses = uses.select("text", "start", "end", number=number).with_row_index()
    parts = uses.with_columns(part=pl.col("number") // _BLOCK_TEXTS).partition_by("part")

    def block(some: pl.DataFrame) -> np.ndarray:
        numbers = some["number"].to_numpy() % _BLOCK_TEXTS
        places = Places(numbers, some["start"].to_numpy(), some["end"].to_numpy())
        words, texts = encode(encoder, some["text"].unique().sort().to_list(), places)
        return np.stack([words, texts[numbers]], axis=1)

    vectors = np.zeros((len(uses), 2, dimensions(encoder)), np.float32)
    blocks = progress.track(run_each(block, parts, jobs), "Encoding uses", len(parts))
    for found, some in zip(blocks, parts, strict=True):
        vectors[some["index"]] = found
    return vectors
