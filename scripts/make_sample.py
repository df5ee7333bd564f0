"""Regenerate harld/data/sample from a workspace that was built from Wikipedia's text.

Usage: python scripts/make_sample.py WORKSPACE

The sample is the most frequent words, some well-known ambiguous ones, and the words that those
point to most, so that most links on a page lead to a word with senses of its own. No sense or link
is edited; the lists are only shortened. It has no vectors, so that the demo needs no encoder.
"""

import dataclasses
import sys

import polars as pl

from harld.core.published import IS_SHOWN
from harld.core.renumbering import with_senses
from harld.core.resources import SAMPLE
from harld.core.tables import Alignment, Inventory, best
from harld.lexicon.model import embedded_wordnet
from harld.lexicon.taxonomy import with_ancestors
from harld.workspace.builds import current_build

WORDS, CLASSES = 3400, 450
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
    wanted = [seeds, classes_of(full, seeds), pointed_to(full, ambiguous["word"], 12)]
    return pl.concat([*wanted, pointed_to(full, seeds, 10)]).unique(maintain_order=True).head(WORDS)


def classes_of(full: Inventory, words: pl.Series) -> pl.Series:
    senses = full.senses.filter(pl.col("word").is_in(words.implode()))
    return commonest(best(full.classes, 3).join(senses, on="sense", how="semi")).head(CLASSES)


def pointed_to(full: Inventory, words: pl.Series, depth: int) -> pl.Series:
    senses = full.senses.filter(pl.col("word").is_in(words.implode()))
    edges = best(full.related.filter(IS_SHOWN), depth)
    return commonest(edges.join(senses, on="sense", how="semi"))


def commonest(edges: pl.DataFrame) -> pl.Series:
    counts = edges.drop_nulls("target").group_by("word").len()
    return counts.sort("len", "word", descending=[True, False])["word"]


def subset(full: Inventory, linked: Alignment, chosen: pl.Series) -> tuple[Inventory, Alignment]:
    """The demo works out its own classes, parents and titles from these."""
    is_chosen = pl.col("word").is_in(chosen.implode())
    lists = {name: best(getattr(full, name), length) for name, length in LENGTHS.items()}
    lists = {k: v.with_columns(pl.col("weight").round_sig_figs(3)) for k, v in lists.items()}
    forms = full.forms.filter(is_chosen, pl.col("count") > 2)
    short = Inventory(words=full.words, senses=full.senses, forms=forms, **lists)
    sample, linked = with_senses(short, linked, full.senses.filter(is_chosen))

    named = pl.concat([chosen, sample.related["word"], sample.hypernyms["word"]]).unique().sort()
    word = pl.col("word").replace_strict(named, range(len(named)))
    tables = {name: getattr(sample, name) for name in ("senses", "forms", "related", "hypernyms")}
    tables |= {"words": full.words[named], "hypernyms": sample.hypernyms.drop("held_back")}
    sample = dataclasses.replace(sample, **{k: v.with_columns(word) for k, v in tables.items()})
    wordnet = embedded_wordnet()
    ids = pl.concat([linked.links["synset"], linked.types["synset"]])
    rows = with_ancestors(
        wordnet, wordnet.synsets.filter(pl.col("id").is_in(ids.implode()))["synset"]
    )
    is_named = pl.col("synset").is_in(wordnet.synsets["id"].gather(rows).implode())
    return sample, dataclasses.replace(linked, synsets=linked.synsets.filter(is_named))


build = current_build(sys.argv[1], with_senses=True)
inventory = Inventory.load(build.inventory)
for tables in subset(inventory, Alignment.load(build.alignment), chosen_words(inventory)):
    for name, table in vars(tables).items():
        table.write_parquet(SAMPLE / f"{name}.parquet", compression_level=19)
