"""The paper's thesaurus, beside a blocked SciPy product with top-k. Both get the pruned matrix."""

import numpy as np
import polars as pl

import harld
from benchmarks.measuring import compare, time_function
from harld.core.matrices import binary
from harld.core.parallel import spans
from harld.core.settings import choose
from harld.core.tables import Counts
from harld.induce.top_products import top_products
from harld.induce.weights import salient_pairs
from harld.workspace.builds import current_build

PAPER = choose(preset="paper")
BLOCK_ROWS = 1000


def paper_build(options):
    folder = options.scratch / "paper"
    harld.build(options.counts, folder, from_="counts", preset="paper", until="thesaurus")
    return current_build(folder)


def run(options):
    folder = paper_build(options).counts
    ours, theirs = (time_function(options.repeats, f, folder) for f in (with_harld, with_scipy))
    agreement = "the same scores" if np.array_equal(ours.answer, theirs.answer) else "DIFFERENT"
    compare("thesaurus", "SciPy", ours.wall, theirs.wall, "s", agreement, (ours, theirs))
    compare("thesaurus, CPU time", "SciPy", ours.cpu, theirs.cpu, "CPU s", agreement)


def _matrices(folder):
    vectors = binary(salient_pairs(Counts.load(folder), PAPER))
    return vectors, vectors.T.tocsr()


def with_harld(folder):
    vectors, transposed = _matrices(folder)

    def scores(rows):
        blocks = top_products(rows, transposed, PAPER.neighbours, 0, "", skip_diagonal=True)
        return pl.concat(blocks)["value"].to_numpy()

    scores(vectors[:1])  # compiles the kernel
    return lambda: scores(vectors)


def with_scipy(folder):
    vectors, transposed = _matrices(folder)

    def scores():
        found, k = [], PAPER.neighbours + 1
        for start, stop in spans(vectors.shape[0], BLOCK_ROWS):
            block = vectors[start:stop] @ transposed
            for row in np.split(block.data, block.indptr[1:-1]):
                top = np.argpartition(-row, k)[:k] if len(row) > k else np.arange(len(row))
                # The first is the word itself.
                found.append(row[top[np.argsort(-row[top])]][1:])
        return np.concatenate(found)

    return scores
