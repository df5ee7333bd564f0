"""Synsets, senses and words as vectors over one vocabulary, so that any two can be compared."""

from collections.abc import Callable

import numpy as np
import polars as pl
from scipy.sparse import csr_array, eye_array

from harld.core.matrices import (
    binary,
    kept,
    narrowed,
    row_numbers,
    row_starts,
    scale_rows,
    to_matrix,
    unit_rows,
    with_values,
)
from harld.disambiguation.clue_table import ClueTable
from harld.lexicon.induced import Resource, strongest
from harld.lexicon.model import likelihood, lookup_key

_FAINT = 0.015
_LEAST_SHARE_IN_GLOSS = 0.1
_RELATED_TERMS, _CLOSEST_TERMS, _HYPERNYMS = 30, 8, 3  # that are read of a sense
# What each part of a vector weighs, where a synset's glosses or a sense's own words weigh 1.
_LEMMA, _LINKED_SENSES, _WORDS_ALIKE, _HYPERNYM = 2, 0.35, 0.7, 0.5
_STAYING = 0.3  # the weight of the loop at each synset of the walk


def pruned(matrix: csr_array) -> csr_array:
    """Without the faint cells, which take most of a product's time and barely change it."""
    return kept(matrix, matrix.data > _FAINT)


def mixed(weights: csr_array, rows_of: Callable[[np.ndarray], csr_array]) -> csr_array:
    """Weighted sums of vectors, of which only those with a weight are made."""
    needed, narrow = narrowed(weights)
    return unit_rows(narrow @ rows_of(needed))


class Profiles:
    """Each method takes row numbers and gives unit rows. Words weigh by how rare they are."""

    def __init__(self, resource: Resource) -> None:
        wordnet, senses = resource.wordnet, resource.senses
        lemmas = wordnet.senses.with_columns(spelling=lookup_key())
        spellings = [lemmas["spelling"], wordnet.gloss_words["word"], resource.words["spelling"]]
        mentioned = pl.concat(spellings)
        vocabulary = mentioned.unique().sort()
        self.spellings: list[str] = vocabulary.to_list()
        self.terms = dict(zip(self.spellings, range(len(vocabulary)), strict=True))
        size, synsets = len(vocabulary), len(wordnet.synsets)
        ids = mentioned.cast(pl.Enum(vocabulary)).to_physical().cast(pl.UInt32)
        lemma_terms, word_terms = ids[: len(lemmas)], ids[len(ids) - len(resource.words) :]
        gloss_terms = ids.slice(len(lemmas), len(wordnet.gloss_words))

        glosses = wordnet.gloss_words
        names = to_matrix(lemmas["synset"], lemma_terms, None, (synsets, size))
        bags = _LEMMA * names + to_matrix(glosses["synset"], gloss_terms, None, (synsets, size))
        self._related, closest, self._hypernyms = (
            _edges(resource, name, limit, word_terms, size)
            for name, limit in (
                ("related", _RELATED_TERMS),
                ("related", _CLOSEST_TERMS),
                ("hypernyms", _HYPERNYMS),
            )
        )
        self._clues = ClueTable(resource, self.terms)

        described = bags if synsets else self._related
        uses = np.bincount(described.indices, minlength=size)
        self._rarity = np.log((described.shape[0] + 2) / (uses + 1))
        self._rarity[[self.terms[word] for word in resource.stop_words & self.terms.keys()]] = 0
        self._bags = self._weighed(bags)

        shape = size, len(senses)
        own = to_matrix(word_terms.gather(senses["word"]), senses["sense"], senses["use"], shape)
        self._senses_of_term = scale_rows(own, own.sum(axis=1))
        self._closest = self._weighed(closest)

        links = resource.links.drop_nulls("row")
        self.links = to_matrix(
            links["sense"], links["row"], links["confidence"], (len(senses), synsets)
        )
        by_share = senses["share"].fill_nan(None).fill_null(1).to_numpy()[row_numbers(self.links)]
        self.linked_senses = with_values(self.links, self.links.data * by_share).T.tocsr()

        relations = wordnet.relations
        forward = to_matrix(relations["source"], relations["target"], None, (synsets, synsets))
        self.neighbours = binary((forward + forward.T).tocsr())
        mentions = to_matrix(
            glosses["synset"], gloss_terms, 1 - glosses["example"] / 2, (synsets, size)
        )
        self._graph = _graph(self.neighbours, mentions @ _meanings(lemmas, lemma_terms, names))

    def terms_of(self, spellings: pl.Series) -> pl.Series:
        """Each word's column, or null."""
        return pl.Series(map(self.terms.get, spellings.to_list()), dtype=pl.UInt32)

    def glosses(self, synsets: np.ndarray) -> csr_array:
        """The lemmas and gloss words of the synsets and of their neighbours in WordNet."""
        return unit_rows(self._bags[synsets] + unit_rows(self.neighbours[synsets] @ self._bags))

    def synsets(self, synsets: np.ndarray) -> csr_array:
        """`glosses`, the related terms of the linked senses, and words like the gloss words."""
        linked = mixed(self.linked_senses[synsets], self.related)
        alike = unit_rows(self._bags[synsets] @ self._senses_of_term @ self._closest)
        return pruned(
            unit_rows(self.glosses(synsets) + _LINKED_SENSES * linked + _WORDS_ALIKE * alike)
        )

    def steps(self, synsets: np.ndarray) -> csr_array:
        """Where one step of a walk leads, over WordNet's relations and glosses."""
        return pruned(unit_rows(self._graph[synsets]))

    def related(self, senses: np.ndarray) -> csr_array:
        return self._weighed(self._related[senses])

    def clues(self, senses: np.ndarray) -> csr_array:
        return self._weighed(self._clues.rows(senses))

    def senses(self, senses: np.ndarray, words: csr_array) -> csr_array:
        """`words`, which are related terms and clues, with hypernyms and the linked glosses."""
        linked = mixed(self.links[senses], self.glosses)
        return pruned(
            unit_rows(words + _HYPERNYM * self._weighed(self._hypernyms[senses]) + linked)
        )

    def _weighed(self, words: csr_array) -> csr_array:
        return unit_rows(with_values(words, words.data * self._rarity[words.indices]))


