"""Words whose meaning is known without labelling: common nouns with one WordNet synset."""

import zlib

import polars as pl

from harld.core.languages import primary_subtag
from harld.evaluate.subject import Subject, UntestableError
from harld.lexicon.model import embedded_wordnet


def require_english(subject: Subject) -> None:
    if primary_subtag(subject.build.settings.language) != "en":
        raise UntestableError("Its right answers come from the English WordNet.")


def first_synsets(words: pl.DataFrame) -> pl.DataFrame:
    """The nouns that WordNet has, with their first `synset`, its `topic`, and their `meanings`."""
    wordnet = embedded_wordnet()
    nouns = wordnet.senses.join(wordnet.synsets.filter(part="n"), on="synset")
    firsts = nouns.group_by(key=pl.col("lemma").str.to_lowercase()).agg(
        pl.col("synset", "topic").sort_by("rank", "synset").first(),
        meanings=pl.col("synset").n_unique(),
    )
    keyed = words.with_columns(key=pl.col("lemma").str.to_lowercase())
    return keyed.filter(pl.col("pos").is_in(["NN", "NP", ""])).join(firsts, on="key").sort("word")


def one_meaning_words(words: pl.DataFrame, tuning: bool = False) -> pl.DataFrame:
    """The two thirds kept for reports, or the third on which harld's defaults were tuned."""
    found = first_synsets(words).filter(
        pl.col("meanings") == 1, pl.col("pos") != "NP", pl.col("lemma") == pl.col("key")
    )
    thirds = pl.Series([zlib.crc32(key.encode()) % 3 for key in found["key"]], dtype=pl.Int8)
    return found.filter((thirds == 0) == tuning)
