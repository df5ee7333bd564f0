"""Train word vectors and sense vectors on the text of a workspace, to compare with its counts.

    python benchmarks/train_vectors.py WORKSPACE FOLDER

writes FOLDER/words.bin and FOLDER/senses.vec. It needs gensim, which harld itself does not.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from gensim.models import KeyedVectors, Word2Vec
from scipy.cluster.vq import kmeans2

from harld.core.tables import tagged
from harld.corpus.count import ParsedCorpus
from harld.lexicon.model import embedded_wordnet

WINDOW = np.array([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5])
LEAST_USES_TO_SPLIT = 100


def read_words(workspace: Path) -> pl.DataFrame:
    """The terms that the count-based build saw, with the function words between them."""
    shards = sorted((workspace / "parsed").glob("*.parquet"))
    corpus = ParsedCorpus.of(shards, embedded_wordnet().multiword_nouns())
    word = pl.coalesce(tagged(), "lower").str.replace_all(" ", "_")
    return pl.concat(
        corpus.terms(batch)
        .filter(pl.col("form").str.contains(r"\w"))
        .select(sentence=pl.col("sentence") + number * 10**6, word=word.cast(pl.Categorical))
        for number, batch in enumerate(corpus.batches())
    )


def train(words: pl.DataFrame) -> KeyedVectors:
    sentences = words.group_by("sentence", maintain_order=True).agg("word")["word"]
    lists = [list(map(sys.intern, sentence)) for sentence in sentences]
    return Word2Vec(lists, vector_size=100, window=2, sg=1, min_count=10, workers=1, seed=0).wv


def split_into_senses(words: pl.DataFrame, vectors: KeyedVectors) -> pl.DataFrame:
    """Number each frequent noun's uses 0 or 1, by k-means over the mean vectors of the contexts."""
    ids = words["word"].cast(pl.String).replace_strict(vectors.key_to_index, default=-1).to_numpy()
    table = np.vstack([vectors.get_normed_vectors(), np.zeros(vectors.vector_size, np.float32)])
    senses = np.zeros(len(words), np.int8)
    for word, rows in words.with_row_index().group_by("word").agg("index").iter_rows():
        if word.endswith("#NN") and len(rows) >= LEAST_USES_TO_SPLIT:
            contexts = table[ids.take(np.add.outer(rows, WINDOW), mode="clip")].mean(axis=1)
            senses[rows] = kmeans2(contexts, 2, minit="++", seed=0)[1]
    numbered = pl.format("{}#{}", "word", pl.lit(pl.Series(senses)))
    return words.with_columns(word=numbered.cast(pl.Categorical))


if __name__ == "__main__":
    workspace, folder = map(Path, sys.argv[1:])
    folder.mkdir(exist_ok=True)
    words = read_words(workspace)
    vectors = train(words)
    vectors.save_word2vec_format(folder / "words.bin", binary=True)
    train(split_into_senses(words, vectors)).save_word2vec_format(folder / "senses.vec")
