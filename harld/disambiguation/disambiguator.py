"""Word sense disambiguation."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from harld.core.errors import HarldError
from harld.disambiguation.decision import (
    WITH_ENCODER,
    WITHOUT_ENCODER,
    Decision,
    decide,
    deciding_words,
    doubts,
)
from harld.disambiguation.dictionary import Dictionary
from harld.disambiguation.evidence import Evidence, gather
from harld.disambiguation.profiles import Profiles
from harld.disambiguation.tagging import Tagger
from harld.disambiguation.tokens import Token
from harld.disambiguation.unified import read_texts
from harld.disambiguation.vectors import Comparer
from harld.encoder.recorded import encoder_of
from harld.lexicon.induced import Resource

_PARTS = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb", "": None}
# Below this cosine, a sense and a synset have next to no words in common.
_LEAST_AFFINITY = 0.05
# If the likeliest sense has less chance than this of being right, no sense fits.
_LEAST_CONFIDENCE = 0.35


@dataclass(frozen=True, kw_only=True)
class Annotation:
    """A content word, at `text[start:end]`. It has an induced sense, a synset, or both.

    If the corpus gave the word senses but `no_sense_fits` the text, it has at most a synset.
    """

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
    confidence: float  # the chance that the sense is right or, without one, the synset
    clues: list[str]
    no_sense_fits: bool = False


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
        encoder = encoder_of(self.resource.encoder)
        self._comparer = Comparer(self.resource, encoder, self.profiles) if encoder else None
        self.model = WITH_ENCODER if encoder else WITHOUT_ENCODER

    def annotate(self, text: str) -> Iterator[Annotation]:
        """Each content word that the corpus or WordNet knows, in order."""
        for evidence in self.evidence(text, self.tagger.tokens(text)):
            if annotation := self._annotation(evidence):
                yield annotation

    def sense_keys(self, path: Path | str, encoding: str | None = None) -> dict[str, str]:
        """The WordNet 3.0 sense key of each instance of an all-words file, if WordNet has it."""
        if not self.resource.is_english:
            raise HarldError("Sense keys are WordNet's. Use a workspace built from English.")
        keys, table = {}, self.dictionary.synsets.table["key"]
        for text, tokens in read_texts(Path(path), self.resource.stop_words, encoding):
            for evidence in self.evidence(text, tokens):
                if evidence.token.id and len(evidence.synsets.rows):
                    chosen = decide(evidence, self.model.weights).synsets.argmax()
                    keys[evidence.token.id] = table[int(evidence.synsets.rows[chosen])]
        return keys

    def evidence(self, text: str, tokens: Iterable[Token]) -> Iterator[Evidence]:
        return gather(text, tokens, self.dictionary, self.profiles, self._comparer)

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.resource, self.dictionary)

    def chance_of_sense(self, evidence: Evidence, decision: Decision) -> float:
        """The chance that the likeliest sense is right."""
        if not len(decision.senses):
            return 0.0
        signals = doubts(evidence, decision, self.dictionary.topics[evidence.synsets.rows])
        return float(1 / (1 + np.exp(-signals @ self.model.calibration)))

    def _annotation(self, evidence: Evidence) -> Annotation | None:
        decision, token = decide(evidence, self.model.weights), evidence.token
        if not len(decision.senses) and not len(decision.synsets):
            return None
        fields: dict[str, Any] = {"start": token.start, "end": token.end, "text": token.text}
        fields |= {"lemma": token.word.spelling, "pos": _PARTS[token.word.part], "clues": []}
        chance = self.chance_of_sense(evidence, decision)
        fields |= {"no_sense_fits": len(decision.senses) > 0 and chance < _LEAST_CONFIDENCE}
        if chance >= _LEAST_CONFIDENCE:
            chosen = int(decision.senses.argmax())
            sense = self.dictionary.senses.row(evidence.senses.rows[chosen])
            uri = self.resource.iris.sense(sense["lemma"], sense["pos"], sense["cid"])
            fields |= self._synset_of_sense(sense, chosen, evidence, decision)
            fields |= {"lemma": sense["lemma"], "sense": uri, "title": sense["title"]}
            fields |= {"clues": deciding_words(decision.sense_pulls, chosen, evidence.context)}
        elif len(decision.synsets):
            chosen = int(decision.synsets_alone.argmax())
            chance = decision.synsets_alone[chosen]
            fields |= self._wordnet_synset(evidence.synsets.rows[chosen])
            fields |= {"clues": deciding_words(decision.synset_pulls, chosen, evidence.context)}
        else:
            chance = 1 - chance
        return Annotation(**fields, confidence=round(float(chance), 3))

    def _synset_of_sense(
        self, sense: dict[str, Any], chosen: int, evidence: Evidence, decision: Decision
    ) -> dict[str, Any]:
        """Its link. Failing that, the text's likeliest synset that suits the sense.

        That is one that no other sense is linked to, of the topic of any link that was guessed.
        A name or a typed sense that is like none of its word's synsets is one that WordNet lacks.
        """
        link, kind = (self._match(matches, sense["sense"]) for matches in self._asserted)
        if link:
            return {"synset": link["synset"], "synset_uri": link["iri"], "label": link["label"]}
        others = self.dictionary.senses.ids[evidence.senses.rows]
        taken = [one["row"] for other in others if (one := self._match(self._asserted[0], other))]
        is_free = np.array(
            [row not in taken for row in self.dictionary.synsets.ids[evidence.synsets.rows]], bool
        )
        if (guesses := evidence.links[chosen]).any():
            topics = self.dictionary.topics[evidence.synsets.rows]
            is_free &= topics == topics[guesses.argmax()]
        is_new = (kind or sense["capital"]) and evidence.affinity[chosen].max(
            initial=0
        ) < _LEAST_AFFINITY
        if is_new or not is_free.any() or sense["sense"] in self.resource.unlinked:
            return {"type": kind["iri"], "type_label": kind["label"]} if kind else {}
        return self._wordnet_synset(evidence.synsets.rows[(decision.synsets * is_free).argmax()])

    @staticmethod
    def _match(matches: tuple[pl.DataFrame, dict[int, int]], sense: int) -> dict[str, Any] | None:
        table, rows = matches
        return table.row(rows[sense], named=True) if sense in rows else None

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
