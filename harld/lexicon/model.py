"""One set of tables for every lexicon."""

from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import polars as pl

from harld.core.checksums import fingerprint, folder_fingerprint
from harld.core.resources import WORDNET_INDEX
from harld.core.tables import Id, Tables, table

PART_OF_TAG = {"NN": "n", "NP": "n", "VB": "v", "JJ": "a", "RB": "r"}
BORROWED_HYPERNYM = "ili_hypernym"  # not the lexicon's own, but Princeton's between its ILI ids
_UPWARD = ("hypernym", "instance_hypernym", BORROWED_HYPERNYM)


def lookup_key(lemma: str = "lemma") -> pl.Expr:
    """What a lemma is looked up by: neither letter case nor `_` for a space matters."""
    return pl.col(lemma).str.to_lowercase().str.replace_all("_", " ", literal=True)


@dataclass(frozen=True)
class Lexicon(Tables):
    # One row. `lexicon` is its short name; `restricted` keeps all but our links unpublished.
    about: pl.DataFrame = table(
        lexicon=pl.String,
        title=pl.String,
        language=pl.String,
        iri_prefix=pl.String,
        notice=pl.String,
        restricted=pl.Boolean,
    )
    # The IRI is `iri_prefix` + `id`. `part` is n, v, a or r; `topic` is the lexicographer file.
    synsets: pl.DataFrame = table(
        synset=Id,
        id=pl.String,
        part=pl.String,
        topic=pl.String,
        ili=pl.String,
        definition=pl.String,
    )
    # In each synset's own order. `rank` is the sense number, from 1; `count` is its tag count.
    senses: pl.DataFrame = table(
        synset=Id, lemma=pl.String, rank=pl.UInt16, count=pl.UInt32, key=pl.String
    )
    # Kinds are named as in WN-LMF. Of a pair of inverse relations, one direction is enough.
    relations: pl.DataFrame = table(source=Id, kind=pl.String, target=Id)
    # Lower-case content lemmas of the definition, or only of an example.
    gloss_words: pl.DataFrame = table(synset=Id, example=pl.Boolean, word=pl.String)
    irregular_forms: pl.DataFrame = table(form=pl.String, part=pl.String, lemma=pl.String)

    @classmethod
    def of_rows(cls, **rows: list[tuple]) -> Self:
        """A lexicon from rows that follow the columns above."""
        schemas = {field.name: field.metadata["schema"] for field in fields(cls)}
        return cls(**{name: pl.DataFrame(rows[name], schemas[name], orient="row") for name in rows})

    @property
    def language(self) -> str:
        return str(self.about["language"].item())

    @property
    def is_restricted(self) -> bool:
        return bool(self.about["restricted"].item())

    @property
    def name(self) -> str:
        return str(self.about["lexicon"].item())

    @cached_property
    def parents(self) -> pl.DataFrame:
        """The taxonomy, as `source` and its parent `target`."""
        upward = self.relations.filter(pl.col("kind").is_in(_UPWARD))
        return upward.select("source", "target").unique().sort("source", "target")

    def words(self) -> set[tuple[str, str]]:
        """Each lemma, as it is looked up, with its part of speech."""
        part = self.synsets["part"].gather(self.senses["synset"])
        return set(self.senses.select(lookup_key(), part).iter_rows())

    def multiword_nouns(self) -> list[str]:
        """Those with a number are left out: in a text, "June 14" is seldom Flag Day."""
        nouns = self.senses.join(self.synsets.filter(part="n"), on="synset", how="semi")["lemma"]
        is_wanted = nouns.str.contains("[ -]") & ~nouns.str.contains(r"^\d+ | \d+$")
        return nouns.filter(is_wanted).unique().sort().to_list()


@dataclass(frozen=True)
class Lexicons:
    """The folders of some lexicons' tables, and the IRI prefixes that the publisher gave them."""

    folders: list[Path]
    iri_prefixes: dict[str, str]

    def digest(self) -> str:
        return fingerprint(list(map(folder_fingerprint, self.folders)), self.iri_prefixes)

    def load(self) -> list[Lexicon]:
        prefix = pl.col("lexicon").replace_strict(self.iri_prefixes, default=pl.col("iri_prefix"))
        lexicons = map(Lexicon.load, self.folders)
        return [replace(one, about=one.about.with_columns(iri_prefix=prefix)) for one in lexicons]


def about(
    name: str, title: str, language: str, iri_prefix: str, notice: str, restricted: bool = False
) -> list[tuple]:
    """The rows of `Lexicon.about`. The name becomes part of file names and IRIs."""
    return [(name, title, language, iri_prefix, notice, restricted)]


@cache
def embedded_wordnet() -> Lexicon:
    """Princeton's WordNet 3.0, without its definitions and examples."""
    return Lexicon.load(WORDNET_INDEX)


def likelihood() -> pl.Expr:
    """A WordNet sense's tag count, smoothed by its rank."""
    return pl.col("count") + pl.col("rank").cast(pl.Float64) ** -0.7
