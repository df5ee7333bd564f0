"""The bags of words of senses and synsets, and their overlap (Equation 3)."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, eye_array

from harld.align.evidence import EVIDENCE_WORDS
from harld.core.matrices import binary, to_matrix, to_table
from harld.core.parallel import spans
from harld.core.tables import Inventory, best
from harld.lexicon.model import PART_OF_TAG, Lexicon, lookup_key

_BLOCK_PAIRS = 20_000


def candidates(inventory: Inventory, lexicon: Lexicon) -> pl.DataFrame:
    """Each induced `sense` with each `synset` that has its lemma, in any letter case."""
    key = lookup_key()
    listed = lexicon.senses.join(lexicon.synsets.select("synset", "part"), on="synset")
    senses = inventory.senses.filter("induced").join(inventory.words, on="word")
    pairs = senses.with_columns(key=key).join(listed.with_columns(key=key), on="key")
    part = pl.col("pos").replace_strict(PART_OF_TAG, default=pl.col("part"))
    return pairs.filter(part == pl.col("part")).select("sense", "synset").unique().sort(pl.all())


class Bags:
    def __init__(self, inventory: Inventory, lexicon: Lexicon) -> None:
        own = inventory.words.select(lookup_key()).to_series()
        described = pl.concat(
            [
                lexicon.senses.select("synset", word=lookup_key()),
                lexicon.gloss_words.filter(~pl.col("example")).select("synset", "word"),
            ]
        )
        names = pl.concat([own, described["word"]])
        self.vocabulary = names.unique().sort()
        ids = names.rank("dense") - 1
        senses, synsets, words = len(inventory.senses), len(lexicon.synsets), len(self.vocabulary)

        edges = pl.concat([inventory.related, inventory.hypernyms])
        self.senses = binary(to_matrix(edges["sense"], ids[edges["word"]], None, (senses, words)))
        edges = edges.drop_nulls("target")
        self._neighbours = to_matrix(edges["sense"], edges["target"], None, (senses, senses))
        self._glosses = to_matrix(described["synset"], ids[len(own) :], None, (synsets, words))
        relations = lexicon.relations
        related = to_matrix(relations["source"], relations["target"], None, (synsets, synsets))
        self.synsets = binary((related + related.T + eye_array(synsets)).tocsr() @ self._glosses)
        self.synsets.sort_indices()

    def similarity(self, pairs: pl.DataFrame, links: pl.DataFrame) -> np.ndarray:
        """Equation 3 for (sense, synset) pairs, given the links made so far."""
        shape = self.senses.shape[0], self.synsets.shape[0]
        linked = to_matrix(links["sense"], links["synset"], None, shape) @ self._glosses
        scores = np.zeros(len(pairs))
        for start, stop in spans(len(pairs), _BLOCK_PAIRS):
            senses, places = np.unique(pairs["sense"][start:stop], return_inverse=True)
            bags = binary(self.senses[senses] + self._neighbours[senses] @ linked)
            bags.sort_indices()
            shared = bags[places].multiply(self.synsets[pairs["synset"][start:stop].to_numpy()])
            scores[start:stop] = shared.sum(axis=1) / np.maximum(np.diff(bags.indptr), 1)[places]
        return scores

    def evidence(self, pairs: pl.DataFrame) -> pl.Series:
        """For each pair, some of the sense's own words that the synset's bag has too."""
        senses, synsets = pairs["sense"].to_numpy(), pairs["synset"].to_numpy()
        shared = csr_array(self.senses[senses].multiply(self.synsets[synsets]))
        words = best(to_table(shared, "pair", "word", "one"), EVIDENCE_WORDS, of="pair")
        words = words.with_columns(evidence=self.vocabulary.gather(words["word"]))
        lists = words.group_by("pair").agg("evidence")
        rows = pairs.with_row_index("pair").join(
            lists, on="pair", how="left", maintain_order="left"
        )
        return rows["evidence"].fill_null([])
