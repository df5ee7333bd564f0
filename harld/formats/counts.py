"""Reading word-feature counts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.core import progress
from harld.core.errors import InputError
from harld.core.matrices import to_table
from harld.core.tables import Counts
from harld.formats.rows import Layout, read_rows, refuse, with_numbers
from harld.formats.words import Spellings, check_words, numbered

_COUNTS = Layout(("word", "feature", "count"), number_at=2)


def read_counts(files: Sequence[Path], encoding: str = "utf-8") -> Counts:
    """Repeated pairs add up."""
    spellings, feature_names = Spellings(), Spellings()
    blocks = []
    for rows in progress.track(read_rows(files, _COUNTS, encoding), "Reading counts"):
        check_words(rows, "word")
        is_bare = pl.col("feature") == ""
        refuse(rows, is_bare, pl.lit("the feature is empty"), "Delete any title or total row.")
        rows = with_numbers(rows, "count", whole=True).filter(pl.col("count") > 0)
        blocks.append(
            rows.select(
                spellings.code("word"),
                feature_names.code("feature"),
                pl.col("count").cast(pl.UInt32),
            )
        )
    if not sum(map(len, blocks)):
        raise InputError(files[0], f"there are no counts in it. Each row must be {_COUNTS}.")
    words, word_of_code = numbered(spellings.texts())
    names = feature_names.texts()
    feature_of_code = (names.rank("ordinal") - 1).to_numpy()

    def column(name: str, new_ids: np.ndarray) -> np.ndarray:
        return np.concatenate([new_ids[b.drop_in_place(name)] for b in blocks], dtype=np.int32)

    cells = column("word", word_of_code), column("feature", feature_of_code)
    counts = np.concatenate([block.drop_in_place("count") for block in blocks], dtype=np.int64)
    matrix = csr_array((counts, cells), shape=(len(words), len(names)))
    del counts, cells
    np.minimum(matrix.data, 2**32 - 1, out=matrix.data)
    totals = matrix.sum(axis=1)
    features = pl.DataFrame({"name": names.sort(), "total": matrix.sum(axis=0)})
    return Counts(
        words=words.with_columns(frequency=totals),
        features=features.with_row_index("feature"),
        pairs=to_table(matrix, "word", "feature", "count"),
        word_totals=words.with_columns(total=totals),
        grand_total=pl.DataFrame({"total": [totals.sum()]}),
    )
