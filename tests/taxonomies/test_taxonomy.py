import itertools
import math

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib.namespace import SKOS

from harld import taxonomy
from harld.core.errors import InputError
from harld.evaluate.taxonomies import evaluate_subtrees, read_edges
from harld.evaluate.taxonomy_scores import fowlkes_mallows, score
from harld.lexicon.induced import Resource
from harld.lexicon.model import Lexicon
from harld.taxonomies import writing
from harld.taxonomies.induce import Taxonomy, induce
from harld.taxonomies.terms import read_terms

PARENTS = {
    "animal": "thing",
    "rodents": "animal",
    "hamster": "rodents",  # by WordNet
    "zorbian hamster": "hamster",  # by its head
    "hamster of Zorbia": "hamster",
    "zorbian squirrel": "rodents",  # by its head's place in WordNet
    "programming language": "thing",
    "Kotlin": "programming language",  # by its induced sense alone
}
NODES = st.sampled_from("rabcdef")
EDGES = st.sets(st.tuples(NODES, NODES).filter(lambda edge: edge[0] != edge[1]), max_size=12)


def test_each_source_places_a_term(small_site):
    assert dict(taxonomy(small_site, [*PARENTS, "qwxz"], "thing")) == PARENTS


def test_a_term_that_nothing_places_is_reported_or_attached(run_harld, small_site, tmp_path):
    (tmp_path / "terms").write_text("rodent\nrat\nqwxz\n", encoding="utf-8")
    command = "taxonomy", small_site, tmp_path / "terms", "--root", "animal"
    plain, attached = run_harld(*command), run_harld(*command, "--attach-unplaced")
    assert "qwxz" not in plain.stdout and plain.stderr.endswith("\n  qwxz\n")
    assert "qwxz\tanimal" in attached.stdout and not attached.stderr


@settings(max_examples=15)
@given(st.lists(st.text("ab -s", max_size=6), max_size=8))
def test_any_terms_make_one_tree_in_any_order(terms):
    resource = Resource(language="und")
    edges = induce(resource, Lexicon(), terms, "top").attached().edges
    parents = dict(edges)
    assert parents.keys() == {" ".join(term.split()) for term in terms} - {""}
    for term in parents:
        for _ in edges:
            term = parents.get(term, term)
        assert term == "top"
    assert induce(resource, Lexicon(), terms[::-1], "top").attached().edges == edges


def test_the_command_prints_texeval_rows(run_harld, small_site, tmp_path):
    (tmp_path / "terms").write_text("word\nAnimal\nrodent\nrat\n", encoding="utf-8")
    done = run_harld("taxonomy", small_site, tmp_path / "terms", "--root", "animal")
    assert done.stdout == "0\trat\trodent\n1\trodent\tAnimal\n"


@pytest.mark.parametrize(
    "text",
    [
        "rat\nfield mouse",
        "\ufeffWord\r\nrat\r\n\r\n field  mouse \r\n",
        "1\trat\n2\tfield mouse\n",
        "```text\nrat\nfield mouse\n```\n",
        'My terms\n\nid\tterm\n1\t"rat"\n2\t"field mouse"\t\n',
    ],
)
def test_terms_as_people_save_them(tmp_path, text):
    (tmp_path / "terms").write_bytes(text.encode())
    assert read_terms(tmp_path / "terms") == ["rat", "field mouse"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("word\n", "no terms"),
        ('rat\n"field\nmouse"', "line 2: a quoted cell doesn't end"),
        ("id,term\n1,rat", "before a comma"),
        ("rat\n1\trat\trodent", "line 2: the row has"),
    ],
)
def test_bad_terms_are_named(tmp_path, text, problem):
    (tmp_path / "terms").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=problem):
        read_terms(tmp_path / "terms")


def test_skos_and_the_tree():
    edges = [('a "b" <c>', "d"), ("d", "top"), ("e", "top")]
    graph = rdflib.Graph().parse(
        data=writing.skos(Taxonomy("top", edges, ["f"]), "http://x.test/", "en")
    )
    labels = dict(graph.subject_objects(SKOS.prefLabel))
    found = {(str(labels[s]), str(labels[o])) for s, o in graph.subject_objects(SKOS.broader)}
    assert found == set(edges) and "f" in map(str, labels.values())
    assert list(writing.tree(edges, "top")) == ["top", "├── d", '│   └── a "b" <c>', "└── e"]


def plain_fowlkes_mallows(edges, gold):
    def paths(edges, path=("r",)):
        children = [child for child, parent in edges if parent == path[-1]]
        if not children:
            yield path
        for child in set(children) - set(path):
            yield from paths(edges, (*path, child))

    def pairs(paths, level, also):
        clusters = {}
        for path in (path for path in paths if len(path) > level):
            clusters.setdefault(path[level], set()).update(path[-1:], also & {*path[level + 1 :]})
        return {pair for c in clusters.values() for pair in itertools.combinations(sorted(c), 2)}

    right = list(paths(gold))
    depth, total = max(map(len, right), default=1) - 1, 0
    for level in range(depth):
        ours, theirs = (
            pairs(paths(edges), level, {p[-1] for p in right}),
            pairs(right, level, set()),
        )
        total += len(ours & theirs) / (math.sqrt(len(ours) * len(theirs)) or 1) / (level + 1)
    return total / (sum(1 / (level + 1) for level in range(depth)) or 1)


@given(EDGES, EDGES)
def test_fowlkes_mallows_matches_listing_every_pair(edges, gold):
    assert fowlkes_mallows(edges, gold, "r") == pytest.approx(plain_fowlkes_mallows(edges, gold))


@pytest.mark.parametrize(
    ("domain", "root", "f1", "published"),
    [
        ("food", "food", 0.279, 0.2021),
        ("science", "science", 0.367, 0.3634),
        ("science_eurovoc", "science", 0.312, 0.3893),
    ],
)
def test_taxi_scores_what_the_paper_says(shared_data, domain, root, f1, published):
    folder = shared_data / "gold" / "texeval2"
    edges, gold = (read_edges(folder / f"{name}{domain}.taxo") for name in ("outputs/taxi-", ""))
    values = {figure.measure: figure.value for figure in score("", "", edges, gold, root)}
    assert (round(values["edge F1"], 3), round(values["CF&M"], 4)) == (f1, published)


def test_hidden_subtrees_are_rebuilt_better_than_by_the_baselines(small_site):
    figures = evaluate_subtrees(small_site, count=2)
    f1 = {figure.system: figure.value for figure in figures if figure.measure == "edge F1"}
    assert f1["harld"] > max(f1["flat"], f1["substring"])
