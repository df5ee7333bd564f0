import unicodedata

import pyoxigraph as ox
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harld.core.iris import Iris
from harld.core.names import lemma_of, slug


@pytest.mark.parametrize(
    ("lemma", "expected"),
    [
        ("New York", "New_York"),
        ("New_York", "New~5FYork"),
        ("AC/DC", "AC~2FDC"),
        ("C#", "C~23"),
        ("U.S.", "U~2ES~2E"),
        ("nai\u0308ve", "naïve"),
        ("50%", "50~25"),
        ("~41", "~7E41"),
        ("€", "~E2~82~AC"),
        ("мышь", "мышь"),
    ],
)
def test_spelling(lemma, expected):
    assert slug(lemma) == expected


@given(st.text(min_size=1))
def test_any_lemma_round_trips_through_a_valid_iri(lemma):
    assert lemma_of(slug(lemma)) == unicodedata.normalize("NFC", lemma)
    assert "%" not in ox.NamedNode(Iris.of("https://example.org/").sense(lemma, "NN", 0)).value


def test_every_character_can_stand_in_an_iri():
    characters = (chr(code) for code in range(0xF0000) if not 0xD800 <= code < 0xE000)
    assert ox.NamedNode("https://example.org/" + slug("".join(characters)))
