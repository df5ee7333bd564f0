"""Giving every occurrence in the corpus its sense, and counting by sense."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from harld.core import progress
from harld.core.languages import HearstCues, language
from harld.core.tables import Counts
from harld.core.uses import Clustering, SenseCounts, Uses
from harld.corpus.count import ParsedCorpus, add_up, save_part
from harld.corpus.occurrences import WordIds
from harld.induce.uses.tagger import Tagger, predict
from harld.pipeline.corpus import Corpus
from harld.pipeline.stages.clustering import SKETCHES, TAGGER
from harld.workspace.cluster import run_anywhere
from harld.workspace.stages import Output


def make_sense_counts(
    folder: Path, corpus: Corpus, counts: Output, uses: Output, clustering: Output, *, jobs: int
) -> None:
    parsed, clusters = corpus.parsed, Clustering.load(clustering.folder)
    sampled = Uses.scan(uses.folder, "uses").select("use", "piece", "row").collect()
    known = sampled.join(clusters.labels, on="use").select("piece", "row", "sense")
    of_piece = known.partition_by("piece", as_dict=True)
    pieces = [
        (number, batch, of_piece.get((number,), known.clear()))
        for number, batch in enumerate(parsed.batches())
    ]
    sole = clusters.senses.filter(pl.col("word").is_unique())
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name).resolve()
        counter = _Counter(
            corpus=parsed,
            ids=WordIds.of(Counts.load(counts.folder, "words", "features")),
            sole_senses=sole,
            tagger=Tagger.load(clustering.folder / TAGGER),
            sketches=np.load(clustering.folder / SKETCHES),
            cues=language(corpus.settings.language).hearst,
            scratch=scratch,
        )
        for _ in progress.track(run_anywhere(counter.count, pieces, jobs), "Tagging", len(pieces)):
            pass
        # A pair that was too rare to be kept for a word is not kept for its senses either.
        kept = Counts.scan(counts.folder, "pairs")
        shared_out = add_up(scratch, "pairs", "word", "sense", "feature").join(
            kept, on=["word", "feature"], how="semi"
        )
        pairs = [kept.join(sole.lazy(), on="word"), shared_out]
        SenseCounts(
            frequencies=add_up(scratch, "frequencies", "sense").sort("sense").collect(),
            pairs=pl.concat(pairs, how="diagonal_relaxed").sort("sense", "feature").collect(),
            isas=add_up(scratch, "isas", "sense", "word", "target").sort(pl.all()).collect(),
        ).save(folder)


@dataclass(frozen=True)
class _Counter:
    corpus: ParsedCorpus
    ids: WordIds
    sole_senses: pl.DataFrame  # `word` and `sense`, of the words that have just one
    tagger: Tagger
    sketches: np.ndarray
    cues: HearstCues
    scratch: Path

    def count(self, piece: tuple[int, list[Path], pl.DataFrame]) -> None:
        """Count one batch. Its encoded uses have their `row` and `sense` in the table."""
        number, batch, known = piece
        terms = self.ids.terms(self.corpus.terms(batch))
        counted = terms.drop_nulls("word").select("row", "word", "passage", "place")
        passages = counted.group_by("passage").agg(words="word")
        ambiguous = counted.join(self.tagger.senses, on="word", how="semi")
        features = self.ids.features_at(self.corpus, terms, ambiguous["row"])
        unknown = ambiguous.join(known, on="row", how="anti").join(passages, on="passage")
        senses = pl.concat(
            [
                known.join(ambiguous, on="row", how="semi").select("row", "sense"),
                predict(self.tagger, unknown, features, self.sketches),
                counted.join(self.sole_senses, on="word").select("row", "sense"),
            ],
            how="vertical_relaxed",
        )
        terms = terms.join(senses, on="row", how="left", maintain_order="left")
        isas = self.corpus.isas(terms, self.cues).drop_nulls(["sense", "hyper_word"])
        tables = {
            "frequencies": senses.select("sense"),
            "pairs": features.join(terms.select("row", "word", "sense"), on="row").drop("row"),
            "isas": isas.select("sense", word="hyper_word", target="hyper_sense"),
        }
        for name, rows in tables.items():
            save_part(rows.group_by(pl.all()).len("count"), self.scratch, name, number)
