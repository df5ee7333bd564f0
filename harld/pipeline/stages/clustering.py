"""From sampled uses to senses, with their centres and a tagger."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from harld.core.settings.senses import SenseSettings, UseSettings, WeightSettings
from harld.core.tables import Counts, Inventory, Thesaurus
from harld.core.uses import Uses, UseVectors, is_clustered
from harld.induce.too_small import too_small
from harld.pipeline.stages.uses import Encoding
from harld.workspace.stages import Output

if TYPE_CHECKING:
    from harld.induce.uses.senses import Block, Clusterer

TAGGER, SKETCHES = "tagger", "sketches.npy"


@dataclass(frozen=True, kw_only=True)
class ClusterSettings(SenseSettings, WeightSettings, UseSettings):
    """The sections that this stage takes."""


@dataclass(frozen=True)
class ClusterInputs:
    counts: Output
    thesaurus: Output
    uses: Output
    encoding: Encoding

    def prepared(self, settings: ClusterSettings, jobs: int) -> "tuple[Clusterer, Iterator[Block]]":
        from harld.induce.senses import induce_senses
        from harld.induce.uses.clusters import FeatureIndex
        from harld.induce.uses.senses import Clusterer, blocks_of
        from harld.induce.uses.space import measure_space
        from harld.induce.weights import feature_vectors, salient_pairs

        counts = Counts.load(self.counts.folder)
        features = feature_vectors(counts, salient_pairs(counts, settings))
        words, index = counts.words, FeatureIndex.of(counts, features)
        rare = words.filter(~is_clustered(settings.min_uses))["word"]
        thesaurus = Thesaurus.load(self.thesaurus.folder)
        if not (thesaurus.neighbours["word"].unique_counts() >= settings.min_cluster_size).any():
            raise too_small(len(words), True, settings)
        egos = induce_senses(thesaurus, settings, jobs, features, rare)
        del counts, features, thesaurus  # to free the memory
        sample = Uses.load(self.uses.folder)
        vectors = UseVectors([self.encoding.folder / name for name in sample.pieces["name"]])
        with threadpool_limits(1):
            space = measure_space(sample.uses, vectors, words, jobs)
        return Clusterer(vectors, space, index, settings), blocks_of(words, sample, egos, settings)


def make_clustering(
    folder: Path, inputs: ClusterInputs, settings: ClusterSettings, *, jobs: int
) -> None:
    """Save a `Clustering`, a `Tagger` with its sketches, and two tables of the `Inventory`."""
    from harld.induce.uses.senses import find_senses

    clusterer, blocks = inputs.prepared(settings, jobs)
    clustering, centres, tagger = find_senses(clusterer, blocks, jobs)
    if centres.is_empty():
        raise too_small(len(clusterer.space.words), True, settings)
    clustering.save(folder)
    tagger.save(folder / TAGGER)
    np.save(folder / SKETCHES, clusterer.space.sketches)
    encoder, space = inputs.encoding.encoder, clusterer.space
    arrays = {name: [pl.Series(getattr(space, name).ravel())] for name in ("origin", "metric")}
    about = pl.DataFrame({"name": encoder.name, "contents": encoder.contents, **arrays})
    Inventory(centres=centres, encoder=about).save(folder, "centres", "encoder")
