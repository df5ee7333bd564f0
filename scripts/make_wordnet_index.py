"""Regenerate harld/data/wordnet from Princeton's WordNet 3.0 database folder.

Usage: python scripts/make_wordnet_index.py FOLDER
"""

import dataclasses
import sys
from pathlib import Path

from harld.core.resources import WORDNET_INDEX
from harld.lexicon.wordnet import compile_index

folder = Path(sys.argv[1])
index = compile_index(folder)
WORDNET_INDEX.mkdir(parents=True, exist_ok=True)
for field in dataclasses.fields(index):
    table = getattr(index, field.name)
    path = WORDNET_INDEX / f"{field.name}.parquet"
    table.write_parquet(path, compression_level=19, row_group_size=len(table))
(WORDNET_INDEX / "LICENSE").write_bytes((folder / "LICENSE").read_bytes())
