"""The noisy hypernym graph of a domain: every hint that one term is a kind of another."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from harld.apply.resource import Resource
from harld.apply.taxonomy.corpus import DomainSenses, Phrases
from harld.apply.taxonomy.reference import Reference, Votes, added
from harld.apply.taxonomy.terms import Terms, Words, endings, heads, inner
from harld.lexicon.model import Lexicon

# What each kind of hint adds to the log odds of an edge. scripts/tune_taxonomy.py fits them.
WEIGHTS = {
    "root": 1.0,
    "head": 4.0,
    "shorter head": 2.0,
    "ending": 3.0,
    "first words": 1.0,
    "inner words": 1.0,
    "wordnet": 4.0,
    "wordnet of head": 3.0,
    "wordnet of words": 1.0,
    "gloss": 2.0,
    "glosses of words": 1.0,
    "hypernym": 1.0,
    "pattern": 1.0,
    "corpus of head": 1.0,
    "related synsets": 1.0,
    "related terms": 1.0,
    "same head": 1.0,
    "same word": 1.0,
    "popularity": 0.5,
    "more specific": 1.0,
}
# The first round's weights are fixed, so that fitting the others doesn't change the hints.
_FIRST_ROUND = {"head": 4, "ending": 3, "wordnet": 4, "gloss": 1.5, "wordnet of head": 2}
_FIRST_ROUND |= {"pattern": 1, "hypernym": 1}
_POPULAR, _FAINT = 5, 0.01

Hint = tuple[str, Votes]


class Hints:
    """`table` has a row for each `child` and possible `parent`, and a column for each kind."""

    def __init__(self, resource: Resource, wordnet: Lexicon, terms: Terms) -> None:
        self._terms = terms
        parts = {
            p for words in terms.words for p in (*heads(words), *inner(words), *endings(words))
        }
        self._senses = senses = DomainSenses(resource, terms, parts)
        named = {p for of in (senses.hypernyms, senses.patterns) for ps in of.values() for p in ps}
        self.reference = Reference(wordnet, terms, parts | named)

        found = [dict(self._direct(words)) for words in terms.words]
        guesses = [_guess(child, hints) for child, hints in enumerate(found)]
        for hints, more in zip(found, self._by_analogy(guesses), strict=True):
            hints.update(more)
        self.table = self._tabulated(found, guesses)

    def _direct(self, words: Words) -> Iterator[Hint]:
        terms, reference, senses = self._terms, self.reference, self._senses
        own_heads = terms.among(heads(words))
        others = [run for run in inner(words) if run not in heads(words)]
        yield "root", {0: 1}
        yield "head", dict.fromkeys(own_heads[:1], 1)
        yield "shorter head", dict.fromkeys(own_heads[1:], 1)
        yield "ending", dict.fromkeys(terms.among(endings(words))[:1], 1)
        yield (
            "first words",
            dict.fromkeys(terms.among(r for r in others if r == words[: len(r)]), 1),
        )
        yield "inner words", dict.fromkeys(terms.among(others), 1)

        # A term that no source has is taken for its longest known head.
        known = [head for head in heads(words) if reference.meanings(head)]
        yield "wordnet", reference.over(words)
        yield "wordnet of head", _mean(map(reference.holding, known[:1]))
        yield "wordnet of words", _mean(map(reference.holding, others))
        yield "gloss", reference.mentioned(reference.meanings(words))
        yield (
            "glosses of words",
            _mean(
                reference.mentioned(reference.any_meanings((word,))) for word in words if words[1:]
            ),
        )

        seen = [head for head in heads(words) if head in senses.hypernyms]
        yield "hypernym", self._holding(senses.hypernyms.get(words, {}))
        patterns = self._holding(senses.patterns.get(words, {}))
        yield "pattern", {term: math.log1p(count) for term, count in patterns.items()}
        yield "corpus of head", _mean(self._holding(senses.hypernyms[head]) for head in seen[:1])
        synsets = senses.related_synsets.get(words, {})
        yield "related synsets", _rooted(added((reference.above(s), w) for s, w in synsets.items()))

    def _holding(self, phrases: Phrases) -> Votes:
        return added((self.reference.holding(words), weight) for words, weight in phrases.items())

    def _by_analogy(self, guesses: list[Votes]) -> Iterator[Iterable[Hint]]:
        """A term's parent is likely to be that of the terms which are like it."""
        terms, number_of = self._terms, self._terms.number_of
        groups: dict[tuple[str, str], list[Votes]] = defaultdict(list)
        for words, guess in zip(terms.words, guesses, strict=True):
            for key in _shared_words(words):
                groups[key].append(guess)
        pooled = {key: _top(added((one, 1) for one in group)) for key, group in groups.items()}
        for words, guess in zip(terms.words, guesses, strict=True):
            alike: dict[str, list[Votes]] = {"same head": [], "same word": []}
            for key in _shared_words(words):
                share = 1 / len(groups[key])
                alike[key[0]].append(added([(pooled[key], share), (guess, -share)]))
            related = self._senses.related.get(words, {}).items()
            siblings = added((guesses[number_of[w]], x) for w, x in related if w in number_of)
            yield [("related terms", _rooted(siblings)), *((k, _mean(v)) for k, v in alike.items())]

    def _tabulated(self, found: list[dict[str, Votes]], guesses: list[Votes]) -> pl.DataFrame:
        popularity, words = added((guess, 1) for guess in guesses), self._terms.words
        popular = _top(popularity, _POPULAR)
        rows = []
        for child, hints in enumerate(found[1:], 1):
            hinted = {term for votes in hints.values() for term, x in votes.items() if x > _FAINT}
            for parent in sorted({*hinted, *popular} - {child}):
                row = {kind: votes.get(parent, 0) for kind, votes in hints.items()}
                others = popularity.get(parent, 0) - guesses[child].get(parent, 0)
                row["popularity"] = math.log1p(max(others, 0))
                row["more specific"] = -({*words[child]} <= {*words[parent]})
                rows.append((child, parent, *(row[kind] for kind in WEIGHTS)))
        schema = {"child": pl.UInt32, "parent": pl.UInt32} | dict.fromkeys(WEIGHTS, pl.Float64)
        return pl.DataFrame(rows, schema, orient="row")


