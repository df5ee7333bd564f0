import numpy as np
import spacy

from harld.corpus.encoder import speed_up

TEXTS = ["The mouse saw the other mouse, and the cat.", "Mouse", "", "the  the\tTHE naïve 3.5 🐭"]


def test_the_faster_encoder_gives_spacys_vectors():
    nlp = spacy.blank("en")
    encoder = nlp.add_pipe("tok2vec").model
    nlp.initialize()
    chance = np.random.default_rng(0)
    for layer in encoder.walk():
        for name in {"b", "G"} & set(layer.param_names):  # which start as constants
            layer.set_param(name, chance.normal(size=layer.get_param(name).shape).astype("f"))
    docs = [nlp.make_doc(text) for text in TEXTS]
    expected = encoder.predict(docs)

    speed_up(encoder)

    names = {layer.name for layer in encoder.walk()}
    assert {"once_a_word", "normalized_maxout"} <= names
    assert "maxout" not in names
    for ours, theirs in zip(encoder.predict(docs), expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4)
