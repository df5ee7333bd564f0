"""The table of a parsed shard, which every reader of text or trees produces."""

from pathlib import Path

import polars as pl

from harld.workspace.atomic import replacing

TOKENS = pl.Schema(
    {
        "sentence": pl.UInt32,
        "form": pl.String,
        "space": pl.Boolean,  # whether a space follows
        "lemma": pl.String,
        "upos": pl.String,
        "relation": pl.String,
        "head": pl.Int32,  # the head's row less this row, so that shards can be concatenated
    }
)


def save_tokens(tokens: pl.DataFrame, path: Path) -> None:
    with replacing(path) as draft:
        tokens.select(TOKENS.names()).cast(TOKENS).write_parquet(draft)
