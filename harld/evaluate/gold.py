"""Senses whose right synset is known with no labelling: those of words that have only one."""

import dataclasses
import hashlib
from collections.abc import Iterable

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.core.matrices import cells_at
from harld.core.tables import Inventory
from harld.lexicon.model import PART_OF_TAG, Lexicon, lookup_key

FREQUENT = 150
_SYLLABLES = pl.Series([first + vowel for first in "bdfgklmnprstv" for vowel in "aeiou"])
_POS = pl.col("pos")
KINDS = {
    "common nouns": _POS == "NN",
    f"common nouns seen {FREQUENT} times": (_POS == "NN") & (pl.col("frequency") >= FREQUENT),
    "names": _POS == "NP",
    "verbs": _POS == "VB",
    "adjectives": _POS == "JJ",
    "untagged words": _POS == "",
}


def draw(keys: Iterable[object], seed: object) -> pl.Series:
    """A number from 0 to 1 for each key, the same on every machine and in any company."""
    digests = (hashlib.sha256(f"{seed} {key}".encode()).digest() for key in keys)
    return pl.Series([int.from_bytes(d[:6]) / 2**48 for d in digests], dtype=pl.Float64)


def listed(lexicon: Lexicon) -> pl.DataFrame:
    """The lexicon's senses, with the number of `meanings` of their lemma in their part."""
    senses = lexicon.senses.join(lexicon.synsets.select("synset", "part"), on="synset")
    capital = pl.col("lemma") != pl.col("lemma").str.to_lowercase()
    senses = senses.with_columns(key=lookup_key(), capital=capital).sort("synset", "lemma")
    return senses.unique(["synset", "key"], keep="first", maintain_order=True).with_columns(
        meanings=pl.len().over("key", "part"), all_meanings=pl.len().over("key")
    )


def one_meaning_senses(inventory: Inventory, lexicon: Lexicon) -> pl.DataFrame:
    """The main `sense` of each word with one `synset`, and whether it is `held_out` of training."""
    senses = inventory.senses.filter("induced").sort("word", -pl.col("share"), "sense")
    mains = senses.unique("word", keep="first").select("word", "sense")
    words = inventory.words.join(mains, on="word").with_columns(key=lookup_key())
    found = words.join(listed(lexicon), on="key", suffix="_listed")
    pos, capital = pl.col("pos"), pl.col("lemma") != pl.col("lemma").str.to_lowercase()
    is_sole = (
        pl.when(pos == "")
        .then(pl.col("all_meanings") == 1)
        .otherwise(
            (pos.replace_strict(PART_OF_TAG, default="") == pl.col("part"))
            & (pl.col("meanings") == 1)
        )
    )
    # "Apple" is no sense of "apple"; and a name's tag and its letter case must agree.
    agrees = (capital == pl.col("capital")) & (
        ~pos.is_in(["NN", "NP"]) | (capital == (pos == "NP"))
    )
    found = found.filter(is_sole, agrees).sort("sense")
    held_out = draw(lexicon.synsets["id"].gather(found["synset"]), "split") < 1 / 3
    return found.select("sense", "word", "lemma", "pos", "frequency", "synset", held_out=held_out)


def some(cases: pl.DataFrame, count: int, seed: object) -> pl.DataFrame:
    """At most so many cases, drawn at random."""
    return cases.sort(draw(cases["lemma"], seed), "sense").head(count).sort("sense")


def with_aliases(cases: pl.DataFrame, lexicon: Lexicon, seed: object) -> pl.DataFrame:
    """The cases whose synset has an ambiguous lemma too, with one such as their `alias`."""
    aliases = listed(lexicon).filter(pl.col("meanings") > 1).select("synset", alias="lemma")
    found = cases.join(aliases, on="synset")
    found = found.with_columns(lot=draw(found["lemma"] + " " + found["alias"], seed))
    return found.sort("sense", "lot").unique("sense", keep="first", maintain_order=True).drop("lot")


def with_unknown_names(cases: pl.DataFrame) -> pl.DataFrame:
    """The cases with an `alias` that no lexicon has, in the same letter case."""
    numbers = (draw(cases["lemma"], "alias") * len(_SYLLABLES) ** 4).cast(pl.Int64)
    places = (numbers // len(_SYLLABLES) ** power % len(_SYLLABLES) for power in range(4))
    name = pl.concat_str(*(pl.lit(_SYLLABLES.gather(place)) for place in places))
    is_capital = pl.col("lemma").str.contains(r"^\p{Lu}")
    return cases.with_columns(
        alias=pl.when(is_capital).then(name.str.to_titlecase()).otherwise(name)
    )


def renamed(inventory: Inventory, cases: pl.DataFrame) -> Inventory:
    """The inventory with each case's word called by its `alias`, wherever it occurs."""
    words = inventory.words.join(
        cases.select("word", "alias"), on="word", how="left", maintain_order="left"
    )
    return dataclasses.replace(
        inventory, words=words.with_columns(lemma=pl.coalesce("alias", "lemma"))
    )


def withheld(lexicon: Lexicon, synsets: pl.Series) -> Lexicon:
    """The lexicon with no word for these synsets."""
    senses = lexicon.senses.filter(~pl.col("synset").is_in(synsets.implode()))
    return dataclasses.replace(lexicon, senses=senses)


def steps_up(steps: csr_array, synsets: pl.Series, types: pl.Series) -> np.ndarray:
    """How far above each synset its type is, by `ancestor_steps`: under 1 for no ancestor."""
    return np.asarray(
        cells_at(steps[synsets.to_numpy()], np.arange(len(types)), types.to_numpy()) - 1
    )
