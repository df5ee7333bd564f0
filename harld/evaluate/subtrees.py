"""WordNet subtrees as taxonomies whose right answer is known."""

import dataclasses
from dataclasses import dataclass

import numpy as np
import polars as pl

from harld.hierarchy.graphs import ancestors, taxonomy_of
from harld.lexicon.model import Lexicon

_SIZES = 100, 1500


@dataclass(frozen=True)
class Subtree:
    """`parents` holds places in `synsets`. The root is first, and its parent is -1."""

    synsets: np.ndarray
    parents: np.ndarray


def draw_subtrees(wordnet: Lexicon, count: int, seed: int) -> list[Subtree]:
    """Disjoint branches of the common nouns, in which each synset keeps its first hypernym."""
    nouns = wordnet.synsets.filter(part="n")
    edges = wordnet.relations.filter(kind="hypernym").unique("source", keep="first")
    edges = edges.filter(pl.col("source").is_in(nouns["synset"].implode()))
    graph = taxonomy_of(dataclasses.replace(wordnet, relations=edges))
    below = ancestors(graph, np.arange(graph.shape[0])).T.tocsr()
    sizes = np.diff(below.indptr)
    roots = np.flatnonzero((sizes >= _SIZES[0]) & (sizes <= _SIZES[1]))
    subtrees: list[Subtree] = []
    is_taken = np.zeros(len(sizes), bool)
    for root in np.random.default_rng(seed).permutation(roots):
        members = np.sort(below[[root]].indices)
        if len(subtrees) < count and not is_taken[members].any():
            is_taken[members] = True
            parents = graph[members].indices
            places = np.where(parents == root, 0, np.searchsorted(members, parents) + 1)
            subtrees.append(Subtree(np.append(root, members), np.append(-1, places)))
    return subtrees


def as_domain(
    wordnet: Lexicon, subtree: Subtree, seed: int
) -> tuple[Lexicon, list[tuple[str, str]], str]:
    """A WordNet that knows the subtree only in part, the gold edges, and the root.

    The gold skips 40% of the inner nodes. WordNet lacks 70% of the multiwords and 30% of the
    other terms. It misplaces a third of the rest, and their glosses lose their parents' words.
    """
    rng, synsets, parents = np.random.default_rng(seed), subtree.synsets, subtree.parents
    first_lemmas = wordnet.senses.unique("synset", keep="first").sort("synset")["lemma"]
    names = first_lemmas.gather(synsets).str.to_lowercase()
    is_hidden = rng.random(len(names)) < np.where(names.str.contains(" "), 0.7, 0.3)
    is_hidden[0] = False
    moved = 1 + np.flatnonzero(rng.random(len(names) - 1) < 1 / 3)
    # A misplaced synset goes to the root, or under a random child of the root that stays.
    targets = np.setdiff1d(np.flatnonzero(parents == 0), moved)
    new_parents = rng.choice(np.append(targets, [0] * (len(targets) + 1)), len(moved))
    is_replaced = pl.col("source").is_in(synsets[moved].tolist()) & (pl.col("kind") == "hypernym")
    changes = {"source": synsets[moved], "kind": "hypernym", "target": synsets[new_parents]}
    genus = pl.DataFrame({"synset": synsets[moved], "word": names.gather(parents[moved])})
    genus = (
        genus.cast({"synset": pl.UInt32})
        .with_columns(pl.col("word").str.split(" "))
        .explode("word")
    )
    damaged = dataclasses.replace(
        wordnet,
        senses=wordnet.senses.filter(~pl.col("synset").is_in(synsets[is_hidden].tolist())),
        gloss_words=wordnet.gloss_words.join(genus, on=["synset", "word"], how="anti"),
        relations=pl.concat(
            [wordnet.relations.filter(~is_replaced), pl.DataFrame(changes)], how="vertical_relaxed"
        ),
    )
    is_skipped = np.isin(np.arange(len(names)), parents) & (rng.random(len(names)) < 0.4)
    is_skipped[0], parents = False, np.maximum(parents, 0)
    while is_skipped[parents].any():
        parents = np.where(is_skipped[parents], parents[parents], parents)
    edges = zip(names.filter(~is_skipped), names.gather(parents[~is_skipped]), strict=True)
    return damaged, sorted({edge for edge in edges if edge[0] not in (edge[1], names[0])}), names[0]
