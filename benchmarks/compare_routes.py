"""The quality of several builds of one text, on the words that all of them have.

    python benchmarks/compare_routes.py WORKSPACE...

The first workspace needs counts. The measure is that of `harld evaluate`'s thesaurus test, taken on
each word's neighbours, and on the members of its largest sense.
"""

import sys
from collections.abc import Iterator

import polars as pl

from harld.core.settings import choose
from harld.core.tables import Counts, Inventory, Thesaurus
from harld.evaluate.known_words import one_meaning_words
from harld.evaluate.merged_words import FREQUENCIES
from harld.evaluate.thesaurus import TOP, similarities
from harld.induce.thesaurus import build_thesaurus
from harld.workspace.builds import Build, current_build


def words_of(build: Build) -> pl.DataFrame:
    folder = build.find(build.record.counts or build.record.thesaurus or build.record.inventory)
    return Thesaurus.load(folder, "words").words


def neighbour_lists(build: Build, tested: pl.Series) -> Iterator[tuple[str, pl.DataFrame]]:
    if folder := build.find(build.record.thesaurus):
        yield "thesaurus", Thesaurus.load(folder).neighbours
    elif folder := build.find(build.record.counts):
        settings = choose(neighbours=2 * TOP)
        yield "thesaurus", build_thesaurus(Counts.load(folder), settings, 0, tested).neighbours
    if folder := build.find(build.record.inventory):
        inventory = Inventory.load(folder, "senses", "related")
        senses = inventory.senses.sort("word", -pl.col("share"), "cid").unique("word", keep="first")
        members = inventory.related.select("sense", neighbour="word")
        yield "senses", members.join(senses, on="sense", maintain_order="left")


if __name__ == "__main__":
    workspaces = [current_build(name) for name in sys.argv[1:]]
    known = [one_meaning_words(words_of(workspace)) for workspace in workspaces]
    shared = set(known[0].filter(pl.col("frequency") >= FREQUENCIES[0])["key"])
    shared = shared.intersection(*(words["key"] for words in known))
    print(f"{len(shared)} words\tof\tpath similarity\twith neighbours outside WordNet as 0")
    for workspace, words in zip(workspaces, known, strict=True):
        tested = words.filter(pl.col("key").is_in(shared))["word"]
        every = words_of(workspace).with_columns(frequency=pl.lit(None, pl.Int64))
        for name, lists in neighbour_lists(workspace, tested):
            scores = similarities(every, lists.filter(pl.col("word").is_in(tested.implode())))
            plain, _, strict, _ = (samples.mean() for samples in scores.values())
            print(workspace.root.name, name, f"{plain:.3f}", f"{strict:.3f}", sep="\t")
