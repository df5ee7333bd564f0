"""Finding listed multiword terms among a shard's tokens."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl

from harld.core.files import read_lines

_LONGEST = 9  # tokens
_NOUNS = ("NOUN", "PROPN")
_MODIFIERS = ("compound", "amod", "nmod", "flat", "punct")
# "World War II" and "al-Qaeda", but not "vitamin C" or "English horn".
_NAME = r"^\p{Lu}.*[ -]\P{Ll}[^ -]*$|[ -]\p{Lu}\p{Ll}[^ -]*$"
# From Thai on come the scripts that leave no space between words.
_TOKEN_END = re.compile(r"\w(?!\w)|[^\w\s]|[^\0-\u0dff]")


def read_term_list(path: Path, encoding: str) -> list[str]:
    """The first column of each line."""
    cells = (line.partition("\t")[0].split() for _, line in read_lines(path, encoding))
    return [" ".join(words) for words in cells if words]


class Multiwords:
    """A list of terms such as "United States", ready for matching."""

    def __init__(self, terms: Iterable[str]) -> None:
        term = pl.Series("term", sorted(set(terms)), pl.String)
        self.terms = term.to_frame().with_columns(key=pl.col("term").str.to_lowercase())
        prefixes = {key[: m.end()] for key in self.terms["key"] for m in _TOKEN_END.finditer(key)}
        self.prefixes = pl.Series("key", list(prefixes), pl.String).to_frame()

    def find(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """Matches that don't overlap, longest first: `start`, `end`, `head`, `term`, `pos`."""
        matches = _with_noun_head(self._candidates(tokens), tokens)
        term, text = pl.col("term"), pl.col("text")
        # A sentence may capitalize a term, but "the white house" is not the White House.
        fits = (term.str.slice(1) == text.str.slice(1)) | (
            (term == term.str.to_lowercase()) & (pl.col("upos") == "NOUN")
        )
        # "the Alps" is the word "Alps" with an article, unlike "The Hague".
        has_article = (pl.lit(tokens["upos"]).gather("start") == "DET") & term.str.contains(
            r"^\p{Ll}+ "
        )
        matches = matches.filter(fits, ~has_article).sort(
            pl.col("start") - pl.col("end"), "start", term != text, "inflected", "term"
        )
        is_name = term.str.contains(_NAME)
        return matches.filter(_free_spans(matches, len(tokens))).select(
            "start",
            "end",
            "head",
            "term",
            pos=pl.when(is_name).then(pl.lit("NP")).otherwise(pl.lit("NN")),
        )

    def rows_of(self, tokens: pl.DataFrame) -> pl.Series:
        """The rows of all tokens that spell a term or a part of one, however they are parsed."""
        keys = self.terms["key"].implode()
        is_term = pl.col("lower").is_in(keys) | pl.col("lemma").str.to_lowercase().is_in(keys)
        spans = self._candidates(tokens).select(row=pl.int_ranges("start", pl.col("end") + 1))
        return pl.concat([tokens.filter(is_term)["row"], spans.explode("row")["row"].drop_nulls()])

    def _candidates(self, tokens: pl.DataFrame) -> pl.DataFrame:
        def at_end(column: str) -> pl.Expr:
            return pl.lit(tokens[column]).gather("end")

        def extended(spans: pl.DataFrame, column: str, known: pl.DataFrame) -> pl.DataFrame:
            spans = spans.with_columns(text=pl.col("stem") + at_end(column))
            return spans.with_columns(key=pl.col("text").str.to_lowercase()).join(known, on="key")

        spans = tokens.select(start="row", end="row", text="form", key="lower")
        spans = spans.join(self.prefixes, on="key", how="semi")
        found = []
        for _ in range(_LONGEST - 1):
            spans = (
                spans.filter(pl.col("end") < len(tokens) - 1)
                .select(
                    "start",
                    stem=pl.when(at_end("space")).then(pl.col("text") + " ").otherwise("text"),
                    sentence=at_end("sentence"),
                    end=pl.col("end") + 1,
                )
                .filter(pl.col("sentence") == at_end("sentence"))
            )
            inflected = spans.filter(at_end("form") != at_end("lemma"))
            found.append(extended(inflected, "lemma", self.terms).with_columns(inflected=False))
            spans = extended(spans, "form", self.prefixes)
            found.append(spans.join(self.terms, on="key").with_columns(inflected=True))
            if spans.is_empty():
                break
        return pl.concat(found).select("start", "end", "text", "term", "inflected")


def _with_noun_head(matches: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    """Keep the spans that the parse treats as one noun, and name that `head`."""
    members = (
        matches.select("start", "end")
        .unique()
        .with_columns(row=pl.int_ranges("start", pl.col("end") + 1))
        .explode("row")
        .join(tokens.select("row", "head", "relation"), on="row")
    )
    leaves_span = ~pl.col("head").is_between("start", "end") | (pl.col("head") == pl.col("row"))
    spans = (
        members.filter(leaves_span)
        .group_by("start", "end")
        .agg(
            head=pl.col("row").max(),
            last_phrase=pl.col("row").filter(~pl.col("relation").is_in(_MODIFIERS)).min(),
        )
        # In "programming language theory" both words may modify the third.
        .filter(pl.col("last_phrase").fill_null(pl.col("head")) == pl.col("head"))
        .with_columns(upos=pl.lit(tokens["upos"]).gather("head"))
    )
    return matches.join(spans.filter(pl.col("upos").is_in(_NOUNS)), on=["start", "end"])


def _free_spans(matches: pl.DataFrame, length: int) -> np.ndarray:
    """Which matches overlap no earlier one."""
    taken = bytearray(length)
    free = np.zeros(len(matches), bool)
    for i, (start, end) in enumerate(matches.select("start", "end").iter_rows()):
        if not any(taken[start : end + 1]):
            taken[start : end + 1] = b"\1" * (end + 1 - start)
            free[i] = True
    return free
