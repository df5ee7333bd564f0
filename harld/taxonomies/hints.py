"""The noisy hypernym graph of a domain: every hint that one term is a kind of another."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from harld.core.dense import row_dots
from harld.encoder.recorded import encoder_of
from harld.lexicon.induced import Resource
from harld.lexicon.model import Lexicon
from harld.taxonomies.corpus import DomainSenses, Phrases
from harld.taxonomies.likeness import Likeness
from harld.taxonomies.reference import Reference, Votes, added
from harld.taxonomies.terms import Terms, Words, endings, heads, inner

# What each kind of hint adds to the log odds of an edge. scripts/tune_taxonomy.py fits them.
WEIGHTS = {
    "default": 1.52,
    "head": 2.42,
    "shorter head": 0.61,
    "ending": 2.3,
    "first words": 0.73,
    "inner words": 0.77,
    "wordnet": 3.37,
    "wordnet of head": 1.51,
    "wordnet of words": 0.27,
    "gloss": 2.48,
    "glosses of words": 1.83,
    "pattern": 0.1,
    "corpus of head": 0.99,
    "related synsets": 0.03,
    "same head": 0.3,
    "popularity": 0.26,
}
# These stand in for those if the workspace has an encoder.
WEIGHTS_WITH_ENCODER = {
    "default": 0.96,
    "head": 0.81,
    "shorter head": 0.0,
    "ending": 2.17,
    "first words": 0.0,
    "inner words": 0.09,
    "wordnet": 3.67,
    "wordnet of head": 1.07,
    "wordnet of words": 0.0,
    "gloss": 2.81,
    "glosses of words": 1.48,
    "pattern": 0.8,
    "corpus of head": 0.69,
    "related synsets": 0.0,
    "same head": 0.0,
    "popularity": 0.59,
    "like terms": 0.0,
    "parents of like terms": 0.96,
    "like synsets": 0.82,
    "cosine": 3.09,
}
# The first round's weights are fixed, so that fitting the others doesn't change the hints.
_FIRST_ROUND = {"head": 4, "ending": 3, "wordnet": 4, "gloss": 1.5, "wordnet of head": 2}
_FIRST_ROUND |= {"pattern": 1, "hypernym": 1}
# These reach the root from any term of the domain, which says nothing about its parent.
_INHERITED = (
    "wordnet",
    "wordnet of head",
    "pattern",
    "corpus of head",
    "related synsets",
    "like synsets",
)
_POPULAR, _FAINT, _NAMED = 5, 0.01, 0.4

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
        for hints, votes in zip(found, self._by_analogy(guesses), strict=True):
            hints["same head"] = votes
        encoder = encoder_of(resource.encoder)
        self.weights = WEIGHTS_WITH_ENCODER if encoder else WEIGHTS
        likeness = Likeness(encoder, wordnet, terms) if encoder else None
        if likeness:
            for hints, more in zip(found, self._by_likeness(likeness, guesses), strict=True):
                hints |= more
        self.table = self._tabulated(found, guesses)
        if likeness:
            ends = (likeness.vectors[self.table[end]] for end in ("child", "parent"))
            self.table = self.table.with_columns(cosine=row_dots(*ends))

    def _direct(self, words: Words) -> Iterator[Hint]:
        terms, reference, senses = self._terms, self.reference, self._senses
        own_heads = terms.among(heads(words))
        others = [run for run in inner(words) if run not in heads(words)]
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
        hypernyms = self._holding(senses.hypernyms.get(words, {}))
        yield "hypernym", hypernyms
        # By default a term goes where its own senses say, and else under the root.
        own = terms.number_of[words]
        named = {term: x for term, x in hypernyms.items() if x > _NAMED and term not in (0, own)}
        yield "default", dict.fromkeys(_top(named, 1) or [0], 1)
        patterns = self._holding(senses.patterns.get(words, {}))
        yield "pattern", {term: math.log1p(count) for term, count in patterns.items()}
        yield "corpus of head", _mean(self._holding(senses.hypernyms[head]) for head in seen[:1])
        synsets = senses.related_synsets.get(words, {})
        yield "related synsets", _rooted(added((reference.above(s), w) for s, w in synsets.items()))

    def _holding(self, phrases: Phrases) -> Votes:
        return added((self.reference.holding(words), weight) for words, weight in phrases.items())

    def _by_analogy(self, guesses: list[Votes]) -> Iterator[Votes]:
        """The likely parents of the other terms that have each term's head word."""
        last_words = [(heads(words) or [words])[-1][-1] for words in self._terms.words]
        groups: dict[str, list[Votes]] = defaultdict(list)
        for head, guess in zip(last_words, guesses, strict=True):
            groups[head].append(guess)
        pooled = {head: _top(added((one, 1) for one in group)) for head, group in groups.items()}
        for head, guess in zip(last_words, guesses, strict=True):
            share = 1 / len(groups[head])
            yield added([(pooled[head], share), (guess, -share)])

    def _by_likeness(self, likeness: Likeness, guesses: list[Votes]) -> Iterator[dict[str, Votes]]:
        """A term that is like another may be its kind, or its sibling."""
        for terms, synsets in zip(likeness.terms, likeness.synsets, strict=True):
            above = ((self.reference.at_or_above(one), x**2) for one, x in synsets.items())
            yield {
                "like terms": terms,
                "parents of like terms": _rooted(
                    added((guesses[t], x**2) for t, x in terms.items())
                ),
                "like synsets": _rooted(added(above)),
                "cosine": {},
            }

    def _tabulated(self, found: list[dict[str, Votes]], guesses: list[Votes]) -> pl.DataFrame:
        popularity = added((guess, 1) for guess in guesses)
        popular = _top(popularity, _POPULAR)
        rows = []
        for child, hints in enumerate(found[1:], 1):
            hinted = {term for votes in hints.values() for term, x in votes.items() if x > _FAINT}
            for parent in sorted({0, *hinted, *popular} - {child}):
                row = {kind: votes.get(parent, 0) for kind, votes in hints.items()}
                if parent == 0:
                    row |= dict.fromkeys(_INHERITED, 0)
                others = popularity.get(parent, 0) - guesses[child].get(parent, 0)
                row["popularity"] = math.log1p(max(others, 0))
                rows.append((child, parent, *(row[kind] for kind in self.weights)))
        schema = {"child": pl.UInt32, "parent": pl.UInt32} | dict.fromkeys(self.weights, pl.Float64)
        return pl.DataFrame(rows, schema, orient="row")


def probabilities(table: pl.DataFrame, weights: dict[str, float]) -> np.ndarray:
    """For each row, the chance that its parent is its child's, if any of them is."""
    scores = sum(weight * table[kind].to_numpy() for kind, weight in weights.items())
    odds, children = np.exp(np.clip(scores, -60, 60)), table["child"].to_numpy()
    return np.asarray(odds / np.bincount(children, odds)[children])


def _guess(child: int, hints: dict[str, Votes]) -> Votes:
    """The likeliest parent by the surest hints, with a strength that grows with them."""
    scores = added((hints[kind], weight) for kind, weight in _FIRST_ROUND.items())
    scores.pop(child, None)
    return {term: min(score / 4, 1) for term, score in _top(scores, 1).items() if child}


def _top(votes: Votes, limit: int = 10) -> Votes:
    return dict(sorted(votes.items(), key=lambda vote: (-vote[1], vote[0]))[:limit])


def _mean(several: Iterable[Votes]) -> Votes:
    given = [votes for votes in several if votes]
    return added((votes, 1 / len(given)) for votes in given)


def _rooted(votes: Votes) -> Votes:
    """Square roots, since the first few neighbours that agree say the most."""
    return {term: math.sqrt(strength) for term, strength in votes.items()}
