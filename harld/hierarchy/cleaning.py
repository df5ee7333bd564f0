"""The cleaned hierarchy of an inventory's concepts, which is published as skos:broader."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.core.tables import Alignment, Inventory
from harld.hierarchy.contrast import confirms, contrast_medium
from harld.hierarchy.graphs import graph_of

_LEAST_WEIGHT = 0.25


def clean_hierarchy(inventory: Inventory, alignment: Alignment) -> pl.DataFrame:
    """`Inventory.broader`: at most one parent for each sense, from among its hypernyms."""
    reference, links = _reference(alignment, len(inventory.senses))
    parents = contrast_medium(hypernym_graph(inventory), reference, links, _LEAST_WEIGHT)
    # All that lies below a sense inherits its error, so there the lexicon has a veto.
    is_doubtful = (links >= 0) & ~confirms(reference, links, links[parents])
    is_vetoed = is_doubtful & np.isin(np.arange(len(parents)), parents)
    broader = pl.DataFrame({"parent": parents}).with_row_index("sense")
    return Inventory(broader=broader.filter((parents >= 0) & ~is_vetoed)).broader


def hypernym_graph(inventory: Inventory) -> csr_array:
    """The hypernym edges between induced senses of two words with one part of speech."""
    senses = inventory.senses
    kinds = inventory.words["pos"].replace({"NP": "NN", "": "NN"}).gather(senses["word"])

    def same(values: pl.Series) -> pl.Expr:
        return pl.lit(values).gather("sense") == pl.lit(values).gather("target")

    is_induced = pl.lit(senses["induced"]).gather("target")
    edges = inventory.hypernyms.filter(is_induced & (pl.col("weight") > 0))
    edges = edges.filter(same(kinds) & ~same(senses["word"]))
    return graph_of(edges["sense"], edges["target"], len(senses), edges["weight"])


def _reference(alignment: Alignment, senses: int) -> tuple[csr_array, np.ndarray]:
    """The taxonomy of the lexicon that has the most links, and each sense's place in it."""
    asserted = alignment.links.filter("asserted")
    is_chosen = pl.col("lexicon").is_in(asserted["lexicon"].mode().sort().head(1).implode())
    nodes = alignment.synsets.filter(is_chosen).with_row_index("node")
    edges = nodes.select("node", iri="parents").explode("iri").join(nodes, on="iri")
    linked = asserted.join(nodes, on=["lexicon", "synset"])
    links = np.full(senses, -1)
    links[linked["sense"].to_numpy()] = linked["node"].to_numpy()
    return graph_of(edges["node"], edges["node_right"], len(nodes)), links
