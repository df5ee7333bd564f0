"""Regenerate harld/data/sample from a workspace that was built from Wikipedia's text.

Usage: python scripts/make_sample.py WORKSPACE

The sample is the most frequent words, some well-known ambiguous ones, and the words that those
point to most, so that most links on a page lead to a word with senses of its own. No sense is
edited; its lists are only shortened.
"""

import dataclasses
import sys

import polars as pl

from harld.core.resources import SAMPLE
from harld.core.tables import Inventory, best
from harld.workspace.builds import current_build

WORDS = 3400
MOST_FREQUENT = {"NN": 1000, "NP": 150, "VB": 250, "JJ": 150, "RB": 20}
AMBIGUOUS = """
Amazon Apple Georgia Jaguar Java Mercury Python Ruby Turkey apple bank bar bass bat bow bridge cell
chip club coach crane crown disk drive file jaguar key keyboard mint mole monitor mouse net note
nucleus orange organ palm pitch plant port python root scale seal server shell spring star string
table tank virus web window
"""
LENGTHS = {"related": 60, "hypernyms": 10, "clues": 60}


def chosen_words(full: Inventory) -> pl.Series:
    words = full.words.join(full.senses, on="word", how="semi")
    rank = pl.col("frequency").rank("ordinal", descending=True).over("pos")
    ambiguous = words.filter(pl.col("lemma").is_in(AMBIGUOUS.split()), rank <= 12_000)
    ambiguous = ambiguous.filter(pl.col("frequency") > pl.max("frequency").over("lemma") / 8)
    frequent = words.filter(rank <= pl.col("pos").replace_strict(MOST_FREQUENT, default=0))
    seeds = pl.concat([ambiguous["word"], frequent["word"]])
    wanted = [seeds, pointed_to(full, ambiguous["word"], 12), pointed_to(full, seeds, 10)]
    return pl.concat(wanted).unique(maintain_order=True).head(WORDS)


def pointed_to(full: Inventory, words: pl.Series, depth: int) -> pl.Series:
    senses = full.senses.filter(pl.col("word").is_in(words.implode()))
    edges = pl.concat([best(full.related, depth), best(full.hypernyms, 3)])
    edges = edges.join(senses, on="sense", how="semi").drop_nulls("target")
    return edges.group_by("word").len().sort("len", "word", descending=[True, False])["word"]


def subset(full: Inventory, chosen: pl.Series) -> Inventory:
    senses = full.senses.filter(pl.col("word").is_in(chosen.implode()))
    is_kept = pl.col("sense").is_in(senses["sense"].implode())
    tables = {name: best(getattr(full, name).filter(is_kept), n) for name, n in LENGTHS.items()}
    named = pl.concat([chosen, tables["related"]["word"], tables["hypernyms"]["word"]])
    forms = full.forms.filter(pl.col("word").is_in(chosen.implode()), pl.col("count") > 2)
    tables |= {"senses": senses, "words": full.words[named.unique().sort()], "forms": forms}
    old_ids = {"sense": senses["sense"], "target": senses["sense"], "word": tables["words"]["word"]}
    for name, table in tables.items():
        tables[name] = table.with_columns(
            pl.col(column).replace_strict(old, range(len(old)), default=None)
            for column, old in old_ids.items()
            if column in table.columns
        )
    for name in LENGTHS:
        tables[name] = tables[name].with_columns(pl.col("weight").round_sig_figs(3))
    return Inventory(**tables)


inventory = Inventory.load(current_build(sys.argv[1], with_senses=True).inventory)
sample = subset(inventory, chosen_words(inventory))
SAMPLE.mkdir(exist_ok=True)
for field in dataclasses.fields(sample):
    getattr(sample, field.name).write_parquet(
        SAMPLE / f"{field.name}.parquet", compression_level=19
    )
