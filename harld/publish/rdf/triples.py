"""Building N-Triples lines a column at a time."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from harld.core.iris import Iris
from harld.core.settings.publication import SiteSettings
from harld.core.tables import fixed_point

_ESCAPES = {chr(code): f"\\u{code:04X}" for code in (*range(32), 0x7F, 0x85, 0x2028, 0x2029)}
_ESCAPES |= {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}

# A column of N-Triples terms, or one prefixed name.
Term = pl.Expr | str


def iri(*parts: pl.Expr | str) -> pl.Expr:
    """The IRI that joins the parts; a string is a constant, not a column."""
    return pl.concat_str(pl.lit(p) if isinstance(p, str) else p for p in ("<", *parts, ">"))


def string(column: str | pl.Expr) -> pl.Expr:
    text = pl.col(column) if isinstance(column, str) else column
    return '"' + text.str.replace_many(_ESCAPES) + '"'


@dataclass(frozen=True)
class Writer:
    """Spells terms and triples for one site."""

    iris: Iris
    language: str

    @classmethod
    def of(cls, settings: SiteSettings) -> Self:
        return cls(settings.iris, settings.language.lower())

    def text(self, column: str | pl.Expr) -> pl.Expr:
        return string(column) + f"@{self.language}"

    def decimal(self, column: str) -> pl.Expr:
        return '"' + fixed_point(pl.col(column)) + f'"^^<{self.iris.expand("xsd:decimal")}>'

    def integer(self, column: str) -> pl.Expr:
        return pl.format(f'"{{}}"^^<{self.iris.expand("xsd:integer")}>', column)

    def part(self, name: str) -> pl.Expr:
        """A part of the data set: `lexicon`, `concepts` or `corpus`."""
        return iri(self.iris.base, name)

    def lines(self, rows: pl.DataFrame, *triples: tuple[Term, str, Term]) -> pl.Series:
        """Each triple for each row. A triple with a null term is left out."""
        parts = []
        for subject, predicate, value in triples:
            terms = self._term(subject), self._term(predicate), self._term(value), pl.lit(".")
            parts.append(rows.with_columns(line=pl.concat_str(terms, separator=" "))["line"])
        return pl.concat(parts).drop_nulls()

    def _term(self, term: Term) -> pl.Expr:
        return pl.lit(f"<{self.iris.expand(term)}>") if isinstance(term, str) else term
