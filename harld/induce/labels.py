"""Hypernyms and titles for senses (section 4.3)."""

import dataclasses

import polars as pl

from harld import progress
from harld.matrices import binary, to_matrix, to_table
from harld.parallel import run_each, spans
from harld.tables import HypernymCounts, Inventory, best

KEPT_HYPERNYMS = 20
_BLOCK_SENSES = 4096


def label_senses(inventory: Inventory, counts: HypernymCounts, jobs: int = 0) -> Inventory:
    """Rank hypernyms by relevance times coverage, for the senses that have none yet."""
    words, isas = _resolve(inventory.words, counts.isas)
    edges = inventory.related.join(
        inventory.hypernyms, on="sense", how="anti", maintain_order="left"
    )
    shape = len(inventory.senses), len(words)
    members = to_matrix(edges["sense"], edges["word"], edges["weight"], shape)
    frequency = to_matrix(isas["word"], isas["hyper"], isas["count"], (len(words), len(words)))
    seen = binary(frequency)
    own_lemma = pl.lit(words["lemma"].gather(inventory.senses["word"])).gather("sense")

    def block(span: tuple[int, int]) -> pl.DataFrame:
        some = members[span[0] : span[1]]
        scores = (some @ frequency).multiply(binary(some) @ seen).tocsr()
        ranked = to_table(scores, "sense", "word", "score").with_columns(pl.col("sense") + span[0])
        ranked = best(ranked.sort("sense", -pl.col("score"), "word"), KEPT_HYPERNYMS + 2)
        ranked = ranked.filter(pl.lit(words["lemma"]).gather("word") != own_lemma)
        score = pl.col("score").cast(pl.Float64)
        weight = (score / score.max().over("sense")).round_sig_figs(3)
        return best(ranked, KEPT_HYPERNYMS).select("sense", "word", target=None, weight=weight)

    pieces = spans(len(inventory.senses), _BLOCK_SENSES)
    blocks = progress.track(run_each(block, pieces, jobs), "Labelling", len(pieces))
    hypernyms = pl.concat([inventory.hypernyms, *blocks], how="vertical_relaxed")
    hypernyms = hypernyms.sort("sense", maintain_order=True)
    return dataclasses.replace(inventory, words=words, hypernyms=hypernyms)


def _resolve(words: pl.DataFrame, isas: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The pairs in word ids, and the words with any new hypernyms added.

    A side that has no part of speech matches the other side's nouns.
    """
    pos, other = pl.col("pos"), pl.col("pos_right")
    agrees = (pos == other) | (other == "") | ((pos == "") & other.is_in(["NN", "NP"]))
    known = words.select("word", "lemma", "pos")
    isas = isas.join(known, on="lemma").filter(agrees)
    isas = isas.select("word", "count", lemma="hyper_lemma", pos="hyper_pos")

    names = isas.select("lemma", "pos").unique()
    found = names.join(known, on="lemma").filter(agrees).sort(pos != other, other)
    found = found.unique(["lemma", "pos"], keep="first").select("lemma", "pos", "word")
    new = names.join(found, on=["lemma", "pos"], how="anti").sort("lemma", "pos")
    new = new.with_row_index("word", len(words))
    ids = pl.concat([found, new], how="diagonal").rename({"word": "hyper"})
    isas = isas.join(ids, on=["lemma", "pos"]).sort("word", "hyper", "count")
    return pl.concat([words, new], how="diagonal"), isas
