"""The paper's sense induction, beside chinese-whispers with NetworkX on a sample of the words."""

import statistics
from itertools import combinations

import polars as pl

from benchmarks.measuring import compare, time_function
from benchmarks.thesaurus import PAPER, paper_build
from harld.core.tables import Thesaurus
from harld.induce.senses import induce_senses

SAMPLE = 200


def run(options):
    folder = paper_build(options).thesaurus
    words = Thesaurus.load(folder).neighbours["word"].unique().sort()
    sample = words.sample(SAMPLE, seed=0).to_list()
    ours, theirs = (
        time_function(options.repeats, f, folder, sample) for f in (with_harld, with_peer)
    )
    whole = [seconds * len(words) / SAMPLE for seconds in theirs.cpu]
    same = statistics.mean(
        (mine[a] == mine[b]) == (theirs.answer[word][a] == theirs.answer[word][b])
        for word, mine in ours.answer.items()
        for a, b in combinations(mine, 2)
    )
    work, peer = f"sense induction, {len(words):,} ego networks", f"chinese-whispers, from {SAMPLE}"
    compare(work, peer, ours.cpu, whole, "CPU s", f"{same:.1%} of pairs", (ours, theirs))


def with_harld(folder, sample):
    thesaurus = Thesaurus.load(folder)
    induce_senses(Thesaurus(thesaurus.words, thesaurus.neighbours[:10]), PAPER)  # compiles

    def cluster():
        inventory, labels = induce_senses(thesaurus, PAPER), {}
        senses = inventory.senses.filter(pl.col("word").is_in(sample)).select("sense", ego="word")
        members = inventory.related.join(senses, on="sense")
        for ego, word, sense in members["ego", "word", "sense"].iter_rows():
            labels.setdefault(ego, {})[word] = sense
        return labels

    return cluster


def with_peer(folder, sample):
    import networkx
    from chinese_whispers import chinese_whispers

    rows = Thesaurus.load(folder).neighbours
    egos = rows.filter(pl.col("word").is_in(sample))["neighbour"].to_list()
    lists = (
        rows.filter(pl.col("word").is_in(egos + sample)).group_by("word").agg("neighbour", "score")
    )
    similar = {word: dict(zip(*columns, strict=True)) for word, *columns in lists.iter_rows()}

    def labels(word):
        graph, nodes = networkx.Graph(), similar[word]
        graph.add_nodes_from(nodes)
        graph.add_weighted_edges_from(
            (a, b, score) for a in nodes for b, score in similar[a].items() if b in nodes
        )
        chinese_whispers(graph, weighting="top", iterations=20, seed=word)
        return dict(graph.nodes(data="label"))

    return lambda: {word: labels(word) for word in sample}
