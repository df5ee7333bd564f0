"""From a shard's tokens to its terms: the words that are counted, with multiwords as one."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from harld.core.exclusion import Exclusion
from harld.core.tables import TAG_OF_UPOS
from harld.core.uses import OMISSION
from harld.corpus.multiwords import Multiwords
from harld.corpus.shapes import is_word, without_private
from harld.corpus.tiger import from_tiger, is_tiger


def read_terms(
    shards: Sequence[Path], multiwords: Multiwords, mends: pl.DataFrame, exclusion: Exclusion
) -> pl.DataFrame:
    """The shards' terms in order. `head` is a row number; `pos` is null for function words."""
    tokens = without_excluded(_normalized(read_tokens(shards), mends), exclusion)
    return merge_multiwords(tokens, multiwords.find(tokens))


def without_excluded(tokens: pl.DataFrame, exclusion: Exclusion) -> pl.DataFrame:
    """The tokens with an omission for each excluded word."""
    if not exclusion:
        return tokens
    is_listed = pl.col("row").is_in(Multiwords(exclusion.terms).rows_of(tokens).implode())
    is_name = exclusion.is_excluded_name() | ((pl.col("upos") == "PROPN") & exclusion.names)
    is_kept = ~(is_listed | is_name)
    return tokens.with_columns(
        pl.when(is_kept).then(pl.col("form", "lower", "lemma")).otherwise(pl.lit(OMISSION)),
        pl.when(is_kept).then("pos"),
    )


def read_tokens(shards: Sequence[Path]) -> pl.DataFrame:
    """The shards as one table, with each token's `row` and `shard`. `head` is a row number."""
    opens = pl.col("sentence").ne_missing(pl.col("sentence").shift())
    tokens = pl.concat(
        pl.read_parquet(path, glob=False).with_columns(sentence=opens, shard=number)
        for number, path in enumerate(shards)
    )
    row = pl.int_range(pl.len())
    tokens = tokens.rechunk().with_columns(
        row=row, head=row + pl.col("head"), sentence=pl.col("sentence").cum_sum()
    )
    return without_private(from_tiger(tokens) if is_tiger(tokens) else tokens)


def spaced_form() -> pl.Expr:
    """A token or a term as the text has it, with the space that follows."""
    return pl.when("space").then(pl.col("form") + " ").otherwise("form")


def source_name(shards: Sequence[Path], sources: dict[Path, str]) -> pl.Expr:
    """The name of the file that a row's `shard` is from."""
    return pl.lit(pl.Series([sources[shard] for shard in shards])).gather("shard")


def _normalized(tokens: pl.DataFrame, mends: pl.DataFrame) -> pl.DataFrame:
    mends = mends.with_columns(is_no_word=pl.col("mended").is_null())
    tokens = tokens.join(mends, on=["form", "upos", "lemma"], how="left", maintain_order="left")
    lemma = pl.coalesce("mended", "lemma")
    pos = pl.col("upos").replace_strict(TAG_OF_UPOS, default=None)
    return tokens.with_columns(
        lower=pl.col("form").str.to_lowercase(),
        lemma=lemma,
        pos=pl.when(is_word(lemma) & ~pl.col("is_no_word").fill_null(False)).then(pos),
    ).drop("mended", "is_no_word")


def merge_multiwords(tokens: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Each match becomes its head token, which takes the edges of the others."""
    inside = matches.select("head", row=pl.int_ranges("start", pl.col("end") + 1)).explode("row")
    stands_for = np.arange(len(tokens))
    stands_for[inside["row"].to_numpy()] = inside["head"].to_numpy()
    kept = stands_for == np.arange(len(tokens))
    new_row = (np.cumsum(kept) - 1)[stands_for]

    spelt = (
        inside.with_columns(
            tokens.select("form", "space")[inside["row"]].select(piece=spaced_form())
        )
        .group_by("head")
        .agg(pl.col("piece").str.join(""))
        .join(matches, on="head")
        .sort("head")
    )
    text = spelt["piece"].str.strip_chars_end()
    changes = {
        "lemma": spelt["term"],
        "pos": spelt["pos"],
        "form": text,
        "lower": text.str.to_lowercase(),
        "space": spelt["piece"].str.ends_with(" "),
    }
    return tokens.with_columns(
        *(tokens[name].clone().scatter(spelt["head"], values) for name, values in changes.items()),
        row=new_row,
        head=new_row[tokens["head"].to_numpy()],
    ).filter(kept)
