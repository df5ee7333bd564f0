"""Which strings of a corpus count as words, and under which lemma."""

import pytest

import harld
from harld.core.tables import Counts
from harld.workspace.builds import current_build
from tests.support.samples import conllu, saved


def counted(folder, path, **settings):
    settings |= {"until": "counts", "encoder": "none", "min_word_count": 1}
    harld.build(path, folder / "site", **settings)
    return Counts.load(current_build(folder / "site").counts)


def lemmas(folder, words, **settings):
    path = saved(folder, conllu(*(f"{word}/0/root" for word in words)), "words.conllu")
    return set(counted(folder, path, **settings).words["lemma"])


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([*["species//NOUN"] * 3, "species/specie/NOUN"], {"species"}),
        (["CPUs/cpu/NOUN", "cats/cat/NOUN"], {"CPU", "cat"}),
        (["clothes/clothe/NOUN", "cloth//NOUN"], {"clothes", "cloth"}),
        (["baculoviruses/baculoviruse/NOUN", "baculovirus/baculoviru/NOUN"], {"baculovirus"}),
        (["transfected/transfecte/VERB", "transfect//VERB"], {"transfect"}),
        (["transfected/transfecte/VERB", "cat//NOUN"], {"cat"}),
        ([*["leaf//NOUN"] * 5, "leaves/leave/NOUN", "hotter//ADJ"], {"leaf", "hot"}),
        (["bogged/bogge/VERB"], {"bog"}),
        ([*["tax//NOUN"] * 5, *["taxis//NOUN"] * 3, "taxes/taxis/NOUN"], {"tax", "taxis"}),
        ([*["bit//NOUN"] * 40, "bites/bite/NOUN"], {"bit", "bite"}),
        (["siRNA/sirna/NOUN", "siRNAs/sirna/NOUN"], {"siRNA"}),
        ([*["Clinton//PROPN"] * 12, "Clinton/clinton/ADJ"], {"Clinton"}),
        (["4and//NOUN", "--David//PROPN", "mid-//ADJ", "C++//PROPN"], {"C++"}),
    ],
)
def test_a_lemma_is_attested_or_listed(tmp_path, words, expected):
    assert lemmas(tmp_path, words) == expected


def test_a_treebank_of_another_language_keeps_its_lemmas(tmp_path):
    assert lemmas(tmp_path, ["kissoja/kissa/NOUN"], language="fi") == {"kissa"}


def test_an_ambiguous_plural_goes_to_the_commoner_word_and_a_prefix_is_no_word(tmp_path):
    text = "The co-founder pays a tax.\n\nThe co-author pays taxes.\n\n" * 5
    (tmp_path / "text.txt").write_text(text)
    words = counted(tmp_path, tmp_path / "text.txt").words
    assert words.filter(lemma="tax")["frequency"].item() == 10 and "co" not in words["lemma"]


PRIVATE = [
    "zorbek@example.org",
    "https://example.org/zorbek-plan",
    "www.zorbek.com",
    "/home/zorbek/notes",
    "~/zorbek",
    "C:\\Users\\zorbek",
    "src/zorbek/main",
    "zorbek.pdf",
    "token=zorbek",
    "sk_zorbek_51abc",
    "ZORBEKIOSFODNN7EXAMPLE",
    "ZORBEK-4821",
    "zorbek12345",
    "550e8400-e29b-41d4-a716-446655440000",
    "a3f9c2e",
]
WORDS = ["CYP2D6", "H5N1", "siRNA", "PowerPoint", "AT&T"]


@pytest.mark.parametrize(
    "settings", [{}, {"features": "trigram"}, {"features": "trigram", "joint_trigrams": True}]
)
def test_addresses_paths_keys_and_ids_are_neither_words_nor_features(tmp_path, settings):
    lines = [f"The {who} sent {what} to us." for what in PRIVATE + WORDS for who in ("boy", "girl")]
    (tmp_path / "mail.txt").write_text("\n\n".join(lines * 2))
    counts = counted(tmp_path, tmp_path / "mail.txt", **settings)
    names = " ".join([*counts.words["lemma"], *counts.features["name"], *counts.forms["form"]])
    for piece in ("zorbek", "example", "notes", "e29b", "41d4", "a3f9c2e"):
        assert piece not in names.lower()
    assert set(WORDS) <= set(counts.words["lemma"])
