import numpy as np
import pytest
import spacy

from harld.corpus.tok2vec import speed_up

TEXTS = ["The mouse saw the other mouse, and the cat.", "Mouse", "", "the  the\tTHE naïve 3.5 🐭"]


@pytest.mark.parametrize("has_word_vectors", [False, True])  # as the medium and large pipelines do
def test_the_faster_encoder_gives_spacys_vectors(has_word_vectors):
    nlp = spacy.blank("en")
    nlp.vocab.set_vector("mouse", np.ones(8, "f"))
    config = {"model": {"pretrained_vectors": has_word_vectors or None}}
    encoder = nlp.add_pipe("tok2vec", config=config).model
    nlp.initialize()
    chance = np.random.default_rng(0)
    for layer in encoder.walk():
        for name in {"b", "G"} & set(layer.param_names):  # which start as constants
            layer.set_param(name, chance.normal(size=layer.get_param(name).shape).astype("f"))
    docs = [nlp.make_doc(text) for text in TEXTS]
    expected = encoder.predict(docs)

    speed_up(encoder)

    names = {layer.name for layer in encoder.walk()}
    assert ("once_a_word" in names) != has_word_vectors
    assert "normalized_maxout" in names and "maxout" not in names
    for ours, theirs in zip(encoder.predict(docs), expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4)
