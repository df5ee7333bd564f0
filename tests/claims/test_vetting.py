"""Senses and neighbours that are held back, on real text."""

import lzma

import numpy as np
import polars as pl
import pytest

import harld
from harld.claims.neighbours import NeighbourSignals
from harld.core.resources import SAMPLE
from harld.core.tables import Inventory
from tests.support.corpus import write_text
from tests.support.sites import live_triples


def test_the_signals_of_neighbours_match_a_plain_reading():
    sample = Inventory.load(SAMPLE)
    lists = dict(sample.related.group_by("sense").agg("target").iter_rows())
    signals = NeighbourSignals(sample).of((100, 130))
    edges = sample.related.filter(pl.col("sense").is_between(100, 129)).select("sense", "target")
    ranks, shared = [], []
    for sense, target in edges.iter_rows():
        other = lists.get(target, [])
        ranks.append(other.index(sense) + 1 if sense in other else 200)
        shared.append(len(set(lists[sense][:20]) & set(other[:20]) - {None}))
    assert max(shared) > 5
    assert np.allclose(np.exp(signals["rank_back"]), ranks, rtol=1e-4)
    assert np.allclose(signals["shared"] ** 2, shared, rtol=1e-4)


def test_a_small_corpus_says_so_and_publishes_less(shared_data, tmp_path, site, run_harld):
    with lzma.open(shared_data / "corpus" / "wiki-03.txt.xz", "rt", encoding="utf-8") as text:
        (tmp_path / "small.txt").write_text("".join(text.readlines(200_000)), encoding="utf-8")
    settings = {"encoder": "none", "until": "links"}
    whole = harld.build(
        tmp_path / "small.txt", site, sense_threshold=0, related_threshold=0, **settings
    )
    assert whole.held_back.senses == 0

    done = run_harld(
        "build", tmp_path / "small.txt", "--out", site, "--encoder", "none", "--reset", "all"
    )
    held = whole.counts["senses"] - len(harld.export(site, "senses"))
    assert held > whole.counts["senses"] / 5
    assert f"Held back: {held:,} doubtful senses" in done.stdout
    assert "far too small" in done.stderr


@pytest.mark.parametrize("features", ["dependency", "trigram"])
def test_excluded_words_and_names_are_in_no_table_clue_or_sentence(tmp_path, site, features):
    corpus = write_text(tmp_path / "corpus", uses=60)
    sentence = "Then Ada Zorbson gave the secret plans to the old mouse in Glorpton, for {} days.\n"
    (corpus / "names.txt").write_text("\n".join(map(sentence.format, range(2, 60))))
    (corpus / "out.txt").write_text("Hamster\nsecret plan\n")
    settings = {"features": features, "examples": 100, "exclude": corpus / "out.txt"}
    harld.build(corpus, site, no_names=True, sense_threshold=0, **settings)
    tables = ("senses", "thesaurus", "hypernyms", "examples")
    everything = live_triples(site) + "".join(harld.export(site, one).write_csv() for one in tables)
    assert "[…] […] gave the […] […] to the old mouse" in everything
    for word in ("hamster", "secret", "zorbson", "glorpton"):
        assert word not in everything.lower()