def probabilities(table: pl.DataFrame, weights: Iterable[float]) -> np.ndarray:
    """For each row, the chance that its parent is its child's."""
    scores = sum(
        weight * table[kind].to_numpy() for kind, weight in zip(WEIGHTS, weights, strict=True)
    )
    odds, children = np.exp(np.clip(scores, -60, 60)), table["child"].to_numpy()
    return np.asarray(odds / np.bincount(children, odds)[children])


def _guess(child: int, hints: dict[str, Votes]) -> Votes:
    """The likeliest parent by the surest hints, with a strength that grows with them."""
    scores = added((hints[kind], weight) for kind, weight in _FIRST_ROUND.items())
    scores.pop(child, None)
    return {term: min(score / 4, 1) for term, score in _top(scores, 1).items() if child}


def _shared_words(words: Words) -> list[tuple[str, str]]:
    head = (heads(words) or [words])[-1][-1]
    others = (word for word in dict.fromkeys(words) if word != head and len(word) > 3)
    return [("same head", head), *(("same word", word) for word in others)]


def _top(votes: Votes, limit: int = 10) -> Votes:
    return dict(sorted(votes.items(), key=lambda vote: (-vote[1], vote[0]))[:limit])


def _mean(several: Iterable[Votes]) -> Votes:
    given = [votes for votes in several if votes]
    return added((votes, 1 / len(given)) for votes in given)


def _rooted(votes: Votes) -> Votes:
    """Square roots, since the first few neighbours that agree say the most."""
    return {term: math.sqrt(strength) for term, strength in votes.items()}
