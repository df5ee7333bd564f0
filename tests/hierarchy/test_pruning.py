import graphlib
import math

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harld.core.tables import Alignment, Inventory
from harld.evaluate.pruning import evaluate_pruning
from harld.hierarchy.cleaning import clean_hierarchy
from harld.hierarchy.contrast import contrast_medium, inject, untangle
from harld.hierarchy.cycles import break_cycles
from harld.hierarchy.graphs import ancestors, graph_of
from harld.workspace.releases import live_release

SIZE = 9
NODES = st.integers(0, SIZE - 1)
EDGES = st.sets(st.tuples(NODES, NODES).filter(lambda edge: edge[0] != edge[1]), max_size=30)
ACYCLIC = EDGES.map(lambda edges: {(max(edge), min(edge)) for edge in edges})


def graph(edges, size=SIZE):
    children, parents = (pl.Series([edge[end] for edge in edges], dtype=pl.Int64) for end in (0, 1))
    return graph_of(children, parents, size)


def edges_of(matrix):
    return {(int(child), int(parent)) for child, parent in zip(*matrix.nonzero(), strict=True)}


def refuse_cycles(edges):
    sorter = graphlib.TopologicalSorter()
    for child, parent in edges:
        sorter.add(child, parent)
    sorter.prepare()


def above(edges, node):
    steps, newest = {}, {node}
    for distance in range(1, SIZE + 1):
        newest = {parent for child, parent in edges if child in newest} - steps.keys()
        steps |= dict.fromkeys(newest, distance)
    return steps


@given(EDGES)
def test_ancestors_match_a_plain_search(edges):
    found = ancestors(graph(edges), np.arange(SIZE)).toarray()
    for node in range(SIZE):
        assert {n: steps for n, steps in enumerate(found[node]) if steps} == above(edges, node)


@given(ACYCLIC)
def test_injection_matches_plain_sharing(edges):
    def amount(node):
        parents = [parent for child, parent in edges if child == node]
        shares = (0.9 * amount(p) / sum(parent == p for _, parent in edges) for p in parents)
        return sum(shares) if parents else 1

    assert inject(graph(edges)) == pytest.approx([math.log(amount(n)) for n in range(SIZE)])


def test_the_reference_turns_a_cycle_the_right_way_up():
    reference = graph([(1, 0), (2, 1), (3, 1)], 4)
    # 0 animal, 1 rodent (not linked), 2 mouse, 3 rat; "animal is a mouse" closes the cycles.
    noisy = graph([(1, 0), (2, 1), (3, 1), (0, 2), (1, 3)], 4)
    assert contrast_medium(noisy, reference, np.array([0, -1, 2, 3])).tolist() == [-1, 0, 1, 1]


@given(EDGES, ACYCLIC, st.lists(st.integers(-1, SIZE - 1), min_size=SIZE, max_size=SIZE))
def test_contrast_medium_keeps_a_forest_of_the_given_edges(edges, reference, links):
    parents = contrast_medium(graph(sorted(edges)), graph(reference), np.array(links))
    kept = {(child, parent) for child, parent in enumerate(parents) if parent >= 0}
    assert kept <= edges
    refuse_cycles(kept)
    again = contrast_medium(graph(sorted(edges)[::-1]), graph(reference), np.array(links))
    assert again.tolist() == parents.tolist()


@given(EDGES, st.integers(0, 5))
def test_cycle_breaking_removes_only_edges_of_cycles(edges, seed):
    kept = edges_of(break_cycles(graph(edges), seed))
    refuse_cycles(kept)
    assert kept <= edges
    assert all(child in above(edges, parent) for child, parent in edges - kept)


def test_untangling_cuts_only_the_downward_edge_of_a_cycle():
    rows = [(1, 2, 0.9), (1, 0, 0.1), (2, 1, 0.9), (2, 0, 0.1), (3, 2, 0.9), (3, 0, 0.1)]
    edges = pl.DataFrame(rows, ["child", "parent", "weight"], orient="row")
    assert untangle(edges, np.array([9, 5, 1, 7])).tolist() == [-1, 0, 1, 2]


def test_contrast_medium_beats_cycle_breaking_on_noisy_subtrees():
    f1 = {f.system: f.value for f in evaluate_pruning(5) if f.measure == "edge F1"}
    assert f1["ContrastMedium"] > f1["cycle breaking"] + 0.05


def test_the_published_hierarchy(small_site):
    inventory = Inventory.load(live_release(small_site).tables)
    lemmas = inventory.words["lemma"].gather(inventory.senses["word"])
    published = {(lemmas[child], lemmas[parent]) for child, parent in inventory.broader.rows()}
    assert {("mouse", "rodent"), ("rat", "rodent"), ("rodent", "animal")} <= published
    assert inventory.broader["sense"].is_unique().all()
    unlinked = clean_hierarchy(inventory, Alignment())
    assert len(unlinked) >= 4
    refuse_cycles(unlinked.rows())
    assert clean_hierarchy(Inventory(), Alignment()).is_empty()
