"""Text with no parser: tokens, trigram features and patterns."""

import pytest
import spacy

import harld
from harld.core.errors import HarldError
from harld.core.tables import Counts, HypernymCounts
from harld.corpus.models import tokenizer_model
from harld.corpus.parse import parse
from harld.workspace.builds import current_build
from tests.support.samples import saved

PARAGRAPHS = [
    'Dr. Smith cannot, or won\'t, go to the U.S. (e.g. Boston), etc. He said: "no." Fine.',
    "A well-known café, z.B. am 3. Mai, costs $3.50 a cup... I am. It's 5km, OK.",
]


@pytest.mark.parametrize("tag", ["en", "de-AT", "abz"])
def test_tokens_are_spacys(tag):
    model = tokenizer_model(tag)
    nlp = spacy.load(model)
    expected = [(n, token.text) for n, text in enumerate(PARAGRAPHS) for token in nlp(text)]
    tokens = parse(PARAGRAPHS, model)
    assert tokens.select("sentence", "form").rows() == expected
    spelt = "".join(form + " " * space for form, space in tokens.select("form", "space").rows())
    assert spelt.strip() == " ".join(PARAGRAPHS)


def counted(folder, text, **settings):
    """The features of each word, and the Hearst pairs."""
    path, out = saved(folder, f"{text}\n{text}\n"), folder / "out"
    options = {"features": "trigram", "multiwords": "none", "min_word_count": 1, "jobs": 1}
    harld.build(path, out, until="counts", **options | settings)
    tables = current_build(out).counts
    counts, features = Counts.load(tables), {}
    assert set(counts.words["pos"]) == {""}
    for word, feature, _ in counts.pairs.rows():
        features.setdefault(counts.words["lemma"][word], set()).add(
            counts.features["name"][feature]
        )
    return features, set(HypernymCounts.load(tables).isas.select("lemma", "hyper_lemma").rows())


def test_a_worked_example(tmp_path):
    features, _ = counted(tmp_path, "Cats chase the tail of a cat and 3 cats. Paris has new news.")
    assert features["tail"] == {"chase_@", "@_of", "@_of_cat"}
    assert features["cat"] == {
        *("<s>_@", "@_chase"),
        *("of_@", "tail_of_@", "@_and"),
        *("0_@", "@_."),
    }
    assert set(features) == {"cat", "chase", "tail", "Paris", "new", "news"}


def test_the_paper_joins_both_neighbours(tmp_path):
    features, _ = counted(tmp_path, "Big dogs chase the tail", preset="paper")
    assert features == {
        "Big": {"<s>_@_dogs"},
        "dogs": {"big_@_chase"},
        "chase": {"dogs_@_the"},
        "tail": {"the_@_<s>"},
    }


def test_lists_give_hypernyms_and_listed_terms_are_one_word(tmp_path):
    text = "We keep pets such as cats, big dogs and sea fish. We eat rice, oats and other food."
    terms = saved(tmp_path, "sea  fish\r\n\r\n", "terms")
    features, pairs = counted(tmp_path, text, multiwords=str(terms))
    assert pairs == {
        *(("cats", "pets"), ("dogs", "pets"), ("sea fish", "pets")),
        *(("rice", "food"), ("oats", "food")),
    }
    assert "rice_&_@" in features["oats"]


def test_a_missing_pipeline_is_named(tmp_path):
    with pytest.raises(HarldError, match=r"(?s)spacy download fi_core_news_sm.*--features trigram"):
        harld.build(saved(tmp_path, "Kissa."), tmp_path / "out", language="fi")


@pytest.mark.parametrize(("tag", "problem"), [("en", "Add --language de"), ("de", "has no parser")])
def test_an_unfit_pipeline_is_refused(tmp_path, tag, problem):
    spacy.blank("de").to_disk(tmp_path / "model")
    with pytest.raises(HarldError, match=problem):
        path, model = saved(tmp_path, "Katze."), str(tmp_path / "model")
        harld.build(path, tmp_path / "out", language=tag, model=model, jobs=1)
