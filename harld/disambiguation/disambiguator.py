"""Word sense disambiguation."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from harld.core.errors import HarldError
from harld.disambiguation.decision import Decision, Weights, decide, deciding_words
from harld.disambiguation.dictionary import Dictionary
from harld.disambiguation.evidence import Evidence, Token, gather
from harld.disambiguation.profiles import Profiles
from harld.disambiguation.tagging import Tagger
from harld.disambiguation.unified import read_texts
from harld.lexicon.induced import Resource

_PARTS = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb", "": None}
# Below this cosine, a sense and a synset have next to no words in common.
_LEAST_AFFINITY = 0.05
# How many times likelier than a sense's link another synset must be, to be given instead.
_LINK_ODDS = 4


@dataclass(frozen=True, kw_only=True)
class Annotation:
    """A content word, at `text[start:end]`. It has an induced sense, a synset, or both."""

    start: int
    end: int
    text: str
    lemma: str
    pos: str | None
    sense: str | None = None  # a URI
    title: str | None = None
    synset: str | None = None
    synset_uri: str | None = None
    label: str | None = None
    type: str | None = None  # for a sense that no lexicon has, the IRI of what it is a kind of
    type_label: str | None = None
    confidence: float  # in the sense or, without one, in the synset
    clues: list[str]


class Disambiguator:
    """Loads a workspace's senses once, for any number of texts.

    Args:
        source: The folder that a build wrote.

    Example:
        >>> disambiguator = harld.Disambiguator("demo")
        >>> [(word.text, word.lemma) for word in disambiguator.annotate("The mice ran.")]
        [('mice', 'mouse'), ('ran', 'run')]
    """

    def __init__(self, source: Resource | Path | str) -> None:
        self.resource = source if isinstance(source, Resource) else Resource.open(source)
        self.profiles = Profiles(self.resource)
        self.dictionary = Dictionary(self.resource, self.profiles)

    def annotate(self, text: str) -> Iterator[Annotation]:
        """Each content word that the corpus or WordNet knows, in order."""
        for evidence in self.evidence(self.tagger.tokens(text)):
            if annotation := self._annotation(evidence, decide(evidence, Weights())):
                yield annotation

    def sense_keys(self, path: Path | str, encoding: str | None = None) -> dict[str, str]:
        """The WordNet 3.0 sense key of each instance of an all-words file, if WordNet has it."""
        if not self.resource.is_english:
            raise HarldError("Sense keys are WordNet's. Use a workspace built from English.")
        keys, table = {}, self.dictionary.synsets.table["key"]
        for tokens in read_texts(Path(path), self.resource.stop_words, encoding):
            for evidence in self.evidence(tokens):
                if evidence.token.id and len(evidence.synsets.rows):
                    chosen = decide(evidence, Weights()).synsets.argmax()
                    keys[evidence.token.id] = table[int(evidence.synsets.rows[chosen])]
        return keys

    def evidence(self, tokens: Iterable[Token]) -> Iterator[Evidence]:
        return gather(tokens, self.dictionary, self.profiles)

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.resource, self.dictionary)

    def _annotation(self, evidence: Evidence, decision: Decision) -> Annotation | None:
        token, iris, word = evidence.token, self.resource.iris, evidence.token.word
        fields: dict[str, Any] = {"start": token.start, "end": token.end, "text": token.text}
        fields |= {"lemma": word.spelling, "pos": _PARTS[word.part]}
        if len(decision.senses):
            chosen = int(decision.senses.argmax())
            sense = self.dictionary.senses.row(evidence.senses.rows[chosen])
            uri = iris.sense(sense["lemma"], sense["pos"], sense["cid"])
            fields |= self._synset_of_sense(sense, chosen, evidence, decision)
            fields |= {"lemma": sense["lemma"], "sense": uri, "title": sense["title"]}
            confidence, pulls = decision.senses[chosen], decision.sense_pulls
        elif len(decision.synsets):
            chosen = int(decision.synsets.argmax())
            fields |= self._wordnet_synset(evidence.synsets.rows[chosen])
            confidence, pulls = decision.synsets[chosen], decision.synset_pulls
        else:
            return None
        clues = deciding_words(pulls, chosen, evidence.context)
        return Annotation(**fields, confidence=round(float(confidence), 3), clues=clues)

    def _synset_of_sense(
        self, sense: dict[str, Any], chosen: int, evidence: Evidence, decision: Decision
    ) -> dict[str, Any]:
        """Its link, unless the context speaks clearly for another synset.

        A name or a typed sense that is like none of its word's synsets is one that WordNet lacks.
        """
        link, kind = (
            table.row(rows[sense["sense"]], named=True) if sense["sense"] in rows else None
            for table, rows in self._asserted
        )
        fields = {"type": kind["iri"], "type_label": kind["label"]} if kind and not link else {}
        rows = self.dictionary.synsets.ids[evidence.synsets.rows]
        if link and link["row"] not in rows:
            return _named(link)
        may_be_new = not link and (kind or sense["capital"])
        if not len(rows) or (may_be_new and evidence.affinity[chosen].max() < _LEAST_AFFINITY):
            return fields
        is_linked = rows == (link["row"] if link else -1)
        best = (decision.synsets * np.where(is_linked, _LINK_ODDS, 1)).argmax()
        if link and is_linked[best]:
            return _named(link)
        return self._wordnet_synset(evidence.synsets.rows[best])

    @cached_property
    def _asserted(self) -> list[tuple[pl.DataFrame, dict[int, int]]]:
        """Links and types, and each sense's row. Of several lexicons', WordNet's wins."""
        tables = (
            matches.filter("asserted").sort(pl.col("lexicon") == "wordnet", "lexicon", "sense")
            for matches in (self.resource.links, self.resource.types)
        )
        return [(table, {sense: n for n, sense in enumerate(table["sense"])}) for table in tables]

    @cached_property
    def _labels(self) -> pl.Series:
        senses = self.resource.wordnet.senses
        return senses.unique("synset", keep="first").sort("synset")["lemma"]

    def _wordnet_synset(self, row: int) -> dict[str, Any]:
        listed = self.dictionary.synsets.row(row)
        return {
            "lemma": listed["lemma"],
            "synset": listed["id"],
            "synset_uri": self.resource.wordnet.about["iri_prefix"][0] + listed["id"],
            "label": self._labels[listed["synset"]],
        }


def _named(link: dict[str, Any]) -> dict[str, Any]:
    return {"synset": link["synset"], "synset_uri": link["iri"], "label": link["label"]}
