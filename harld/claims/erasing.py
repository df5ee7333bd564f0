"""Taking erased words out of every table of a release."""

import dataclasses
from collections.abc import Collection

import polars as pl

from harld.claims.excluding import without_words
from harld.core.erasure import revealed
from harld.core.exclusion import Exclusion, mentions
from harld.core.tables import Alignment, History, Inventory, Tables

# These hold ids, tags and a lexicon's credit, in which a word would be met only by chance.
_NO_WORDS = {"pos", "lexicon", "synset", "iri", "ili", "action", "date", "name", "contents"}


def erased_terms(marks: Collection[str], *tables: Tables) -> list[str]:
    """The erased terms that any text in these tables holds."""
    frames = (frame for one in tables for name, frame in vars(one).items() if name != "lexicons")
    texts = (frame.select(pl.col(pl.String).exclude(_NO_WORDS)) for frame in frames)
    return revealed(marks, (column for frame in texts for column in frame))


def erased(
    inventory: Inventory, alignment: Alignment, marks: Collection[str]
) -> tuple[Inventory, Alignment]:
    if not (terms := erased_terms(marks, inventory, alignment)):
        return inventory, alignment
    inventory, alignment = without_words(inventory, alignment, Exclusion(tuple(terms)))
    lemma = pl.lit(inventory.words["lemma"]).gather("word")
    has_picture_of = pl.any_horizontal(
        mentions(pl.col(name), terms) for name in ("url", "page", "author")
    )
    inventory = dataclasses.replace(
        inventory,
        senses=inventory.senses.with_columns(pl.coalesce(_blanked("title", terms), lemma)),
        forms=inventory.forms.filter(~mentions(pl.col("form"), terms)),
        examples=inventory.examples.with_columns(_blanked("source", terms)),
        images=inventory.images.filter(~has_picture_of.fill_null(False)),
    )
    evidence = pl.col("evidence").list.filter(~mentions(pl.element(), terms))
    return inventory, dataclasses.replace(
        alignment,
        links=alignment.links.with_columns(evidence),
        types=alignment.types.with_columns(evidence),
        synsets=alignment.synsets.with_columns(_blanked(c, terms) for c in ("label", "definition")),
    )


def erased_history(history: History, marks: Collection[str]) -> History:
    terms = erased_terms(marks, history)
    is_other = ~mentions(pl.col("lemma"), terms)
    title = pl.coalesce(_blanked("title", terms), "lemma")
    texts = (_blanked(name, terms) for name in ("value", "author", "note"))
    return History(
        retired=history.retired.filter(is_other).with_columns(title),
        kept_entries=history.kept_entries.filter(is_other),
        corrections=history.corrections.filter(is_other).with_columns(texts),
    )


def _blanked(column: str, terms: list[str]) -> pl.Expr:
    return pl.when(~mentions(pl.col(column), terms)).then(column)
