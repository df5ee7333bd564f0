"""Context clues: the weighted mean of a sense's members' feature vectors (section 4.5)."""

import dataclasses

import polars as pl

from harld.induce.top_products import top_products
from harld.induce.weights import lmi, salient_pairs
from harld.matrices import scale_rows, to_matrix, to_table
from harld.settings.senses import WeightSettings
from harld.tables import Counts, Inventory, clue_name

KEPT_CLUES = 100


def add_clues(
    inventory: Inventory, counts: Counts, settings: WeightSettings, jobs: int = 0
) -> Inventory:
    related = inventory.related
    shape = len(inventory.senses), len(counts.words)
    members = to_matrix(related["sense"], related["word"], related["weight"], shape)
    members = scale_rows(members, members.sum(axis=1))

    # Features that differ only in a part of speech are published as one clue.
    names = counts.features.select("feature", name=clue_name(pl.col("name")))
    names = names.with_columns(clue=pl.col("name").rank("dense") - 1)
    merge = to_matrix(names["feature"], names["clue"], None, (len(names), len(names)))
    vectors = lmi(counts, salient_pairs(counts, settings, jobs)) @ merge

    top = top_products(members, vectors, KEPT_CLUES, jobs, "Context clues")
    clues = to_table(top, "sense", "clue", "weight").with_columns(
        feature=pl.lit(names["name"].unique().sort()).gather("clue"),
        weight=pl.col("weight").cast(pl.Float64).round_sig_figs(4),
    )
    return dataclasses.replace(inventory, clues=clues, forms=counts.forms)
