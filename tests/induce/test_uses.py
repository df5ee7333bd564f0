"""Senses from uses: the kernels against plain references, and a build from end to end."""

import gzip
from collections import Counter

import numpy as np
import polars as pl
import pytest
from scipy.sparse import csr_array

import harld
from harld.core.tables import Inventory
from harld.core.uses import Clustering, SenseCounts, Uses, centre_rows, centre_vectors
from harld.corpus import sampling
from harld.induce.uses import tagger
from harld.induce.uses.joining import joined, new_senses
from harld.workspace.builds import current_build
from tests.support.corpus import TOPICS, write_text
from tests.support.running import serving
from tests.support.sites import Reader, dump_of

USES = 60
KEEP_ALL = {"sense_threshold": 0, "related_threshold": 0}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_text(tmp_path_factory.mktemp("uses") / "corpus", uses=USES)


@pytest.fixture(scope="module")
def built(corpus):
    harld.build(corpus, site := corpus.with_name("site"), jobs=1, **KEEP_ALL)
    return site


def mouse_senses(site):
    """The senses, by the file of their best example."""
    senses = harld.show(site, "mouse#NN")
    assert len(senses) == 2
    return {sense.sources[0].removesuffix(".txt"): sense for sense in senses}


def test_each_meaning_has_its_own_count_words_clues_and_link(built):
    links = {"animals": "02330245-n", "devices": "03793489-n"}
    for topic, sense in mouse_senses(built).items():
        nouns, adjectives, verbs = map(str.split, TOPICS[topic])
        assert (sense.count, sense.share) == (USES + 1, 0.5)
        assert {word.split()[-1] for word in sense.related} == set(nouns) - {"mouse"}
        assert {clue[:3] for clue in sense.clues[:5]} <= {word[:3] for word in adjectives + verbs}
        assert topic.removesuffix("s") in sense.hypernyms
        assert set(sense.sources) == {f"{topic}.txt"}
        assert [link.synset for link in sense.links if link.asserted] == [links[topic]]


def test_every_occurrence_is_counted_once(built):
    inventory = Inventory.load(current_build(built).inventory)
    totals = inventory.senses.group_by("word").agg(pl.sum("count")).join(inventory.words, on="word")
    assert len(totals) > 40 and totals["count"].equals(totals["frequency"])


def test_occurrences_that_were_not_encoded_are_tagged(corpus, site, monkeypatch):
    monkeypatch.setattr(sampling, "MOST_USES", 70)
    monkeypatch.setattr(sampling, "_USES_OF_WORD", 70)
    harld.build(corpus, site, jobs=1, until="senses")
    sample = Uses.load(current_build(site).uses)
    texts = sample.passages["text"].gather(sample.uses["passage"])
    forms = Counter(
        text[a:b] for text, a, b in zip(texts, *sample.uses["start", "end"], strict=True)
    )
    assert 20 < forms["mouse"] < USES
    assert [sense.count for sense in mouse_senses(site).values()] == pytest.approx(
        [USES + 1] * 2, abs=2
    )


def test_counts_are_published_and_sentences_are_not(built):
    sense, release = mouse_senses(built)["devices"], current_build(built).release
    data, node = Reader(release), f"sense/mouse-n-{sense.cid}#frequency"
    assert (data.values(node, "rdf:value"), data.values(node, "har:share")) == ({"61"}, {"0.5"})
    assert harld.export(built, "senses").filter(word="mouse#NN")["count"].to_list() == [61, 61]
    assert sense.examples[0] in harld.export(built, "examples")["sentence"]
    assert b"They " not in gzip.decompress(dump_of(release))
    with serving(built) as server:
        page = server.page(f"sense/mouse-n-{sense.cid}").text
        assert (
            "61 uses (50%" in page and sense.examples[0] not in page and "devices.txt" not in page
        )
        words = server.get("wsd", params={"text": "They upgraded the mouse."}).json()["words"]
        assert words[-1]["sense"].endswith(f"mouse-n-{sense.cid}")


