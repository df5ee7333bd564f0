"""Counting ten times the site's parsed text."""

import shutil

import polars as pl

from benchmarks.large_counts import COPIES
from benchmarks.measuring import state, time_function
from harld.core.settings.inputs import CountSettings
from harld.core.tables import TAG_OF_UPOS
from harld.corpus.count import ParsedCorpus, count_corpus
from harld.lexicon.model import embedded_wordnet
from harld.workspace.folder import Workspace


def run(options):
    """Each copy has content words of its own, so that every table is ten times as long."""
    folder, tokens = options.scratch / "corpus", 0
    folder.mkdir(exist_ok=True)
    is_content = pl.col("upos").is_in(list(TAG_OF_UPOS))
    for path in Workspace.open(options.site).parsed.glob("*.parquet"):
        shard = pl.read_parquet(path)
        for copy in range(COPIES):
            renamed = pl.when(is_content).then(pl.col("lemma") + f"{copy}").otherwise("lemma")
            shard.with_columns(lemma=renamed).write_parquet(folder / f"{copy}-{path.name}")
            tokens += len(shard)
    runs = time_function(1, counting, folder)
    remark = f"{runs.cpu[0]:,.0f} CPU s, {runs.answer:,} pairs kept"
    state(f"counting {tokens:,} parsed tokens", runs.wall, "s", runs, remark)
    shutil.rmtree(folder)


def counting(folder):
    def count():
        multiwords = embedded_wordnet().multiword_nouns()
        corpus = ParsedCorpus.of(sorted(folder.glob("*.parquet")), multiwords)
        counts, _ = count_corpus(corpus, CountSettings(), folder, jobs=0)
        counts.save(folder / "counts")
        return len(counts.pairs)

    return count
