"""Linking and typing as published (Algorithms 2 and 3)."""

import polars as pl

from harld.align.bags import Bags, candidates
from harld.core.matrices import binary, to_matrix, to_table
from harld.core.tables import Inventory, best
from harld.lexicon.model import Lexicon

ITERATIONS = 5  # the paper's m
HOPS = 3
KEPT_TYPES = 3


def link(inventory: Inventory, lexicon: Lexicon, threshold: float = 0.0) -> pl.DataFrame:
    """Each linked `sense`, its `synset`, `evidence`, and `confidence`: its share of the scores."""
    bags, pairs = Bags(inventory, lexicon), candidates(inventory, lexicon)
    monosemous = inventory.senses.filter("induced").filter(pl.len().over("word") == 1)
    sure = pairs.filter(pl.len().over("sense") == 1).join(monosemous, on="sense", how="semi")
    links = _winners(sure.sort("sense"), bags, pairs.clear(), threshold)
    for _ in range(ITERATIONS):
        pairs = pairs.join(links, on="sense", how="anti", maintain_order="left")
        found = _winners(pairs, bags, links, threshold)
        if found.is_empty():
            break
        links = pl.concat([links, found])
    links = links.sort("sense")
    return links.with_columns(evidence=bags.evidence(links))


def _winners(
    pairs: pl.DataFrame, bags: Bags, links: pl.DataFrame, threshold: float
) -> pl.DataFrame:
    score = pl.col("score")
    scored = pairs.with_columns(score=bags.similarity(pairs, links))
    points = (score * 2**30).cast(pl.Int64)
    scored = scored.with_columns(confidence=(points / points.sum().over("sense")).fill_nan(0))
    tops = scored.filter(score == score.max().over("sense"))
    return tops.filter(pl.len().over("sense") == 1, score >= threshold).drop("score")


def assign_types(
    inventory: Inventory, lexicon: Lexicon, links: pl.DataFrame, wanted: pl.Series
) -> pl.DataFrame:
    """For each wanted sense with no link, the top ancestors of its linked neighbours.

    A confidence is the ancestor's share of the votes that it could have had.
    """
    senses, synsets = len(inventory.senses), len(lexicon.synsets)
    unlinked = wanted.filter(~wanted.is_in(links["sense"].implode()))
    edges = inventory.related.filter(pl.col("sense").is_in(unlinked.implode())).drop_nulls("target")
    neighbours = binary(to_matrix(edges["sense"], edges["target"], None, (senses, senses)))
    linked = neighbours @ to_matrix(links["sense"], links["synset"], None, (senses, synsets))
    parents = lexicon.parents
    step = to_matrix(parents["source"], parents["target"], None, (synsets, synsets))
    # Six votes over the number of hops, so that sums are whole numbers and ties are exact.
    votes, reached = 6 * step, step
    for hop in range(2, HOPS + 1):
        reached = binary(reached @ step)
        votes = votes + (6 // hop) * reached
    ranks = to_table(linked @ votes, "sense", "synset", "votes")
    ranks = best(ranks.sort("sense", -pl.col("votes"), "synset"), KEPT_TYPES)
    voters = linked.sum(axis=1)[ranks["sense"].to_numpy()]
    confidence = (pl.col("votes") / (6 * pl.lit(voters))).clip(upper_bound=1)
    return ranks.select(
        "sense", "synset", confidence=confidence, evidence=pl.lit([], pl.List(pl.String))
    )
