"""Fit the weights of harld/taxonomies/hints.py to WordNet subtrees, and print them.

python scripts/tune_taxonomy.py WORKSPACE

They are the weights with an encoder if the workspace has one.
"""

import sys

import numpy as np
import polars as pl
from scipy.optimize import minimize

from harld.evaluate.subtrees import as_domain, draw_subtrees
from harld.lexicon.induced import Resource
from harld.taxonomies.hints import Hints, probabilities
from harld.taxonomies.terms import Terms

SUBTREES = 30


def examples(resource: Resource) -> pl.DataFrame:
    """The hints of each term that has its right parent among them."""
    tables = []
    for seed, subtree in enumerate(draw_subtrees(resource.wordnet, SUBTREES, seed=0)):
        wordnet, gold, root = as_domain(resource.wordnet, subtree, seed)
        terms, right = Terms([term for term, _ in gold], root, wordnet), set(gold)
        table = Hints(resource, wordnet, terms).table
        pairs = table.select("child", "parent").iter_rows()
        is_right = [(terms.names[child], terms.names[parent]) in right for child, parent in pairs]
        tables.append(table.with_columns(right=pl.Series(is_right), subtree=seed))
    table = pl.concat(tables).with_columns(child=pl.struct("subtree", "child").rle_id())
    return table.filter(pl.col("right").any().over("child"))


def fit(table: pl.DataFrame) -> dict[str, float]:
    """A conditional logit. No hint may count against an edge."""
    kinds = table.drop("child", "parent", "right", "subtree").columns
    hints, children = table.select(kinds).to_numpy(), table["child"].to_numpy()
    right = table["right"].to_numpy()

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = probabilities(table, dict(zip(kinds, weights, strict=True)))
        hit = np.bincount(children, chances * right)
        slope = (chances - chances * right / hit[children]) @ hints
        return weights @ weights - np.log(hit[hit > 0]).sum(), slope + 2 * weights

    found = minimize(loss, np.ones(len(kinds)), jac=True, bounds=[(0, None)] * len(kinds))
    return dict(zip(kinds, found.x.round(2).tolist(), strict=True))


if __name__ == "__main__":
    print(fit(examples(Resource.open(sys.argv[1]))))
