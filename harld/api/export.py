"""A workspace's tables, in the layouts that other tools read."""

from pathlib import Path

import polars as pl

from harld.publish.exports import exported


def export(workspace: Path | str, table: str) -> pl.DataFrame:
    """The rows that `harld export` writes.

    Args:
        workspace: The folder that a build wrote.
        table: senses, thesaurus, hypernyms, links or types.

    Returns:
        A Polars data frame, in which a word is written as `mouse#NN`.

    Example:
        >>> harld.export("demo", "links").columns
        ['word', 'cid', 'synset', 'confidence', 'lexicon']
    """
    return exported(table, workspace)
