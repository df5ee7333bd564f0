"""From a corpus to its counts and its Hearst pairs."""

from pathlib import Path

from harld.corpus.count import count_corpus
from harld.pipeline.corpus import Corpus


def make_counts(folder: Path, corpus: Corpus, *, jobs: int) -> None:
    for tables in count_corpus(corpus.parsed, corpus.settings, folder, jobs):
        tables.save(folder)
