"""Finding the word by which a reader knows a class."""

import polars as pl

from harld.core.tables import Inventory
from harld.lexicon.model import PART_OF_TAG, Lexicon, likelihood, lookup_key

# The part of a lemma's uses that must mean the class. "Side" would be a poor name for a slope.
_CLEAR = 0.4


def class_names(
    inventory: Inventory, lexicon: Lexicon, links: pl.DataFrame, synsets: pl.Series
) -> pl.DataFrame:
    """The `synsets` with their lemmas, the best name of each first. `links` are the asserted ones.

    A row has the `synset`, `lemma` and `part`; any `word` of the inventory that is spelt so; and
    any sense of that word that links to the synset, as its `target`, with that `link`'s confidence.
    The lemma `is_first` in its synset, `is_clear` if it usually means that synset, and
    `is_familiar` if the corpus has its words.
    """
    senses = lexicon.senses.with_row_index("place").with_columns(
        pl.col("count").fill_null(0),
        pl.col("rank").fill_null(1),
        lexicon.synsets["part"].gather(lexicon.senses["synset"]),
        key=lookup_key(),
        lemma=pl.col("lemma").str.replace_all("_", " ", literal=True),
    )
    is_clear = likelihood() >= _CLEAR * likelihood().sum().over("key", "part")
    names = senses.with_columns(
        is_clear=is_clear, is_first=pl.col("synset").is_first_distinct()
    ).filter(pl.col("synset").is_in(synsets.implode()))

    words = inventory.words.filter(pl.col("pos") != "NP").select(
        "word",
        lemma=pl.col("lemma").str.replace_all("_", " ", literal=True),
        own_part=pl.col("pos").replace_strict(PART_OF_TAG, default=None),
    )
    spelt = names.join(words, on="lemma")
    spelt = spelt.filter(pl.col("own_part").fill_null(pl.col("part")) == pl.col("part"))
    linked = links.select(
        "synset",
        target="sense",
        link="confidence",
        word=inventory.senses["word"].gather(links["sense"]),
    )
    known = inventory.words.select(lookup_key()).to_series().implode()
    names = (
        names.join(spelt.group_by("place").agg(pl.min("word")), on="place", how="left")
        .join(linked, on=["synset", "word"], how="left")
        .with_columns(
            is_familiar=pl.col("key").is_in(known)
            | pl.col("key").str.split(" ").list.eval(pl.element().is_in(known)).list.all()
        )
    )
    is_linked, is_good = pl.col("target").is_not_null(), pl.col("is_clear") & pl.col("is_familiar")
    # A later lemma is too rare unless the lexicon's counts or the corpus's links vouch for it.
    names = names.filter(pl.col("is_first") | is_linked | (pl.col("count") > 0))
    return names.sort(
        "synset",
        ~is_good,
        ~(is_linked | pl.col("is_first")),
        ~pl.col("is_clear"),
        -pl.col("count").cast(int),
        "place",
    )
