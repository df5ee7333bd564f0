"""The induced senses, seen from a domain: those that belong to it, and what they say."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from harld.lexicon.induced import Resource, strongest
from harld.lexicon.model import lookup_key
from harld.taxonomies.terms import Terms, Words

_RELATED, _HYPERNYMS = 30, 10
_IS_NOUN = pl.col("pos").is_in(["NN", "NP", ""])

Phrases = dict[Words, float]


class DomainSenses:
    """For each phrase, the hypernyms and the neighbours' synsets of its senses in the domain.

    A sense belongs to the domain as far as its related terms and hypernyms are the domain's.
    """

    def __init__(self, resource: Resource, terms: Terms, phrases: Iterable[Words]) -> None:
        self._terms, wanted = terms, {*phrases, *terms.words}
        spellings = resource.words["spelling"]
        self._spellings: list[str] = spellings.to_list()
        is_wanted, is_term = terms.find(spellings, wanted), terms.find(spellings, terms.number_of)
        senses = resource.senses.filter("induced", _IS_NOUN, pl.lit(is_wanted).gather("word"))

        def edges(name: str, limit: int) -> pl.DataFrame:
            rows = strongest(resource.scan(name), limit)
            return rows.filter(pl.col("sense").is_in(senses["sense"].implode())).collect()

        related, hypernyms = edges("related", _RELATED), edges("hypernyms", _HYPERNYMS)
        inside = (
            pl.concat([related, hypernyms])
            .group_by("sense")
            .agg(inside=pl.lit(is_term).gather("word").mean())
        )
        senses = senses.join(inside, on="sense", maintain_order="left")
        self._senses = self._weighed(senses)

        weight = pl.col("weight").clip(1e-9)
        related = related.with_columns(weight=weight / weight.max().over("sense") / _RELATED)
        self.hypernyms = self._by_phrase(
            hypernyms.with_columns(weight=weight / weight.max().over("sense")), "word"
        )
        links = resource.links.filter("asserted").drop_nulls("row").unique("sense", keep="first")
        linked = related.join(
            links.select("row", target="sense"), on="target", maintain_order="left"
        )
        self.related_synsets = self._by_phrase(linked, "row")
        self.patterns = self._patterns(resource, wanted)

    def _weighed(self, senses: pl.DataFrame) -> dict[int, tuple[Words, float]]:
        rows = [
            (sense, self._terms.split(self._spellings[word]), inside, use**0.5 * (inside + 0.01))
            for sense, word, inside, use in senses.select("sense", "word", "inside", "use").rows()
        ]
        totals: Phrases = {}
        for _, words, _, odds in rows:
            totals[words] = totals.get(words, 0) + odds
        return {
            sense: (words, odds / totals[words] * min(0.2 + 4 * inside, 1))
            for sense, words, inside, odds in rows
        }

    def _by_phrase(self, edges: pl.DataFrame, column: str) -> dict[Words, dict[Any, float]]:
        found: dict[Words, dict[Any, float]] = {}
        for sense, value, weight in edges.select("sense", column, "weight").iter_rows():
            if sense in self._senses:
                words, belonging = self._senses[sense]
                key = self._terms.split(self._spellings[value]) if column == "word" else value
                values = found.setdefault(words, {})
                values[key] = values.get(key, 0) + belonging * weight
        return found

    def _patterns(self, resource: Resource, wanted: set[Words]) -> dict[Words, Phrases]:
        """How often the corpus says that each phrase is a kind of another."""
        isas = resource.patterns.select(lookup_key(), lookup_key("hyper_lemma"), "count")
        isas = isas.filter(self._terms.find(isas["lemma"], wanted))
        found: dict[Words, Phrases] = {}
        for lemma, hypernym, count in isas.iter_rows():
            counts, words = (
                found.setdefault(self._terms.split(lemma), {}),
                self._terms.split(hypernym),
            )
            counts[words] = counts.get(words, 0) + count
        return found
