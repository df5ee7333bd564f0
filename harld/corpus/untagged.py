"""What can be told of bare tokens from punctuation and a language's stop words."""

import re

import numpy as np
import polars as pl

from harld.corpus.terms import is_word
from harld.languages import Language

_SENTENCE_END = r"^[.!?…。！？؟۔।॥።]+$"
# A term is one symbol: a word (N), Determiner, Conjunction, comma, or anything else.
_LIST = re.compile(r"N(?:(?:,C?|C)D?N{1,3})+")
_LAST_WORD = re.compile(r"N(?!N)")


def guess_tags(tokens: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Fill a table of tokens as a parser would, taking every word but the stop words for a noun."""
    form, lower, sentence = pl.col("form"), pl.col("lower"), pl.col("sentence")
    opens = sentence.ne_missing(sentence.shift()) | form.str.contains(_SENTENCE_END).shift()
    tokens = tokens.with_columns(lower=form.str.to_lowercase(), opens=opens.fill_null(True))
    tokens = tokens.with_columns(sentence=pl.col("opens").cum_sum(), lemma=_uncapitalized(tokens))
    upos = (
        pl.when(lower.is_in(language.determiners))
        .then(pl.lit("DET"))
        .when(lower.is_in(language.conjunctions))
        .then(pl.lit("CCONJ"))
        # "US" and "WHO" are words.
        .when(lower.is_in(language.stop_words) & ~form.str.contains(r"^\p{Lu}{2}"))
        .then(pl.lit("X"))
        .when(~is_word(form) | form.str.contains(r"^['’]"))
        .then(pl.lit("X"))
        .when(pl.col("lemma") == lower)
        .then(pl.lit("NOUN"))
        .otherwise(pl.lit("PROPN"))
    )
    return tokens.with_columns(upos=upos, relation=pl.lit("compound")).with_columns(
        pos=pl.when(pl.col("upos").is_in(["NOUN", "PROPN"])).then(pl.lit("NN"))
    )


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
