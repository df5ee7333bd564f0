"""harld evaluate, and the quality of links, types and classes on the embedded sample."""

import json

import polars as pl
import pytest
from scipy import stats

import harld
from harld.core.errors import HarldError
from harld.evaluate import gold
from harld.evaluate.figures import mean, proportion
from harld.evaluate.run import evaluate_workspace
from harld.lexicon.model import embedded_wordnet
from tests.support import DATA
from tests.support.made_up import inventory_of


@pytest.mark.parametrize(("right", "n"), [(0, 5), (7, 10), (300, 300), (61, 715)])
def test_a_proportion_has_wilsons_interval(right, n):
    figure = proportion("", "", "", [True] * right + [False] * (n - right))
    interval = stats.binomtest(right, n).proportion_ci(method="wilson")
    assert (figure.value, figure.n) == (right / n, n)
    assert (figure.low, figure.high) == pytest.approx(tuple(interval), abs=1e-4)


def test_a_mean_has_the_normal_interval():
    samples = [0.1, 0.5, 0.2, 0.9]
    figure = mean("", "", "", samples)
    expected = stats.norm.interval(0.95, 0.425, stats.sem(samples))
    assert (figure.low, figure.high) == pytest.approx(expected, abs=1e-4)
    assert mean("", "", "", []).value is proportion("", "", "", []).value is None


def test_gold_comes_from_words_with_one_meaning_in_their_own_case():
    words = ["automobile#NN#0", "automobile#NN#1", "car#NN#0", "Trackball#NP#0", "trackball#NN#0"]
    _, inventory = inventory_of(dict.fromkeys(words, (["automobile#NN"], [])))
    wordnet = embedded_wordnet()
    known = gold.one_meaning_senses(inventory, wordnet)
    assert known["lemma"].to_list() == ["automobile", "trackball"]
    cases = gold.with_aliases(known, wordnet, 0)
    assert wordnet.synsets["id"].gather(cases["synset"]).to_list() == ["02958343-n"]
    assert cases["alias"].item() in {"car", "machine"}
    assert "automobile" not in gold.renamed(inventory, cases).words["lemma"]
    assert cases["synset"].item() not in gold.withheld(wordnet, cases["synset"]).senses["synset"]


def test_the_command_prints_tables_9_and_10(small_site, run_harld):
    done = run_harld("evaluate", small_site, "--format", "json")
    found = {f["measure"]: f["value"] for f in json.loads(done.stdout) if "coverage" in f["test"]}
    links = harld.export(small_site, "links")
    extra = len(harld.export(small_site, "senses")) - len(links)
    assert found["linked senses"] == len(links) > 10
    assert found["Coverage"] == links["synset"].n_unique() / 117_659
    assert found["ExtraCoverage"] == extra / 117_659
    assert found["typed"] + found["untyped"] == extra
    assert "is left out" in done.stderr
    assert "ExtraCoverage" in run_harld("evaluate", "--test", "coverage", small_site).stdout


def test_a_test_that_cannot_run_says_why(tmp_path):
    harld.build(DATA / "senses.tsv", tmp_path / "site", from_="senses", until="senses")
    with pytest.raises(HarldError, match="--until links"):
        evaluate_workspace(tmp_path / "site", "coverage")
    with pytest.raises(HarldError, match="no test colour"):
        evaluate_workspace(tmp_path / "site", "colour")


@pytest.fixture(scope="module")
def score(demo_site):
    figures = pl.DataFrame(evaluate_workspace(demo_site, ["linking", "typing", "classes"]))

    def score(test, measure, system="harld"):
        chosen = figures.filter(
            pl.col("measure").str.starts_with(measure), test=test, system=system
        )
        return chosen["value"].item()

    return score


def test_the_quality_of_links_on_the_sample(score):
    test = "linking common nouns to wordnet"
    assert score(test, "right,") >= 0.75 > score(test, "right,", "first sense")
    assert score(test, "no link") >= 0.4 > score(test, "no link", "paper")
    assert score(test, "links that are right") >= 0.9
    assert score(test, "links at 0.9") >= 1 / 3
    assert score(test, "those that are right") >= 0.9


def test_the_quality_of_types_on_the_sample(score):
    test = "typing common nouns in wordnet"
    assert score(test, "top type") >= 0.6
    assert score(test, "top type") > score(test, "top type", "paper")
    assert score(test, "a type is asserted") >= 0.55
    assert score(test, "asserted types") >= 0.88


@pytest.mark.parametrize("claims", ["hypernyms", "parents", "classes in titles"])
def test_the_quality_of_classes_on_the_sample(score, claims):
    test = "classes of nouns in wordnet"
    assert score(test, claims) >= 0.8 > 2 * score(test, claims, "patterns")
    assert score(test, f"words with true {claims}") >= 0.25
