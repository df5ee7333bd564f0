"""Mending a lemmatizer's guesses, so that each lemma is attested in the corpus or is listed.

A lemmatizer that doesn't know a word cuts an ending off anyway: "transfected" gives "transfecte",
and "measles" gives "measle". The rest of the corpus and a lexicon's words tell better.
"""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from harld.core.languages import Language
from harld.lexicon.model import Lexicon

# A row for each kind of token whose lemma changes. If nothing is `mended`, it is not a word.
NO_MENDS = pl.Schema(dict.fromkeys(("form", "upos", "lemma", "mended"), pl.String)).to_frame()
_TAGS = {"NOUN": ("n",), "VERB": ("v", "ved", "ving"), "ADJ": ("a",)}
_ACRONYM = re.compile(r"[A-Z][A-Z\d]+s?")
_DOUBLED = re.compile(r"(\w)\1$")
# The lemmatizer's guess stands unless a rival is over this many times as common.
_BENEFIT_OF_DOUBT = 10
_STRAY_TAGS = 2  # are no evidence
# A reading that the lexicon lacks is a tagging error if it has less of its form's uses than this:
# "Clinton" as an adjective, or "predicts" as a noun.
_LEAST_SHARE = 0.1
# A short form with a hyphen after this much of its uses is a prefix, as "co" and "anti" are.
_BOUND_SHARE = 0.8


def mend_lemmas(shards: Sequence[Path], language: Language, lexicon: Lexicon) -> pl.DataFrame:
    """Rows like those of `NO_MENDS`. The lexicon may be empty."""
    tokens = pl.scan_parquet(list(shards), glob=False)
    key, uses = ["form", "upos", "lemma"], pl.col("len")
    is_bound = ~pl.col("space") & (pl.col("form").shift(-1) == "-")
    counted = tokens.with_columns(bound=is_bound).group_by(key).agg(pl.len(), pl.sum("bound"))
    kinds = counted.collect(engine="streaming")
    is_prefix = pl.sum("bound").over("form") >= _BOUND_SHARE * uses.sum().over("form")
    prefixes = kinds.filter(is_prefix, pl.col("form").str.contains(r"^\p{Ll}{1,5}$"))["form"]
    kinds = kinds.with_columns(share=uses.sum().over("form", "upos") / uses.sum().over("form"))
    kinds = kinds.filter(pl.col("upos").is_in(_TAGS)).sort(uses, *key)
    words = _Words(kinds.select(*key, uses), language, lexicon)
    mended = [words.lemma(*kind) for kind in kinds.select(*key, "share").iter_rows()]
    kinds = kinds.select(*key, mended=pl.Series(mended, dtype=pl.String))
    kinds = kinds.with_columns(pl.when(~pl.col("form").is_in(prefixes.implode())).then("mended"))
    return kinds.filter(pl.col("mended").ne_missing(pl.col("lemma")))


class _Words:
    """What the corpus and the lexicon say of each spelling, in each part of speech."""

    def __init__(self, kinds: pl.DataFrame, language: Language, lexicon: Lexicon) -> None:
        self._language, self._listed = language, lexicon.words()
        irregular = lexicon.irregular_forms.group_by("form", "part").agg(pl.col("lemma").sort())
        self._irregular = {(form, part): lemmas for form, part, lemmas in irregular.iter_rows()}
        self._uses: Counter[tuple[str, str]] = Counter()  # of each form, as it is spelt
        self._as_lemma: Counter[tuple[str, str]] = Counter()  # of each that is its own lemma
        self._spelling: dict[tuple[str, str], str] = {}  # the commonest, since it comes last
        for form, upos, lemma, count in kinds.iter_rows():
            self._uses[form, upos] += count
            self._as_lemma[form.lower(), upos] += count * (form.lower() == lemma.lower())
            self._spelling[form.lower(), upos] = form

    def lemma(self, form: str, upos: str, guess: str, share: float) -> str | None:
        """`share` is the part of the form's uses that have this part of speech."""
        if upos == "NOUN" and _ACRONYM.fullmatch(form):
            singular = form.removesuffix("s")
            return singular if self._is_known(singular.lower(), upos) else form
        word = self._lower_lemma(form.lower(), upos, guess.lower())
        if word is None:
            return None
        spelt = guess if word == guess.lower() else word
        is_listed = self._is_listed(word, upos)
        if is_listed and word == guess.lower():
            return spelt
        if self._listed and not is_listed and share < _LEAST_SHARE:
            return None
        # The lemmatizer lowers all capitals, also those of "siRNA".
        usual = self._spelling.get((word, upos), word)
        is_rare = _BENEFIT_OF_DOUBT * self._uses[spelt, upos] < self._uses[usual, upos]
        return usual if is_rare or not self._uses[spelt, upos] else spelt

    def _lower_lemma(self, form: str, upos: str, guess: str) -> str | None:
        as_lemma = self._as_lemma
        # "species" is its own lemma more often than "specie" is.
        is_invariant = as_lemma[form, upos] > max(as_lemma[guess, upos], _STRAY_TAGS)
        irregular = self._irregular.get((form, _TAGS[upos][0]), [])
        is_own = form == guess or (upos == "NOUN" and is_invariant)
        if is_own and (not irregular or self._is_listed(form, upos)):
            return form
        stems = [guess, *irregular, *self._stems(form, upos)]
        # A lemmatizer takes the first reading of an irregular form, so "taxes" is of "taxis".
        benefit = 1 if irregular else _BENEFIT_OF_DOUBT
        if not irregular and as_lemma[guess, upos] > _STRAY_TAGS and self._is_listed(guess, upos):
            return guess

        def support(stem: str) -> int:
            return (1 + as_lemma[stem, upos]) * (benefit if stem == guess else 1)

        if listed := [stem for stem in stems if self._is_listed(stem, upos)]:
            return max(listed, key=support)
        if self._is_listed(form, upos):
            return form
        if attested := [stem for stem in stems if self._is_known(stem, upos)]:
            return max(attested, key=support)
        # An English noun that is only ever plural can head an entry. A verb's form can't.
        return form if upos == "NOUN" and self._language.inflections else None

    def _stems(self, form: str, upos: str) -> list[str]:
        rules = (rule for rule in self._language.inflections if set(rule.tags) & set(_TAGS[upos]))
        stems = [rule.undo(form) for rule in rules if form.endswith(rule.ending)]
        return stems + [stem[:-1] for stem in stems if upos != "NOUN" and _DOUBLED.search(stem)]

    def _is_listed(self, word: str, upos: str) -> bool:
        return (word, _TAGS[upos][0]) in self._listed

    def _is_known(self, word: str, upos: str) -> bool:
        return (word, upos) in self._spelling or self._is_listed(word, upos)
