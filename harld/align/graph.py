"""A lexicon as matrices: its taxonomy, its other relations and its glosses."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, eye_array

from harld.core.matrices import (
    binary,
    kept,
    row_maxima,
    row_numbers,
    scale_columns,
    scale_rows,
    to_matrix,
    unit_rows,
    with_values,
)
from harld.lexicon.model import Lexicon, lookup_key
from harld.lexicon.taxonomy import PARENT, ancestor_steps

PARTS = ("n", "v", "a", "r")
VERB = PARTS.index("v")
NEAR_STEPS = 3
# A smaller lexicon is part of a language: its classes are narrow, whatever share of it they are.
_LEAST_SIZE = 3000
# A synset with more relations than this, such as "city", says little about any of them.
_MOST_RELATIONS = 400


class Graph:
    """Every matrix has a row for each synset."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.size = lexicon, len(lexicon.synsets)
        synsets = lexicon.synsets
        self.part = synsets["part"].replace_strict(PARTS, range(len(PARTS)), default=0).to_numpy()
        self.parts = _one_hot(self.part)
        topics = synsets.select(pl.concat_str("part", "topic", ignore_nulls=True).rank("dense"))
        self.topic = topics.to_series().to_numpy()
        self.topics = _one_hot(self.topic)
        self.has_topic = synsets["topic"].is_not_null().to_numpy()
        self._add_taxonomy()
        self._add_relations()
        self._add_glosses()

    def _add_taxonomy(self) -> None:
        self.steps = ancestor_steps(self.lexicon)
        self.ancestors = binary(self.steps)
        self.parents = binary(kept(self.steps, self.steps.data == PARENT))
        self.hyponyms = self.parents.T.tocsr()
        self.near = binary(kept(self.steps, self.steps.data <= NEAR_STEPS + 1))
        self.descendants = np.bincount(self.steps.indices, minlength=self.size)
        self.near_descendants = np.bincount(self.near.indices, minlength=self.size)
        self.children = np.bincount(self.parents.indices, minlength=self.size)
        # Information content, from 0 for the root of everything to 1 for a leaf.
        scale = np.log(max(self.size, _LEAST_SIZE) + 1)
        self.content = (1 - np.log(self.descendants) / scale).astype(np.float32)
        self.parent_content = row_maxima(self.parents, self.content[self.parents.indices])
        # Summed over the ancestors that two synsets share, gains give Resnik's similarity.
        self.gain = np.maximum(self.content - self.parent_content, 0)

    def _add_relations(self) -> None:
        others = self.lexicon.relations.join(self.lexicon.parents, ["source", "target"], how="anti")
        related = to_matrix(others["source"], others["target"], None, (self.size, self.size))
        related = binary((related + related.T).tocsr())
        self.related = kept(
            related, np.diff(related.indptr)[row_numbers(related)] <= _MOST_RELATIONS
        )
        itself = eye_array(self.size, dtype=np.float32, format="csr")
        # What a synset is related to, and the kinds of those: all there is for an adjective.
        self.surroundings = unit_rows(_by_rarity(binary(self.related @ self.near + itself)))

    def _add_glosses(self) -> None:
        senses, glosses = self.lexicon.senses, self.lexicon.gloss_words
        mentions = pl.concat(
            [
                senses.select("synset", word=lookup_key(), weight=1.0),
                glosses.select("synset", "word", weight=1 - 0.5 * pl.col("example")),
            ]
        )
        self.terms = mentions["word"].unique().sort()
        terms = mentions["word"].cast(pl.Enum(self.terms)).to_physical()
        shape = self.size, len(self.terms)
        bags = to_matrix(mentions["synset"], terms, mentions["weight"], shape)
        self.glosses = unit_rows(_by_rarity(with_values(bags, np.minimum(bags.data, 1))))
        self.has_gloss = np.bincount(glosses["synset"], minlength=self.size) > 0
        around = (self.related + self.parents.T).tocsr()
        counts = np.diff(around.indptr)
        around = kept(around, counts[row_numbers(around)] <= _MOST_RELATIONS)
        around = scale_rows(around, np.sqrt(counts))
        # Each synset's parents, grandparents, children and other relations, weighted.
        self.around = around + self.parents + 0.5 * self.parents @ self.parents

    def wider_glosses(self, synsets: np.ndarray) -> csr_array:
        """The words of these synsets' parents, children and other relations."""
        return unit_rows(self.around[synsets] @ self.glosses)


def _one_hot(classes: np.ndarray) -> csr_array:
    size = len(classes)
    cells = np.ones(size, np.float32), classes.astype(np.int32), np.arange(size + 1, dtype=np.int32)
    return csr_array(cells, shape=(size, int(classes.max(initial=0)) + 1))


def _by_rarity(matrix: csr_array) -> csr_array:
    uses = np.bincount(matrix.indices, minlength=matrix.shape[1])
    return scale_columns(matrix, np.log((matrix.shape[0] + 10) / (uses + 5)))
