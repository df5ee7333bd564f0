"""Text to counts, beside spaCy's pipeline as it is loaded."""

import shutil
from itertools import islice

import polars as pl
from threadpoolctl import threadpool_limits

import harld
from benchmarks.measuring import compare, in_turns, time_function
from harld.corpus.text import read_paragraphs
from harld.workspace.inputs import list_files

PARAGRAPHS = 10_000
PEER_PARAGRAPHS = 1_500  # the first of them: the peer is slow


def run(options):
    paragraphs = list(islice(read_paragraphs(list_files([options.corpus])[-1]), PARAGRAPHS))
    samples = paragraphs, paragraphs[:PEER_PARAGRAPHS]
    # A new process each time, so that no word is known from an earlier repeat.
    ours, theirs = in_turns(
        options.repeats,
        lambda: time_function(1, with_harld, samples[0], options.scratch),
        lambda: time_function(1, with_spacy, samples[1]),
    )
    rates = [
        [sum(len(text.split()) for text in sample) / seconds for seconds in runs.cpu]
        for sample, runs in zip(samples, (ours, theirs), strict=True)
    ]
    shards = (options.scratch / "counted" / "parsed").glob("*.parquet")
    first = min(shards, key=lambda path: path.stat().st_mtime)
    edges = pl.read_parquet(first).select("head", "relation").iter_rows()
    same = sum(a == b for a, b in zip(edges, theirs.answer, strict=False)) / len(theirs.answer)
    agreement = f"{same:.2%} of edges"
    compare(
        "text to counts, one core",
        "spaCy, parsing only",
        *rates,
        "words/s",
        agreement,
        (ours, theirs),
    )


def with_harld(paragraphs, scratch):
    text, out = scratch / "text.txt", scratch / "counted"

    def count(some):
        text.write_text("\n".join(some), encoding="utf-8")
        shutil.rmtree(out, ignore_errors=True)
        harld.build(text, out, until="counts", jobs=1)

    count(paragraphs[:20])  # loads the pipeline
    return lambda: count(paragraphs)


def with_spacy(paragraphs):
    import spacy

    threadpool_limits(1)
    nlp = spacy.load("en_core_web_sm")
    return lambda: [(t.head.i - t.i, t.dep_) for doc in nlp.pipe(paragraphs) for t in doc]
