"""Fit the weights of harld/induce/uses/merging.py, and print them with each threshold's figures.

Usage: python scripts/tune_merging.py WORKSPACE SEMCOR_XML SEMCOR_KEYS LABELLED_USES...

Only the tuning words of the labelled uses, the tuning third of the one-meaning nouns, and the
calibration half of SemCor are read. docs/method.md names the workspace that was used.
"""

import itertools
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from regression import logistic_regression
from scipy.special import logit

from harld.core.dense import squared_distances, unit
from harld.core.tables import best
from harld.core.uses import in_sense_space
from harld.encoder.bulk import encode_uses
from harld.evaluate.agreement import adjusted_rand, b_cubed
from harld.evaluate.known_words import one_meaning_words
from harld.evaluate.labelled_uses import read_labelled_uses, read_semcor
from harld.evaluate.subject import Subject
from harld.induce.uses.merging import Clusters, MergeWeights, Step, merge_steps
from harld.induce.uses.senses import Block
from harld.induce.uses.space import Space
from harld.pipeline.stages.clustering import ClusterSettings
from harld.workspace.builds import current_build

ONE_MEANING, SEMCOR = "one meaning", "semcor"
# What a word of each kind weighs. SemCor parts meanings more finely than a corpus can show, and a
# file of few words counts as if it had this many.
WEIGHTS, LABELLED_WEIGHT, LEAST_WORDS = {ONE_MEANING: 1.0, SEMCOR: 0.7}, 3.0, 16
LEAST_SEMCOR_USES, FREQUENT, FEW_USES, ENOUGH_USES, MOST_GROUPS = 25, 150, 64, 5, 6


class Case(NamedTuple):
    kind: str
    weight: float
    is_rare: bool
    clusters: Clusters
    points: np.ndarray  # of the labelled uses
    meanings: np.ndarray

    def assigned(self, groups: np.ndarray, space: Space) -> np.ndarray:
        sizes = groups @ self.clusters.sizes
        means = np.einsum("gk,kvd->gvd", groups / sizes[:, None], self.clusters.sums)
        return squared_distances(self.points, in_sense_space(means, space.metric)).argmin(axis=1)


def pairs_of(case: Case, step: Step, space: Space) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pair of groups: its signals, how far their meanings agree, and its weight."""
    counts = np.full((len(step.groups), 1), ENOUGH_USES)
    if case.kind != ONE_MEANING:
        counts = np.zeros((len(step.groups), case.meanings.max() + 1))
        np.add.at(counts, (case.assigned(step.groups, space), case.meanings), 1)
    sizes, upper = counts.sum(axis=1).clip(0, ENOUGH_USES), np.triu_indices(len(counts), 1)
    weights = np.minimum(sizes[:, None], sizes)[upper] * case.weight / ENOUGH_USES / len(upper[0])
    return step.signals[upper], (unit(counts) @ unit(counts).T)[upper], weights


def cases_of(subject: Subject, labelled: pl.DataFrame) -> tuple[list[Case], Space]:
    """Labelled words are frequent and one-meaning words rare, which must not be what is learnt.
    So each word is also taken with only a few of its uses."""
    inputs, words = subject.cluster_inputs, subject.inventory.words
    clusterer, blocks = inputs.prepared(ClusterSettings.of(subject.build.settings), 0)
    labelled = labelled.join(words, on=["lemma", "pos"]).sort("word", maintain_order=True)
    points = in_sense_space(encode_uses(inputs.encoding.encoder, labelled), clusterer.space.metric)
    sets = labelled.with_row_index().group_by("word", "set").agg("index", "meaning")
    controls = one_meaning_words(words, tuning=True).select("word", set=pl.lit(ONE_MEANING))
    sets = pl.concat([sets, controls], how="diagonal").with_columns(size=pl.len().over("set"))
    cases, is_wanted = [], pl.col("word").is_in(sets["word"].implode())
    for block, is_thinned in itertools.product(blocks, (False, True)):
        chosen = block.words.filter(is_wanted, pl.col("egos").is_null())
        if is_thinned:
            chosen = chosen.filter(pl.lit(words["frequency"]).gather("word") >= FREQUENT)
        uses = block.uses.filter(pl.col("word").is_in(chosen["word"].implode()))
        uses = best(uses, FEW_USES, of="word") if is_thinned else uses
        for own, _, clusters in clusterer.fine_clusters(Block(chosen, uses)) if len(uses) else ():
            for word, kind, rows, meanings, size in sets.filter(word=own.word).iter_rows():
                weight = WEIGHTS.get(kind, LABELLED_WEIGHT * max(LEAST_WORDS / size, 1))
                labels = np.unique(meanings or [], return_inverse=True)[1]
                is_rare = is_thinned or words["frequency"][word] < FREQUENT
                cases.append(Case(kind, weight, is_rare, clusters, points[rows or []], labels))
    return [case for case in cases if case.clusters], clusterer.space


def report(cases: list[Case], paths: list[list[Step]], space: Space, threshold: float) -> str:
    scores: dict[str, list[float]] = {}
    for case, path in zip(cases, paths, strict=True):
        all_in_one = np.ones((1, len(case.clusters.sizes)))
        groups = next((s.groups for s in path if s.log_odds < logit(threshold)), all_in_one)
        measure = b_cubed if case.kind == SEMCOR else adjusted_rand
        scores.setdefault(f"{case.kind}{' (rare)' * case.is_rare}", []).append(
            len(groups)
            if case.kind == ONE_MEANING
            else measure(case.meanings, case.assigned(groups, space))
        )
    return ", ".join(f"{kind} {np.mean(values):.3f}" for kind, values in sorted(scores.items()))


def main(workspace: str, data: str, keys: str, *files: str) -> None:
    semcor = read_semcor(Path(data), Path(keys)).filter("is_tuning")
    semcor = semcor.filter(pl.len().over("lemma", "pos") >= LEAST_SEMCOR_USES)
    sets = [
        read_labelled_uses(Path(file)).with_columns(set=pl.lit(Path(file).name)) for file in files
    ]
    labelled = pl.concat([*sets, semcor.with_columns(set=pl.lit(SEMCOR))], how="diagonal")
    cases, space = cases_of(Subject(current_build(workspace)), labelled.filter("is_tuning"))
    # The pairs that are met depend on the weights, so a first guess is refined.
    weights = MergeWeights(*np.zeros(len(MergeWeights._fields)))._replace(shared_members=1.0)
    for _ in range(3):
        paths = [list(merge_steps(case.clusters, space, weights)) for case in cases]
        pairs = [
            pairs_of(case, step, space)
            for case, path in zip(cases, paths, strict=True)
            for step in path
            if step.log_odds < np.inf and len(step.groups) <= MOST_GROUPS
        ]
        fitted = logistic_regression(*map(np.concatenate, zip(*pairs, strict=True)))
        weights = MergeWeights(*fitted.round(2).tolist())
    print(weights)
    paths = [list(merge_steps(case.clusters, space, weights)) for case in cases]
    for threshold in (0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8):
        print(threshold, report(cases, paths, space, threshold))


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