def _edges(resource: Resource, name: str, limit: int, terms: pl.Series, size: int) -> csr_array:
    """Each sense's strongest related terms or hypernyms."""
    wanted = strongest(resource.scan(name), limit).select("sense", "word", "weight")
    rows = wanted.cast({"weight": pl.Float32}).collect(engine="streaming")
    starts = row_starts(rows["sense"], len(resource.senses)).astype(np.int32)
    columns = terms.gather(rows["word"]).to_numpy().astype(np.int32)
    cells = rows["weight"].to_numpy(), columns, starts
    return csr_array(cells, (len(resource.senses), size))


def _meanings(lemmas: pl.DataFrame, terms: pl.Series, names: csr_array) -> csr_array:
    """The synsets that a gloss word is likely to mean."""
    weight = likelihood() ** 2
    likely = lemmas.with_columns(term=terms, share=weight / weight.sum().over("spelling"))
    likely = likely.filter(pl.col("share") > _LEAST_SHARE_IN_GLOSS)
    return to_matrix(likely["term"], likely["synset"], likely["share"], names.shape[::-1])


def _graph(neighbours: csr_array, mentions: csr_array) -> csr_array:
    """Undirected, with a loop at each synset. An edge counts less the more its ends have."""
    edges = (neighbours + mentions + mentions.T).tocsr()
    roots = np.sqrt(edges.sum(axis=1))
    edges = with_values(edges, edges.data / roots[row_numbers(edges)] / roots[edges.indices])
    return edges + _STAYING * eye_array(len(roots), dtype=np.float32, format="csr")
