"""Regenerate harld/data/definitions from Princeton's WordNet 3.0 database folder.

Usage: python scripts/make_definition_vectors.py FOLDER
"""

import shutil
import sys
from pathlib import Path

import numpy as np
import polars as pl

from harld.align.definitions import encode_definitions, shipped_file, synset_texts
from harld.core.resources import DEFINITIONS
from harld.encoder.models import DEFAULT, Encoder
from harld.lexicon.wordnet import parse_database, read_wordnet

folder, encoder = Path(sys.argv[1]), Encoder.named(DEFAULT)
wordnet, (own, glosses) = read_wordnet(folder), parse_database(folder)
# A lexicon's tables keep no example sentences, but they make better vectors.
rows = own.senses.join(wordnet.senses, on="key").select("synset", row="synset_right").unique()
examples = glosses.filter("example").group_by("synset").agg(pl.col("text").str.join("; "))
examples = rows.join(examples, on="synset", how="left").sort("row")["text"]
bits = encode_definitions(synset_texts(wordnet) + ("; " + examples).fill_null(""), encoder)
shutil.rmtree(DEFINITIONS, ignore_errors=True)
DEFINITIONS.mkdir()
np.save(shipped_file(encoder.contents), bits)
