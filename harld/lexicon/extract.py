"""The part of a lexicon that a release carries with its links."""

from typing import NamedTuple

import polars as pl

from harld.core.tables import Alignment, Id
from harld.lexicon.model import Lexicon
from harld.lexicon.taxonomy import with_ancestors

_MATCHES = Alignment().links.drop("lexicon").cast({"synset": Id})


class Matches(NamedTuple):
    """The tables of an `Alignment` to one lexicon, which name a synset by its row."""

    links: pl.DataFrame = _MATCHES
    types: pl.DataFrame = _MATCHES
    gaps: pl.DataFrame = _MATCHES.select("sense", "confidence", "asserted")
    ancestors: pl.DataFrame = _MATCHES.select("sense", "synset", "confidence")


def to_alignment(lexicon: Lexicon, matches: Matches) -> Alignment:
    """Name the matched synsets by their ids, and describe them and all their ancestors.

    Of a restricted lexicon only the ids are kept: even evidence would tell what its glosses say.
    """
    links, types, gaps, ancestors = matches
    if lexicon.is_restricted:
        ancestors = ancestors.clear()
        blank = lexicon.synsets.with_columns(ili=None, definition=None)
        lexicon = Lexicon(about=lexicon.about, synsets=blank)
        links, types = (m.with_columns(pl.col("evidence").list.head(0)) for m in (links, types))

    def named(matches: pl.DataFrame) -> pl.DataFrame:
        return matches.with_columns(
            lexicon=pl.lit(lexicon.name),
            synset=lexicon.synsets["id"].gather(matches["synset"]),
            confidence=pl.col("confidence").cast(pl.Float64).round(3),
        )

    return Alignment(
        links=named(links),
        types=named(types),
        gaps=gaps.with_columns(lexicon=pl.lit(lexicon.name)),
        ancestors=named(ancestors),
        synsets=_described(lexicon, pl.concat([links["synset"], types["synset"]])),
        lexicons=lexicon.about.with_columns(size=len(lexicon.synsets)),
    )


def _described(lexicon: Lexicon, matched: pl.Series) -> pl.DataFrame:
    wanted = with_ancestors(lexicon, matched)
    iris = lexicon.about["iri_prefix"].item() + lexicon.synsets["id"]
    parent_iris = lexicon.parents.with_columns(parents=iris.gather(lexicon.parents["target"]))
    labels = lexicon.senses.group_by("synset").agg(label=pl.first("lemma"))
    return (
        lexicon.synsets.with_columns(iri=iris)
        .filter(pl.col("synset").is_in(wanted.implode()))
        .join(labels, on="synset", how="left")
        .join(parent_iris.group_by(synset="source").agg("parents"), on="synset", how="left")
        .with_columns(pl.col("parents").fill_null([]), lexicon=pl.lit(lexicon.name), synset="id")
        .sort("synset")
    )
