"""A vector for each synset of a lexicon, from the encoder's reading of its definition."""

from pathlib import Path

import numpy as np
import polars as pl

from harld.core.dense import unit
from harld.core.resources import DEFINITIONS
from harld.encoder.bulk import encode_texts
from harld.encoder.models import Encoder
from harld.lexicon.model import Lexicon, embedded_wordnet

# A dimension is kept in two bits: its sign, and whether it is large. These are the best threshold
# and levels for a normal variable, in standard deviations. The cosine loses about 6%.
_THRESHOLD, _SMALL, _LARGE = 0.98, 0.45, 1.51


def synset_texts(lexicon: Lexicon) -> pl.Series:
    """Each synset as "lemmas (parent): definition". Its gloss words stand in for a definition."""
    lemma = pl.col("lemma").str.replace_all("_", " ")
    names = lexicon.senses.group_by("synset").agg(lemmas=lemma.str.join(", "), first=lemma.first())
    parents = lexicon.parents.join(
        names, left_on="target", right_on="synset", maintain_order="left"
    )
    described = [
        names,
        parents.group_by(synset="source").agg(parent=pl.first("first")),
        lexicon.gloss_words.group_by("synset").agg(words=pl.col("word").str.join(" ")),
    ]
    synsets = lexicon.synsets
    for columns in described:
        synsets = synsets.join(columns, on="synset", how="left", maintain_order="left")
    parts = "lemmas", pl.format(" ({})", "parent"), ": " + pl.coalesce("definition", "words")
    return synsets.select(pl.concat_str(parts, ignore_nulls=True)).to_series()


def encode_definitions(texts: pl.Series, encoder: Encoder, jobs: int = 0) -> np.ndarray:
    """The texts' vectors less their mean, as two planes of bits: (texts, 2, d / 8)."""
    vectors = encode_texts(encoder, texts, "Encoding definitions", jobs)
    vectors = unit(vectors - vectors.sum(axis=0) / max(len(vectors), 1))
    is_large = np.abs(vectors) > _THRESHOLD / np.sqrt(vectors.shape[1])
    return np.packbits(np.stack([vectors > 0, is_large], axis=1), axis=2)


def unpacked(bits: np.ndarray, size: int) -> np.ndarray:
    """Some rows of `encode_definitions` as unit vectors of that size."""
    is_positive, is_large = np.unpackbits(bits, axis=2, count=size).swapaxes(0, 1)
    levels = np.array([-_SMALL, -_LARGE, _SMALL, _LARGE], np.float32)
    return unit(levels[2 * is_positive + is_large])


def shipped_file(encoder_contents: str) -> Path:
    """Where harld has the embedded WordNet's vectors by that encoder, if it has them."""
    return DEFINITIONS / f"{encoder_contents}.npy"


def save_definitions(lexicon: Lexicon, encoder: Encoder, folder: Path, jobs: int) -> None:
    """Compute a lexicon's vectors, unless harld ships them."""
    is_wordnet = lexicon.synsets["id"].equals(embedded_wordnet().synsets["id"])
    if not (is_wordnet and shipped_file(encoder.contents).is_file()):
        bits = encode_definitions(synset_texts(lexicon), encoder, jobs)
        np.save(folder / f"{lexicon.name}.npy", bits)


def load_definitions(lexicon: Lexicon, encoder_contents: str, folder: Path) -> np.ndarray:
    """The bits that `save_definitions` saved, or found that it needn't."""
    saved = folder / f"{lexicon.name}.npy"
    return np.asarray(np.load(saved if saved.is_file() else shipped_file(encoder_contents)))
