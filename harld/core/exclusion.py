"""The words that a publisher keeps out of a build."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import polars as pl

from harld.core.languages import language
from harld.core.tables import is_name


@dataclass(frozen=True)
class Exclusion:
    terms: tuple[str, ...] = ()
    names: bool = False
    language: str = "en"

    def __bool__(self) -> bool:
        return bool(self.terms) or self.names

    def with_regular_forms(self) -> "Exclusion":
        """For text with no lemmas, where "plans" must go though "plan" never occurs."""
        forms = tuple(
            term.removesuffix(rule.replacement) + rule.ending
            for term in self.terms
            for rule in language(self.language).untagged_inflections
            if term.endswith(rule.replacement)
        )
        return replace(self, terms=self.terms + forms)

    def is_excluded_name(self) -> pl.Expr:
        """For rows with `lemma` and `pos`. A tagger takes many a name for a noun, so a capital
        counts too, in a language where it can."""
        is_capital = pl.col("lemma").str.contains(r"^\p{Lu}\p{Ll}")
        tells = not language(self.language).capitalizes_nouns
        return (is_name() | (is_capital & tells)).fill_null(False) & self.names


def mentions(text: pl.Expr, terms: Iterable[str]) -> pl.Expr:
    """Whether a text has any of the terms as whole words, in any letter case or punctuation."""
    plain = pl.select(spaced(pl.lit(pl.Series(list(terms), dtype=pl.String)))).to_series()
    patterns = pl.lit(plain.filter(plain != " ").to_list(), pl.List(pl.String))
    return spaced(text).str.contains_any(patterns)


def clue_words() -> pl.Expr:
    """A clue's `feature` without its relation, which is no word of the corpus."""
    return pl.col("feature").str.replace(r":-?[a-z]+(_|$)", " ")


def spaced(text: pl.Expr) -> pl.Expr:
    """The text's words in lower case, with a space before and after each."""
    lower = text.str.normalize("NFC").str.to_lowercase()
    return (" " + lower + " ").str.replace_all(r"[^\p{L}\p{M}\p{N}]+", " ")
