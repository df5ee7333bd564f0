"""From a shard's tokens to its terms: the words that are counted, with multiwords as one."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from harld.core.tables import TAG_OF_UPOS
from harld.corpus.multiwords import Multiwords
from harld.corpus.tiger import from_tiger, is_tiger

_LONGEST_LEMMA = 100
_ACRONYM = r"^\p{Lu}[\p{Lu}\d]+s?$"


def invariant_nouns(shards: Sequence[Path]) -> pl.Series:
    """Nouns that only look inflected: "species" is its own lemma more often than "specie" is."""
    nouns = pl.scan_parquet(list(shards), glob=False).filter(upos="NOUN")
    uses = nouns.group_by(pl.col("form", "lemma").str.to_lowercase()).len().collect()
    own = uses.filter(pl.col("form") == pl.col("lemma"))
    rivals = uses.join(own.select("form", as_form="len"), on="form").join(
        own.select("lemma", as_lemma="len"), on="lemma", how="left"
    )
    # One stray tag is no evidence.
    wins = pl.col("as_form") > pl.max_horizontal(pl.col("as_lemma"), 2)
    return rivals.filter(wins)["form"].unique().sort()


def read_terms(
    shards: Sequence[Path], multiwords: Multiwords, invariant: pl.Series
) -> pl.DataFrame:
    """The shards' terms in order. `head` is a row number; `pos` is null for function words."""
    tokens = _normalized(read_tokens(shards), invariant)
    return merge_multiwords(tokens, multiwords.find(tokens))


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
    return from_tiger(tokens) if is_tiger(tokens) else tokens


def is_word(lemma: pl.Expr) -> pl.Expr:
    return lemma.str.contains(r"\p{L}") & (lemma.str.len_chars() <= _LONGEST_LEMMA)


def _normalized(tokens: pl.DataFrame, invariant: pl.Series) -> pl.DataFrame:
    form, lemma, is_noun = pl.col("form"), pl.col("lemma"), pl.col("upos") == "NOUN"
    lower = form.str.to_lowercase()
    tokens = tokens.with_columns(
        lower=lower,
        lemma=pl.when(is_noun & form.str.contains(_ACRONYM))
        .then(form.str.strip_suffix("s"))
        .when(is_noun & lower.is_in(invariant.implode()) & (lower != lemma.str.to_lowercase()))
        # German nouns keep their capital.
        .then(pl.when(lemma.str.contains(r"^\p{Lu}")).then(form).otherwise(lower))
        .otherwise(lemma),
    )
    pos = pl.col("upos").replace_strict(TAG_OF_UPOS, default=None)
    return tokens.with_columns(pos=pl.when(is_word(lemma)).then(pos))


def merge_multiwords(tokens: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Each match becomes its head token, which takes the edges of the others."""
    inside = matches.select("head", row=pl.int_ranges("start", pl.col("end") + 1)).explode("row")
    stands_for = np.arange(len(tokens))
    stands_for[inside["row"].to_numpy()] = inside["head"].to_numpy()
    kept = stands_for == np.arange(len(tokens))
    new_row = (np.cumsum(kept) - 1)[stands_for]

    piece = pl.concat_str("form", pl.when("space").then(pl.lit(" ")).otherwise(pl.lit("")))
    spelt = (
        inside.with_columns(tokens.select("form", "space")[inside["row"]].select(piece=piece))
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
