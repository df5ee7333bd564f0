"""Finding the content words of plain text, with their lemmas and parts of speech."""

import re
import unicodedata
from collections import Counter, deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Literal

import polars as pl

from harld.core.languages import english, language
from harld.core.uses import PASSAGE_TERMS
from harld.disambiguation.dictionary import Dictionary, Word
from harld.disambiguation.tokens import Sentence, Token
from harld.hierarchy.graphs import taxonomy_of
from harld.lexicon.induced import Resource
from harld.lexicon.model import PART_OF_TAG

_MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
_LETTER = rf"(?:[^\W_]|[{_MARKS}])"
_PIECE = re.compile(
    rf"(?i){_LETTER}+?(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|m|d|re|ve|ll)\b|{_LETTER}+|\n\s*\n|\S"
)
_MOST_PIECES = 7
# A blank line keeps words as far apart as this many tokens would.
_PARAGRAPH_GAP = 30

Reading = tuple[str, str]  # a lemma and a tag


def case_of(form: str, opens_sentence: bool) -> Literal["capital", "small", "either"]:
    return "small" if form == form.lower() else "either" if opens_sentence else "capital"


def _spelt(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.lower().replace("’", "'").split()))


class Tagger:
    """Weighs how often a form has each reading against the words on either side of it."""

    def __init__(self, resource: Resource, dictionary: Dictionary) -> None:
        self._dictionary, wordnet = dictionary, resource.wordnet
        self._parents = taxonomy_of(wordnet)
        self._is_english = resource.is_english
        self._classes = english.CLASS_OF if self._is_english else {}
        self._stop_words = resource.stop_words | self._classes.keys()
        part = pl.col("pos").replace_strict(PART_OF_TAG, default="")
        seen = resource.scan("forms").collect().join(resource.words, on="word")
        forms = pl.concat(
            [
                seen.select("form", "spelling", part=part, count="count"),
                wordnet.irregular_forms.rename({"lemma": "spelling"}).with_columns(count=0),
            ],
            how="diagonal_relaxed",
        ).sort(pl.all())
        self._forms: dict[str, list[tuple[str, str, int]]] = {}
        for form, lemma, part_of_speech, count in forms.iter_rows():
            self._forms.setdefault(form, []).append((lemma, part_of_speech, count))
        self.readings = lru_cache(100_000)(self._readings)

    def tokens(self, text: str) -> Iterator[Token]:
        pieces = _PIECE.finditer(text)
        ahead = deque(islice(pieces, _MOST_PIECES + 1))
        number, position, previous, opens = 0, 0, "", True
        # The passage so far: its content words, its first character and its first position.
        held: list[Token] = []
        begin, first = 0, 0
        while ahead:
            length = self._term_length(text, ahead)
            start, end = ahead[0].start(), ahead[length - 1].end()
            form, spelt = text[start:end], _spelt(text[start:end])
            following = _spelt(ahead[length][0]) if length < len(ahead) else ""
            is_content = (
                spelt not in self._stop_words
                or (previous, self._classes.get(spelt)) in english.CONTENT_AFTER
                or (previous == "determiner" and len(form) > 1 and form.isupper())
            )
            if is_content and any(map(str.isalpha, form)) and self.readings(spelt):
                case = case_of(form, opens)
                lemma, tag = self._likeliest(spelt, case, previous, following)
                held.append(Token(Word(lemma, tag[:1], case), form, position, start, end))
                previous = previous if tag == "r" else tag
            elif spelt != "not":
                previous = self._classes.get(spelt, "n" if form[0].isalnum() else "")
            closes = spelt in ("", ".", "!", "?") and not text[end : end + 1].isdigit()
            opens = (opens or closes) and not form[0].isalnum()
            position += 1 if spelt else _PARAGRAPH_GAP
            for _ in range(length):
                ahead.popleft()
            ahead.extend(islice(pieces, length))
            if closes or not ahead or position - first >= PASSAGE_TERMS:
                sentence = Sentence(number, begin, end)
                yield from (token._replace(sentence=sentence) for token in held)
                held, number, begin, first = [], number + closes, end, position

    def _term_length(self, text: str, ahead: deque[re.Match[str]]) -> int:
        """How many pieces make the longest term that starts here, such as `New York` or `C++`."""
        longest, start = 1, ahead[0].start()
        for length in range(2, min(len(ahead), _MOST_PIECES) + 1):
            last = ahead[length - 1]
            # The last word may be inflected, and so may a verb before its particle.
            stem = _spelt(text[start : last.start() + 1])
            is_phrasal = length == 2 and last[0].lower() in english.PARTICLES
            if not stem[:1].isalnum() or not (
                is_phrasal or self._dictionary.has_words_starting(stem)
            ):
                break
            written = text[start : last.end()]
            readings = self.readings(spelt := _spelt(written))
            if last[0].strip() and any(self._is_one_term(written, spelt, *one) for one in readings):
                longest = length
        return longest

    def _is_one_term(self, written: str, spelt: str, lemma: str, tag: str) -> bool:
        words = lemma.split()
        if len(words) == 1:
            # A full stop belongs to "U.S.", but seldom to "fig."
            return not spelt.endswith(".") or spelt.count(".") > 1 or len(spelt) < 4
        if tag.startswith("v"):
            return len(words) == 2 and words[1] in english.PARTICLES
        if tag not in ("n", "") or words[0] in self._stop_words or words[-1] in self._stop_words:
            return False
        term, dictionary = self._dictionary.terms[lemma], self._dictionary
        listings = dictionary.senses, dictionary.synsets
        if written == written.lower() and not any(one.has_small(term, "n") for one in listings):
            return False
        return any(dictionary.senses.parts(term)) or not self._is_plain(lemma)

    def _is_plain(self, compound: str) -> bool:
        """Whether the corpus's senses of its words will do: a mouse button is a button."""
        dictionary, head = self._dictionary, compound.rpartition(" ")[2]
        terms = [dictionary.terms[word] for word in compound.split() if word in dictionary.terms]
        if head not in dictionary.terms or not any(
            dictionary.senses.has_small(t, "n") for t in terms
        ):
            return False
        own, heads = (
            dictionary.synsets.ids[dictionary.meanings(Word(lemma, "n"))[1].rows]
            for lemma in (compound, head)
        )
        return bool({*own, *self._parents[own].indices} & {*heads})

    def _readings(self, form: str) -> dict[Reading, float]:
        """Each reading with its share of WordNet's tag counts plus that of the corpus's counts."""
        options = {(form, part): 1.0 for part in ("n", "v", "a", "r", "")}
        if self._is_english:
            first, space, rest = form.partition(" ")
            # A noun inflects at its end, and a phrasal verb at its start.
            for inflected, tail in {(form, ""), (first, space + rest)}:
                for lemma, tag in _regular_readings(inflected):
                    if tag[0] == "v" or not tail:
                        options[lemma + tail, tag] = 0.02 if tag == "a" else 0.3
                for lemma, part, count in self._forms.get(inflected, ()):
                    if not count and (part == "v" or not tail):
                        options[lemma + tail, _tag(inflected, lemma, part)] = 0.4
        listed: Counter[Reading] = Counter()
        induced: Counter[Reading] = Counter()
        for (lemma, tag), share in sorted(options.items()):
            if (term := self._dictionary.terms.get(lemma)) is not None:
                for uses, listing in ((listed, "synsets"), (induced, "senses")):
                    for part, _, use in getattr(self._dictionary, listing).parts(term):
                        if part == tag[:1] or (not part and (lemma, tag) in listed):
                            uses[lemma, tag] += share * use
        seen: Counter[Reading] = Counter()
        for lemma, part, count in self._forms.get(form, ()):
            seen[lemma, _tag(form, lemma, part)] += count
        readings: dict[Reading, float] = {}
        for uses in (listed, +seen or induced):
            for reading, use in uses.items():
                readings[reading] = readings.get(reading, 0) + use / uses.total()
        # A word that senses only mention has no meaning to choose, but is context for others.
        return readings or ({(form, ""): 1} if form in self._dictionary.terms else {})

    def _likeliest(self, form: str, case: str, previous: str, following: str) -> Reading:
        after = english.AFTER.get(previous, {}) if self._is_english else {}
        next_class = self._classes.get(following, "word" if following[:1].isalnum() else "mark")
        before = english.BEFORE.get(next_class, {}) if self._is_english else {}

        def odds(reading: Reading) -> float:
            tag = reading[1]
            fits_case = 0.1 if case == "capital" and tag[:1] in ("v", "r") else 1
            return self.readings(form)[reading] * after.get(tag, 1) * before.get(tag, 1) * fits_case

        return max(self.readings(form), key=odds)


def _regular_readings(form: str) -> Iterator[Reading]:
    for rule in language("en").inflections:
        if form.endswith(rule.ending) and len(form) > len(rule.ending) + 1:
            yield from ((rule.undo(form), tag) for tag in rule.tags)


def _tag(form: str, lemma: str, part: str) -> str:
    if part != "v" or form == lemma or form.endswith("s"):
        return part
    return "ving" if form.endswith("ing") else "ved"
