"""Hypernyms for senses (section 4.3)."""

import dataclasses
from collections.abc import Callable

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.core import progress
from harld.core.matrices import binary, row_numbers, scale_rows, to_matrix, with_values
from harld.core.parallel import run_each, spans
from harld.core.settings.senses import SenseSettings
from harld.core.tables import HypernymCounts, Inventory
from harld.induce.top_products import top_cells

KEPT_HYPERNYMS = 20
_BLOCK_SENSES = 4096
_GENERALITY_POWER = 0.6
_UNSEEN_HYPONYMS = 30
_MEMBER_BONUS = 6
_FEW_MEMBERS = 10

# From some senses' members and the ids of their words, the score of each hypernym for each.
_Scorer = Callable[[csr_array, np.ndarray], csr_array]


def label_senses(
    inventory: Inventory, counts: HypernymCounts, settings: SenseSettings, jobs: int = 0
) -> Inventory:
    """Rank hypernyms for the senses that have none yet."""
    words, isas = _resolve(inventory.words, counts.isas)
    edges = inventory.related.filter(~pl.col("sense").is_in(inventory.hypernyms["sense"].implode()))
    shape = len(inventory.senses), len(words)
    members = to_matrix(edges["sense"], edges["word"], edges["weight"], shape)
    frequency = to_matrix(isas["word"], isas["hyper"], isas["count"], (len(words), len(words)))
    ranked = rank_hypernyms(members, inventory.senses["word"], frequency, words, settings, jobs)
    ranked = ranked.select("sense", word="hypernym", target=None, weight="weight")
    hypernyms = pl.concat([inventory.hypernyms, ranked], how="diagonal_relaxed")
    hypernyms = hypernyms.sort("sense", maintain_order=True)
    return dataclasses.replace(inventory, words=words, hypernyms=hypernyms)


def rank_hypernyms(
    members: csr_array,
    owners: pl.Series,
    frequency: csr_array,
    terms: pl.DataFrame,
    settings: SenseSettings,
    jobs: int,
) -> pl.DataFrame:
    """Each `sense` with its best `hypernym`s and their `weight`s. A term is a word or a sense.

    `members` is (senses, terms), and `owners` has each sense's own term. `frequency`, which is
    (terms, terms), counts how often the patterns call one term a kind of another.
    """
    score = (_paper_scorer if settings.induction == "paper" else _specific_scorer)(frequency)
    term_of = owners.to_numpy()
    spelling = terms["lemma"].str.to_lowercase().rank("dense").to_numpy()

    def block(span: tuple[int, int]) -> pl.DataFrame:
        own = term_of[span[0] : span[1]]
        scores = score(members[span[0] : span[1]], own)
        scores.data *= spelling[scores.indices] != spelling[own][row_numbers(scores)]
        ranked = top_cells(scores, KEPT_HYPERNYMS)
        value = pl.col("value").cast(pl.Float64)
        weight = (value / value.max().over("row")).round_sig_figs(3)
        return ranked.select(sense=pl.col("row") + span[0], hypernym="column", weight=weight)

    pieces = spans(len(owners), _BLOCK_SENSES) or [(0, 0)]
    return pl.concat(progress.track(run_each(block, pieces, jobs), "Labelling", len(pieces)))


def _paper_scorer(frequency: csr_array) -> _Scorer:
    """Relevance times coverage."""
    seen = binary(frequency)
    return lambda members, _: (members @ frequency).multiply(binary(members) @ seen).tocsr()


def _specific_scorer(frequency: csr_array) -> _Scorer:
    """The same, damped, and divided by how many words the hypernym is said of.

    A hypernym gains if it is said of the word itself, and if it is itself a near member.
    """
    seen, evidence = binary(frequency), frequency.sqrt()
    generality = (seen.sum(axis=0) + _UNSEEN_HYPONYMS) ** _GENERALITY_POWER

    def score(members: csr_array, words: np.ndarray) -> csr_array:
        nearness = scale_rows(members, members.max(axis=1).toarray())
        scores = (nearness.power(2) @ evidence).multiply((binary(members) @ seen).sqrt())
        # Among many members, a pair that was seen just once is most likely a parser's slip.
        is_small = np.diff(members.indptr) <= _FEW_MEMBERS
        sightings = scale_rows(binary(members), 1 - is_small / 2) @ frequency + seen[words]
        scores = scores.multiply(sightings > 1)
        scores += scores.multiply(evidence[words])
        scores += scores.multiply(nearness * _MEMBER_BONUS)
        return with_values(scores, scores.data / generality[scores.indices])

    return score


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
