"""WordNet, seen from a domain: which synsets its words mean, and which terms lie above them."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import polars as pl

from harld.hierarchy.graphs import ancestors, taxonomy_of
from harld.lexicon.model import Lexicon, likelihood, lookup_key
from harld.taxonomies.terms import Terms, Words

# Numbers of terms or of synsets, each with a strength of up to 1.
Votes = dict[int, float]

# Keeps a branch of two or three synsets from looking dense by chance.
_SMALL_BRANCH = 20
_TOP_STEPS = 2
_ASSOCIATIONS = ("domain_topic", "pertainym", "derivation")


def added(weighted: Iterable[tuple[Votes, float]]) -> Votes:
    total: Votes = {}
    for votes, weight in weighted:
        for key, strength in votes.items():
            total[key] = total.get(key, 0) + weight * strength
    return total


class Reference:
    def __init__(self, wordnet: Lexicon, terms: Terms, phrases: Iterable[Words]) -> None:
        """`phrases` are all that will be looked up."""
        self.taxonomy, self._terms, size = taxonomy_of(wordnet), terms, len(wordnet.synsets)
        self._ancestors = ancestors(self.taxonomy, np.arange(size))
        self._is_noun = (wordnet.synsets["part"] == "n").to_numpy()
        self._listed: dict[Words, Votes] = {}
        wanted = {*phrases, *terms.words}
        senses = wordnet.senses.select("synset", lookup_key(), use=likelihood().sqrt())
        for synset, lemma, use in senses.filter(terms.find(senses["lemma"], wanted)).iter_rows():
            self._listed.setdefault(terms.split(lemma), {}).setdefault(synset, use)

        self._density = self._densities()
        self.meanings, self.above = cache(self._meanings), cache(self._above)
        self._terms_at: dict[int, Votes] = {}
        for words, term in terms.number_of.items():
            meanings = self.meanings(words)
            for synset, weight in meanings.items():
                self._terms_at.setdefault(synset, {})[term] = (
                    weight / max(meanings.values())
                ) ** 0.25

        used = pl.col("synset").is_in([s for synsets in self._listed.values() for s in synsets])
        glosses = wordnet.gloss_words.filter(used & ~pl.col("example"))
        self._glosses = dict(glosses.group_by("synset").agg("word").iter_rows())
        relations = wordnet.relations.rename({"source": "synset"})
        relations = relations.filter(used & pl.col("kind").is_in(_ASSOCIATIONS))
        self._associated = dict(relations.group_by("synset").agg("target").iter_rows())
        self._ending_in: dict[str, list[int]] = {}
        for words, term in terms.number_of.items():
            self._ending_in.setdefault(words[-1], []).append(term)

    def _densities(self) -> np.ndarray:
        """For each synset, how full of terms its fullest branch is; 1 is usual for a term."""
        size = len(self._is_noun)
        nouns = [
            [s for s in self._listed.get(w, ()) if self._is_noun[s]] for w in self._terms.words
        ]
        held = np.zeros(size)
        for synsets in nouns:
            held[synsets] += 1 / max(len(synsets), 1)
        below = self._ancestors.sign()
        fullness = (held @ below) / (below.sum(axis=0) + _SMALL_BRANCH)
        density = np.zeros(size)
        np.maximum.at(density, below.nonzero()[0], fullness[below.indices])
        best = [density[synsets].max() for synsets in nouns if synsets]
        return np.minimum(density / max(np.median(best or [1]), 1e-9), 1)

    def _meanings(self, words: Words) -> Votes:
        """A phrase's noun synsets, by how likely each is meant. Far from the domain, none is."""
        listed = self._listed.get(words, {})
        fits = {s: float(self._density[s]) + 0.01 for s in listed if self._is_noun[s]}
        odds = {synset: listed[synset] * fit**2 for synset, fit in fits.items()}
        return {s: max(fits.values()) ** 0.5 * one / sum(odds.values()) for s, one in odds.items()}

    def _above(self, synset: int) -> Votes:
        """The terms over a synset. The nearest takes as much as it is sure to be that term."""
        start, stop = self._ancestors.indptr[synset : synset + 2]
        steps, found = self._ancestors.data[start:stop], self._ancestors.indices[start:stop]
        votes: Votes = {}
        left = 1.0
        for ancestor in found[np.lexsort((found, steps))].tolist():
            terms = self._terms_at.get(ancestor, {})
            for term, sureness in terms.items():
                votes[term] = votes.get(term, 0) + left * sureness
            left *= 1 - 0.9 * max(terms.values(), default=0)
        return votes

    def at_or_above(self, synset: int) -> Votes:
        own = self._terms_at.get(synset, {})
        return added([(own, 1), (self.above(synset), 1 - 0.9 * max(own.values(), default=0))])

    def over(self, words: Words) -> Votes:
        """The terms over a phrase."""
        return added((self.above(s), weight) for s, weight in self.meanings(words).items())

    def holding(self, words: Words) -> Votes:
        """The terms that are a phrase, or its synonyms, or else are over it."""
        if words in self._terms.number_of:
            return {self._terms.number_of[words]: 1}
        return added((self.at_or_above(s), weight) for s, weight in self.meanings(words).items())

    def mentioned(self, synsets: Votes) -> Votes:
        """The terms in these synsets' definitions, and those of their topics and derivations."""
        return added((self._mentioned(synset), weight) for synset, weight in synsets.items())

    def _mentioned(self, synset: int) -> Votes:
        bag = {word for gloss in self._glosses.get(synset, ()) for word in self._terms.split(gloss)}
        found = {
            term: 1.0
            for word in sorted(bag)
            for term in self._ending_in.get(word, ())
            if bag.issuperset(self._terms.words[term])
        }
        for target in self._associated.get(synset, ()):
            found |= self._terms_at.get(target, {})
        # A definition that names many terms is listing parts or ingredients.
        return {term: strength / len(found) ** 0.5 for term, strength in found.items()}

    def any_meanings(self, words: Words) -> Votes:
        """A phrase's synsets in every part of speech, whatever the domain."""
        listed = self._listed.get(words, {})
        return {synset: use / sum(listed.values()) for synset, use in listed.items()}

    def tops(self) -> list[int]:
        """The terms that lie just under the root."""
        roots = list(self.meanings(self._terms.words[0]))
        is_near = np.zeros(len(self._is_noun), bool)
        steps = self._ancestors[:, roots].tocoo()
        is_near[steps.row[steps.data <= _TOP_STEPS]] = True
        return [term for term, link in enumerate(self.links()) if link >= 0 and is_near[link]]

    def links(self) -> np.ndarray:
        """Each term's synset, where one is likelier than not, or -1."""
        meanings = map(self.meanings, self._terms.words)
        return np.array(
            [max(m, key=m.__getitem__) if m and max(m.values()) > 0.5 else -1 for m in meanings]
        )
