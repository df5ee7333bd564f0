"""Counting features and Hearst pairs, shard by shard, and adding the counts up on disk."""

import math
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import ClassVar

import polars as pl

from harld.core import progress
from harld.core.exclusion import Exclusion
from harld.core.languages import HearstCues, language
from harld.core.settings.inputs import CountSettings
from harld.core.tables import Counts, HypernymCounts, tagged
from harld.corpus.dependencies import collapse, features
from harld.corpus.hearst import hearst_pairs
from harld.corpus.lemmas import NO_MENDS
from harld.corpus.multiwords import Multiwords
from harld.corpus.terms import read_terms
from harld.workspace.cluster import run_anywhere

_BATCH_BYTES = 2_000_000
_BUCKET_BYTES = 60_000_000  # of parsed shards, for each part of the counts added up at once
# A pair that is seen once says much about a rare word, until the corpus has this many terms.
_MANY_TERMS = 60_000_000
_RARE_WORD = 2000


@dataclass(frozen=True)
class ParsedCorpus:
    """Parsed shards, and what it takes to read them as terms."""

    shards: Sequence[Path]
    multiwords: Multiwords
    mends: pl.DataFrame  # of the lemmas
    exclusion: Exclusion = field(default=Exclusion(), kw_only=True)
    density: ClassVar[int] = 1  # pairs for a byte of shard, relative to dependency features

    @classmethod
    def of(
        cls, shards: Sequence[Path], multiwords: Sequence[str], mends: pl.DataFrame = NO_MENDS
    ) -> "ParsedCorpus":
        return cls([shard.resolve() for shard in shards], Multiwords(multiwords), mends)

    def batches(self) -> list[list[Path]]:
        """Shards in groups, so that many small files cost no more than one large one."""
        groups: list[list[Path]] = []
        size = _BATCH_BYTES
        for shard in self.shards:
            if size >= _BATCH_BYTES:
                groups.append([])
                size = 0
            groups[-1].append(shard)
            size += shard.stat().st_size
        return groups

    def terms(self, batch: Sequence[Path]) -> pl.DataFrame:
        return collapse(read_terms(batch, self.multiwords, self.mends, self.exclusion))

    def features(self, terms: pl.DataFrame) -> pl.DataFrame:
        return features(terms)

    def isas(self, terms: pl.DataFrame, cues: HearstCues) -> pl.DataFrame:
        return hearst_pairs(terms, cues)


def count_corpus(
    corpus: ParsedCorpus, settings: CountSettings, scratch: Path, jobs: int
) -> tuple[Counts, HypernymCounts]:
    batches = corpus.batches()
    size = sum(shard.stat().st_size for shard in corpus.shards)
    buckets = math.ceil(corpus.density * size / _BUCKET_BYTES)
    with tempfile.TemporaryDirectory(dir=scratch) as name:
        folder = Path(name).resolve()
        cues = language(settings.language).hearst
        count = partial(_count_batch, corpus, cues, folder, buckets)
        for _ in progress.track(
            run_anywhere(count, enumerate(batches), jobs), "Counting", len(batches)
        ):
            pass
        isas = add_up(folder, "isas", "lemma", "pos", "hyper_lemma", "hyper_pos")
        return _counts(folder, buckets, settings), HypernymCounts(isas.sort(pl.all()).collect())


def _count_batch(
    corpus: ParsedCorpus,
    cues: HearstCues,
    folder: Path,
    buckets: int,
    numbered_batch: tuple[int, list[Path]],
) -> None:
    number, batch = numbered_batch
    terms = corpus.terms(batch)
    pairs = corpus.features(terms).group_by("word", "feature").len("count")
    tables = {
        "forms": terms.drop_nulls("pos").group_by("lemma", "pos", form="lower").len("count"),
        "totals": pairs.group_by("word").agg(pl.sum("count")),
        "isas": corpus.isas(terms, cues).group_by(pl.all()).len("count"),
    }
    # All of a feature's pairs land in one bucket, so a bucket can be added up on its own.
    bucket_of = pairs["feature"].hash() % buckets
    tables |= {f"pairs{b}": pairs.filter(bucket_of == b) for b in range(buckets)}
    for name, table in tables.items():
        save_part(table, folder, name, number)


def save_part(counts: pl.DataFrame, folder: Path, name: str, batch: int) -> None:
    """Put one batch's counts where `add_up` finds them."""
    counts.write_parquet(folder / f"{name}-{batch}", compression="lz4", statistics=False)


def add_up(folder: Path, name: str, *keys: str) -> pl.LazyFrame:
    parts = pl.scan_parquet(sorted(folder.glob(f"{name}-*")), glob=False)
    return parts.group_by(keys).agg(pl.col("count").cast(pl.Int64).sum())


def _counts(folder: Path, buckets: int, settings: CountSettings) -> Counts:
    forms = add_up(folder, "forms", "lemma", "pos", "form").collect()
    size = int(forms["count"].sum())
    min_word = settings.min_word_count or min(max(round(math.sqrt(size / 90_000)), 5), 20)
    is_common = (pl.col("frequency") >= _RARE_WORD) | (size >= _MANY_TERMS)
    min_pair = settings.min_pair_count or 1 + is_common.cast(pl.Int64)
    words = (
        forms.group_by("lemma", "pos")
        .agg(frequency=pl.sum("count"))
        .filter(pl.col("frequency") >= min_word)
        .sort("lemma", "pos")
        .with_row_index("word")
    )
    ids = words.select("word", name=tagged(), min_pair=min_pair)
    totals = add_up(folder, "totals", "word").rename({"word": "name", "count": "total"}).collect()
    kept = progress.track(_kept_pairs(folder, buckets, ids), "Adding up", buckets)
    pairs, feature_names = zip(*kept, strict=True)
    named = pl.concat(feature_names).with_row_index("found").sort("name").with_row_index("feature")
    feature_of = pl.lit(named.sort("found")["feature"])
    return Counts(
        words=words,
        forms=forms.join(words, on=["lemma", "pos"]).sort("form", "word"),
        features=named,
        pairs=pl.concat(pairs)
        .with_columns(feature=feature_of.gather("found"))
        .sort("word", "feature"),
        word_totals=ids.join(totals, on="name", how="left").fill_null(0).sort("word"),
        grand_total=totals.select(pl.sum("total")),
    )


def _kept_pairs(
    folder: Path, buckets: int, ids: pl.DataFrame
) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
    """Each bucket's pairs and features. `found` numbers the features across the buckets."""
    found = 0
    for bucket in range(buckets):
        pairs = add_up(folder, f"pairs{bucket}", "word", "feature").collect()
        totals = pairs.group_by("feature").agg(total=pl.sum("count")).filter(pl.col("total") > 1)
        pairs = (
            pairs.rename({"word": "name"})
            .join(ids, on="name")
            .filter(pl.col("count") >= pl.col("min_pair"))
        )
        totals = totals.join(pairs, on="feature", how="semi").with_row_index("found", found)
        found += len(totals)
        pairs = pairs.join(totals, on="feature").select("word", "found", "count")
        yield pairs, totals.select("total", name="feature")
