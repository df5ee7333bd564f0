"""The figures of `harld evaluate stability`, on builds whose answer is known."""

import polars as pl

from harld.evaluate.stability import compare_builds
from tests.identity.test_matching import inventory_of, run


def build_of(*senses):
    meanings = pl.DataFrame({"meaning": [meaning for meaning, _ in senses]})
    clusters = dict(enumerate(members for _, members in senses))
    return inventory_of(clusters), meanings.with_row_index("sense")


def test_a_swap_a_lost_uri_and_a_changed_meaning_are_counted():
    first = build_of(("animal", run(0, 9)), ("device", run(10, 19)))
    swapped = build_of(("device", run(10, 18)), ("animal", run(1, 9)))
    misled = build_of(("animal", run(10, 18)), ("device", run(30, 39)))
    values = [figure.value for figure in compare_builds([first, swapped, misled])]
    assert [values[start : start + 3] for start in (0, 4, 8)] == [[1, 0, 0], [0, 1, 1], [0, 1, 1]]