def test_examples_are_published_on_request_with_their_files(corpus, site):
    data = Reader(harld.build(corpus, site, jobs=1, examples=1).release)
    sense = mouse_senses(site)["animals"]
    (node,) = data.values(f"sense/mouse-n-{sense.cid}", "frac:attestation")
    assert data.values(node, "rdf:value") == {sense.examples[0]}
    assert data.values(node, "dct:bibliographicCitation") == {"animals.txt"}


def test_prune_keeps_only_the_last_builds_vectors(corpus, site):
    for text in (corpus, corpus / "animals.txt"):
        harld.build(text, site, jobs=1, until="senses")
    assert len(list((site / "encoded").iterdir())) == 2
    harld.prune(site)
    (kept,) = (site / "encoded").iterdir()
    assert kept.name == Uses.load(current_build(site).uses).pieces["name"].item()


def test_renaming_tests_encode_the_new_names(built):
    figures = harld.evaluate_workspace(built, ["linking", "typing"], jobs=1)
    guesses = [f.value for f in figures if f.system == "harld" and f.measure.startswith("top type")]
    assert guesses[0] > 0


@pytest.mark.parametrize("seed", range(3))
def test_the_tagger_is_weighted_ridge_regression(seed):
    random = np.random.default_rng(seed)
    labels, features = random.integers(3, size=30), (random.random((30, 9)) < 0.3).astype("f4")
    passages, places = (
        pl.Series(random.integers(20, size=(30, 5)).tolist()),
        random.integers(5, size=30),
    )
    sketches = random.normal(size=(20, 2, 4)).astype("f4")
    context = tagger.contexts(passages, places, sketches)
    near = sum(
        sketches[w, 0] / abs(i - places[0]) for i, w in enumerate(passages[0]) if i != places[0]
    )
    assert context[0, :4] == pytest.approx(near / np.linalg.norm(near), abs=1e-5)

    inputs = np.hstack([np.ones((30, 1)), context, 0.5 * features])
    weights = np.sqrt(np.bincount(labels).max() / np.bincount(labels))[labels, None]
    penalty = np.diag([0] + [3] * (inputs.shape[1] - 1))
    solved = np.linalg.solve(
        inputs.T @ (weights * inputs) + penalty, inputs.T @ (weights * np.eye(3)[labels])
    )

    model = tagger.tagger_of([tagger.train(7, 10, labels, context, csr_array(features))])
    occurrences = pl.DataFrame({"words": passages, "place": places}).with_columns(
        word=pl.lit(7, pl.UInt32)
    )
    rows, ids = features.nonzero()
    pairs = pl.DataFrame({"row": rows, "feature": ids}).cast(pl.UInt32)
    found = tagger.predict(model, occurrences.with_row_index("row"), pairs, sketches).sort("row")
    assert found["sense"].to_list() == (10 + (inputs @ solved).argmax(axis=1)).tolist()


def test_senses_with_one_sure_link_become_one():
    senses = pl.DataFrame({"word": [0, 0, 0, 0, 1], "count": [5, 4, 3, 2, 9]}).with_row_index(
        "sense"
    )
    links = senses.select(
        "sense",
        synset=pl.Series(list("abbbb")),
        confidence=pl.Series([1, 1, 1, 0.5, 1], dtype=float),
    )
    new = new_senses(senses, links, 0.9)
    assert new.to_list() == [1, 0, 0, 2, 3]
    means = np.eye(5, dtype="f4")[:, None].repeat(2, axis=1)
    counts = SenseCounts(
        senses, senses.with_columns(feature=0), senses.with_columns(word=0, target=2)
    )
    labels = senses.select(use="sense", sense="sense", clarity=0)
    clustering, centres, counts = joined(
        Clustering(senses, labels), centre_rows(means, np.array([1, 3, 1, 1, 1])), counts, new
    )
    assert clustering.senses["word"].to_list() == [0, 0, 0, 1] and clustering.labels[
        "sense"
    ].equals(new)
    assert centre_vectors(centres)[0, 0] == pytest.approx([0, 0.75, 0.25, 0, 0], abs=0.01)
    assert counts.isas.rows() == [(0, 0, 0, 7), (1, 0, 0, 5), (2, 0, 0, 2), (3, 0, 0, 9)]
