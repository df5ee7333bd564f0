"""What can be told of bare tokens from punctuation and a language's stop words."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from harld.core.languages import Language
from harld.corpus.shapes import is_word

NO_STEMS = pl.Schema({"lemma": pl.String, "stem": pl.String}).to_frame()
_MOST_USES_PER_STEM_USE = 20
_CLITIC = "^n?['’]"
_END = r"^[.!?…。！？؟۔।॥።]+$"
# A term is one symbol: a word (N), Determiner, Conjunction, comma, or anything else.
_LIST = re.compile(r"N(?:(?:,C?|C)D?N{1,3})+")
_LAST_WORD = re.compile(r"N(?!N)")


def find_stems(shards: Sequence[Path], language: Language) -> pl.DataFrame:
    """The `stem` of each lower-case `lemma` that is a word of the corpus with an ending added."""
    lemma = pl.col("lemma")
    uses = pl.scan_parquet(list(shards), glob=False).group_by(lemma="form").len()
    words = uses.filter(lemma.str.contains(r"^\p{Ll}{3,}$"), ~lemma.is_in(language.stop_words))
    stems = words.collect(engine="streaming").select(stem="lemma", stem_uses="len")
    inflected = stems.select(lemma="stem", len="stem_uses")
    for ending in language.uninflected_endings:
        inflected = inflected.filter(~lemma.str.ends_with(ending))
    found = [NO_STEMS]
    for ending, replacement, _ in language.untagged_inflections:
        guesses = inflected.filter(lemma.str.ends_with(ending))
        guesses = guesses.with_columns(stem=lemma.str.strip_suffix(ending) + replacement)
        # "specie" is too rare to be the stem of "species".
        is_likely = pl.col("stem_uses") * _MOST_USES_PER_STEM_USE >= pl.col("len")
        found.append(guesses.join(stems, on="stem").filter(is_likely).select("lemma", "stem"))
    return pl.concat(found).unique("lemma", keep="first")


def guess_tags(tokens: pl.DataFrame, language: Language, stems: pl.DataFrame) -> pl.DataFrame:
    """Fill a table of tokens as a parser would, taking every word but the stop words for a noun."""
    form, sentence = pl.col("form"), pl.col("sentence")
    forms = tokens.select(form.unique()).with_columns(
        lower=form.str.to_lowercase(), upos=_word_class(language), ends=form.str.contains(_END)
    )
    tokens = tokens.drop("upos").join(forms, on="form", maintain_order="left")
    opens = sentence.ne_missing(sentence.shift()) | pl.col("ends").shift(fill_value=True)
    tokens = tokens.with_columns(opens=opens)
    tokens = tokens.with_columns(sentence=pl.col("opens").cum_sum(), lemma=_uncapitalized(tokens))
    is_noun = pl.col("upos") == "NOUN"
    is_name = is_noun & (pl.col("lemma") != pl.col("lower"))
    return tokens.drop("opens", "ends").with_columns(
        lemma=pl.col("lemma").replace(stems["lemma"], stems["stem"]),
        upos=pl.when(is_name).then(pl.lit("PROPN")).otherwise("upos"),
        pos=pl.when(is_noun).then(pl.lit("NN")),
        relation=pl.lit("compound"),
    )


def _word_class(language: Language) -> pl.Expr:
    form = pl.col("form")
    # "US" and "WHO" are no stop words.
    lower = pl.when(~form.str.contains(r"^\p{Lu}{2}")).then(form.str.to_lowercase())
    tests = {
        "DET": lower.is_in(language.determiners),
        "CCONJ": lower.is_in(language.conjunctions),
        "X": lower.is_in(language.stop_words) | ~is_word(form) | form.str.contains(_CLITIC),
    }
    tags = (pl.when(test).then(pl.lit(tag)) for tag, test in tests.items())
    return pl.coalesce(*tags, pl.lit("NOUN"))


def _uncapitalized(tokens: pl.DataFrame) -> pl.Series:
    """A sentence's first word loses its capital if it more often has none inside sentences."""
    inside = tokens.filter(~pl.col("opens")).group_by("form").len()
    first = (
        tokens.select("row", "form", "lower")
        .filter(tokens["opens"])
        .join(inside, on="form", how="left")
        .join(inside.select(lower="form", in_lower="len"), on="lower")
        .filter(pl.col("in_lower") >= pl.col("len").fill_null(0))
    )
    return tokens["form"].clone().scatter(first["row"], first["lower"])


def guess_lists(terms: pl.DataFrame) -> pl.DataFrame:
    """Add `first_conjunct`, joining the last words of the phrases in "A, B and C"."""
    symbol = pl.coalesce(
        pl.when(pl.col("pos").is_not_null()).then(pl.lit("N")),
        pl.when(pl.col("form") == ",").then(pl.lit(",")),
        pl.col("upos").replace_strict({"DET": "D", "CCONJ": "C"}, default="."),
    )
    symbols = terms.select(symbol.str.join("")).item()
    first = np.arange(len(terms))
    for match in _LIST.finditer(symbols):
        for member in _LAST_WORD.finditer(symbols, *match.span()):
            first[member.start()] = match.start()
    return terms.with_columns(first_conjunct=first, predicate=False)
