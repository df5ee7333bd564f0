"""Finding an encoder, and its vectors against a plain run of the network."""

import os
import shutil

import numpy as np
import onnxruntime
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

import harld
from harld.align.definitions import encode_definitions, shipped_file, synset_texts, unpacked
from harld.core.dense import unit
from harld.encoder.bulk import encode_texts, encode_uses
from harld.encoder.models import Encoder
from harld.lexicon.model import embedded_wordnet
from tests.support.corpus import write_text


def uses_of(*rows):
    """From (left, word, right)."""
    rows = [(left + word + right, len(left), len(left + word)) for left, word, right in rows]
    return pl.DataFrame(rows, ["text", "start", "end"], orient="row")


@pytest.fixture
def copy(encoder, tmp_path):
    (folder := tmp_path / "my model").mkdir()
    shutil.copyfile(encoder.tokenizer, folder / "tokenizer.json")
    shutil.copyfile(encoder.network, folder / "model.onnx")
    return folder


@pytest.mark.parametrize(
    ("left", "word", "right", "pieces"),
    [
        ("", "Mice", " ran.", [1]),
        ("A naïve (", "hot dog", "), 😀 no?", [4, 5]),
        ("The ", "xylophonist", "'s bass", [2, 3, 4, 5, 6]),
    ],
)
def test_a_word_is_the_mean_of_its_own_pieces(encoder, left, word, right, pieces):
    tokenizer = Tokenizer.from_file(str(encoder.tokenizer)).compile()
    ids = np.array([tokenizer.encode(left + word + right, padding=None).ids])
    spelt = tokenizer.decode(ids[0, pieces].tolist())
    assert spelt == word.lower()
    inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    (states,) = onnxruntime.InferenceSession(encoder.network).run(None, inputs)[0]
    expected = unit(np.array([states[pieces].mean(axis=0), states.mean(axis=0)]))
    assert encode_uses(encoder, uses_of((left, word, right)))[0] == pytest.approx(
        expected, abs=0.01
    )


@given(
    st.lists(
        st.tuples(*[st.text(st.characters(codec="utf-8"), max_size=12)] * 3), min_size=1, max_size=4
    )
)
def test_any_text_gives_unit_or_zero_vectors(encoder, rows):
    lengths = np.linalg.norm(encode_uses(encoder, uses_of(*rows), jobs=1), axis=2)
    assert set(lengths.round(3).ravel()) <= {0, 1}


def test_a_word_past_the_longest_text_has_no_vector(encoder):
    word, passage = encode_uses(encoder, uses_of(("so " * 1000, "late", "")))[0]
    assert not word.any() and passage.any()


def test_a_folder_is_the_same_encoder_as_its_source(encoder, copy):
    assert Encoder.named(str(copy)) == encoder


def test_the_shipped_vectors_are_those_of_their_synsets(encoder):
    wordnet, bits = embedded_wordnet(), np.load(shipped_file(encoder.contents))
    rows = np.arange(0, len(wordnet.synsets), 500)
    texts = synset_texts(wordnet).gather(rows)
    exact = encode_texts(encoder, texts, "")
    exact = unit(exact - exact.mean(axis=0))
    assert len(bits) == len(wordnet.synsets)
    assert ((unpacked(bits[rows], 384) @ exact.T).argmax(axis=1) == range(len(rows))).mean() > 0.98
    assert (unpacked(encode_definitions(texts, encoder), 384) * exact).sum(axis=1).min() > 0.9


def test_a_build_without_its_encoder_stops_before_parsing(run_harld, dead_endpoint, tmp_path, site):
    away = {"HF_HOME": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "1", "HF_ENDPOINT": dead_endpoint}
    corpus = write_text(tmp_path / "corpus")
    done = run_harld("build", corpus, "--out", site, env=os.environ | away)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "a folder" in done.stderr and "--encoder none" in done.stderr
    assert not (site / "parsed").exists()
    options = "--encoder", "none", "--until", "senses", "--jobs", 1
    assert (
        run_harld("build", corpus, "--out", site, *options, env=os.environ | away).returncode == 0
    )


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json"])
def test_a_damaged_encoder_is_named(copy, tmp_path, site, name):
    (copy / name).write_text("{}")
    with pytest.raises(harld.HarldError, match="my model can't be used as an encoder"):
        harld.build(write_text(tmp_path / "corpus"), site, encoder=copy)


def test_senses_are_never_compared_by_another_encoder(copy, tmp_path, site):
    release = harld.build(write_text(tmp_path / "corpus"), site, encoder=copy, jobs=1).release
    assert release.manifest.settings["encoder"] == "my model"
    with (copy / "tokenizer.json").open("a") as file:
        file.write("\n")
    with pytest.raises(harld.HarldError, match="has changed"):
        harld.wsd(site, "A mouse.")
