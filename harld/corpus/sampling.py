"""Choosing the uses of each word that are encoded.

Every passage draws one lot, from 0 to 1, and a word takes the passages with the lowest lots. So
each word's sample is a fair one, and yet the words share their passages, which are encoded once.
"""

import zlib

import polars as pl

from harld.corpus.count import ParsedCorpus
from harld.corpus.occurrences import WordIds
from harld.corpus.terms import spaced_form

# A word that may be clustered has passages encoded until it has about this many uses.
_USES_OF_WORD, _USES_OF_NAME = 120, 40
_USES_OF_RARE_WORD = 12  # enough to compare it with other words, and with definitions
MOST_USES = 300  # counting those in passages that are encoded for other words


def with_quotas(words: pl.DataFrame, is_clustered: pl.Expr) -> pl.DataFrame:
    """Each `word` with the lots under which a passage is `needed` for it, and `welcome` to it."""
    wanted = pl.when(pl.col("pos") == "NP").then(_USES_OF_NAME).otherwise(_USES_OF_WORD)
    wanted = pl.when(is_clustered).then(wanted).otherwise(_USES_OF_RARE_WORD)
    frequency = pl.col("frequency")
    return words.select("word", needed=wanted / frequency, welcome=MOST_USES / frequency)


def sample_uses(
    corpus: ParsedCorpus, terms: pl.DataFrame, ids: WordIds, quotas: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The chosen passages among some terms, and the uses in them, sorted by word.

    They have the columns of `Uses`, but that a passage has its `shard` and no `source`.
    """
    piece = spaced_form()
    size = piece.str.len_chars()
    start = (size.cum_sum() - size).over("passage")
    terms = ids.terms(terms).with_columns(piece=piece, start=start)
    passages = terms.group_by("passage", maintain_order=True).agg(
        pl.first("shard", "sentence"),
        text=pl.col("piece").str.join("").str.strip_chars_end(),
        words=pl.col("word").drop_nulls(),
        terms=pl.len(),
    )
    lots = pl.Series([zlib.crc32(text.encode()) for text in passages["text"]], dtype=pl.UInt32)
    passages = passages.with_columns(lot=lots, is_whole=pl.col("sentence").is_unique())
    passages = passages.filter(pl.col("text").is_first_distinct())

    end, lot = pl.col("start") + pl.col("form").str.len_chars(), pl.col("lot") / 2**32
    uses = terms.select("row", "word", "passage", "place", "start", end=end).join(quotas, on="word")
    uses = uses.join(passages.select("passage", "lot"), on="passage")
    is_needed = pl.col("passage").is_in(uses.filter(lot < pl.col("needed"))["passage"].implode())
    uses = uses.filter(is_needed, lot < pl.col("welcome"))
    features = ids.features_at(corpus, terms, uses["row"])
    uses = uses.join(features.group_by("row").agg(features="feature"), on="row", how="left")
    return passages.filter(is_needed), uses.sort("word", "row").with_columns(
        pl.col("features").fill_null([]), passage=pl.col("passage").rank("dense") - 1
    )
