"""Each word's senses, as groups of its sampled uses."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.special import logit
from threadpoolctl import threadpool_limits

from harld.core import progress
from harld.core.dense import group_means, squared_distances, unit
from harld.core.matrices import from_lists, row_starts
from harld.core.parallel import spans
from harld.core.settings.senses import UseSettings
from harld.core.tables import Inventory, best
from harld.core.uses import (
    WORD,
    Clustering,
    Uses,
    UseVectors,
    centre_rows,
    in_sense_space,
    is_clustered,
)
from harld.induce.peers import is_mistagged
from harld.induce.uses.clusters import FeatureIndex, WordUses, ward_labels
from harld.induce.uses.merging import Clusters, merged
from harld.induce.uses.space import Space
from harld.induce.uses.tagger import Tagger, contexts, tagger_of, train
from harld.workspace.cluster import run_anywhere

_BLOCK_WORDS = 512
_EGO_MEMBERS = 20  # of a rare word's cluster of neighbours, whose vectors stand for it


class Block(NamedTuple):
    # `word`, and the `egos` of a rare one: the members of each cluster of its neighbours.
    words: pl.DataFrame
    uses: pl.DataFrame  # theirs, each with its `form` and the `words` of its passage


def blocks_of(
    words: pl.DataFrame, sample: Uses, egos: Inventory, settings: UseSettings
) -> Iterator[Block]:
    """The words that get senses: the frequent, and the rare whose neighbours gave them any."""
    members = best(egos.related, _EGO_MEMBERS).group_by("sense").agg(egos="word")
    clusters = egos.senses.join(members, on="sense").sort("sense").group_by("word").agg("egos")
    words = words.with_columns(is_frequent=is_clustered(settings.min_uses) & ~is_mistagged())
    words = words.join(clusters, on="word", how="left", maintain_order="left")
    starts = row_starts(sample.uses["word"], len(words))
    words = words.with_columns(uses=np.diff(starts))
    is_wanted = (pl.col("is_frequent") | pl.col("egos").is_not_null()) & (pl.col("uses") > 0)
    form = pl.col("text").str.slice(pl.col("start"), pl.col("end") - pl.col("start"))
    for first, stop in spans(len(words), _BLOCK_WORDS):
        some = words[first:stop].filter(is_wanted).select("word", "egos")
        uses = sample.uses[int(starts[first]) : int(starts[stop])]
        uses = uses.filter(pl.col("word").is_in(some["word"].implode()))
        uses = uses.hstack(sample.passages.select("text", "words")[uses["passage"]])
        if len(some):
            yield Block(some, uses.with_columns(form=form.str.to_lowercase().rank("dense")))


@dataclass(frozen=True)
class Clusterer:
    """All that a worker needs to find the senses of any block."""

    vectors: UseVectors
    space: Space
    index: FeatureIndex
    settings: UseSettings

    def fine_clusters(self, block: Block) -> Iterator[tuple[WordUses, np.ndarray, Clusters | None]]:
        """Each word's uses, the cluster of each, and those clusters if there are several."""
        vectors, forms = self.vectors.read(block.uses), block.uses["form"].to_numpy()
        features = from_lists(block.uses["features"], len(self.index.rarities))
        ends, labelled, start = block.uses["word"].unique_counts().cum_sum(), [], 0
        for (word, egos), end in zip(block.words.iter_rows(), ends, strict=True):
            uses = WordUses.of(word, vectors[start:end], forms[start:end], features[start:end])
            labels = self._ego_labels(uses, egos) if egos else ward_labels(uses, self.space.metric)
            labelled.append((uses, labels))
            start = end
        described = self.index.described([one for one in labelled if one[1].any()])
        for uses, labels in labelled:
            yield uses, labels, next(described) if labels.any() else None

    def _ego_labels(self, uses: WordUses, egos: list[list[int]]) -> np.ndarray:
        """Each use goes to the cluster of neighbours whose vectors are nearest its own."""
        centres = unit(np.array([self.space.words[members].mean(axis=0) for members in egos]))
        nearest = ((uses.plain[:, WORD] - self.space.origin[WORD]) @ centres.T).argmax(axis=1)
        return np.asarray(np.unique(nearest, return_inverse=True)[1])

    def senses(self, block: Block) -> tuple[Clustering, pl.DataFrame, Tagger]:
        """The block's senses, numbered from 0, their centres, and their part of the tagger."""
        words: list[int] = []
        labels, clarities, centres, models = [], [], [], []
        with threadpool_limits(1):
            places, start = block.uses["place"].to_numpy(), 0
            context = contexts(block.uses["words"], places, self.space.sketches)
            has_egos = block.words["egos"].is_not_null()
            for is_rare, (uses, fine, clusters) in zip(
                has_egos, self.fine_clusters(block), strict=True
            ):
                # A rare word's clusters of neighbours are its senses, if they have uses enough.
                least = -np.inf if is_rare else logit(self.settings.merge_threshold)
                groups = merged(clusters, self.space, least)[fine] if clusters else fine
                own, clarity = _settled(in_sense_space(uses.plain, self.space.metric), groups)
                if own.any():
                    own_context = context[start : start + len(own)]
                    models.append(train(uses.word, len(words), own, own_context, uses.features))
                labels.append(own + len(words))
                clarities.append(clarity)
                centres.append(group_means(uses.vectors, own, own.max() + 1))
                words += [uses.word] * len(centres[-1])
                start += len(own)
        senses = np.concatenate(labels)
        clustering = Clustering(
            senses=pl.DataFrame({"word": words}).with_row_index("sense"),
            labels=block.uses.select("use", sense=senses, clarity=np.concatenate(clarities)),
        )
        rows = centre_rows(np.concatenate(centres), np.bincount(senses)).with_row_index("sense")
        return clustering, rows, tagger_of(models)


def _settled(points: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Move each use to the nearest group's centre. Returns its sense, the commonest being 0, and
    its clarity: how much nearer that centre is than the next, less how far it is."""
    distances = squared_distances(points, group_means(points, groups, groups.max() + 1))
    nearest = distances.argmin(axis=1)
    places = np.argsort(np.argsort(-np.bincount(nearest), kind="stable"))
    ranked = np.sort(distances, axis=1)
    own, other = ranked[:, 0], ranked[:, min(1, ranked.shape[1] - 1)]
    return places[nearest], other - 2 * own


def find_senses(
    clusterer: Clusterer, blocks: Iterator[Block], jobs: int
) -> tuple[Clustering, pl.DataFrame, Tagger]:
    """The senses of all blocks, their rows of `Inventory.centres`, and the tagger."""
    tables: dict[int, list[pl.DataFrame]] = {}
    found, done = 0, 0
    with progress.task("Clustering uses", len(clusterer.space.words)) as listener:
        for clustering, centres, tagger in run_anywhere(
            clusterer.senses, blocks, jobs, "processes"
        ):
            parts = [*vars(clustering).values(), centres, *vars(tagger).values()]
            for number, rows in enumerate(parts):
                tables.setdefault(number, []).append(rows.with_columns(pl.col("sense") + found))
            found += len(centres)
            listener.advance(clustering.senses["word"][-1] + 1 - done)
            done = clustering.senses["word"][-1] + 1
    if not found:
        return Clustering(), Inventory().centres, Tagger()
    senses, labels, centres, models, features = map(pl.concat, tables.values())
    return Clustering(senses, labels), centres, Tagger(models, features)
