"""Checking that the fast engine, the sharded run and pySHACL find the same faults."""

import gzip
from functools import cache

import pyoxigraph as ox
import pyshacl
from rdflib import SH, Graph

from harld.core.iris import Iris
from harld.publish.rdf.dumps import turtle_header
from harld.publish.validation.engines import fastest_engine
from harld.publish.validation.releases import site_shapes, validate_dump

IRIS = Iris.of("https://example.org/")


def graph_of(turtle):
    store = ox.Store()
    store.load(turtle_header(IRIS) + turtle.encode(), ox.RdfFormat.TURTLE)
    return store


@cache
def shapes_graph():
    return Graph().parse(data=site_shapes(IRIS), format="turtle")


def broken_rules(store, folder):
    """The (node, constraint component) pairs that the graph breaks, on which all engines agree."""
    text = "".join(sorted(f"{quad.triple} .\n" for quad in store))
    _, report, _ = pyshacl.validate(
        Graph().parse(data=text, format="nt"), shacl_graph=shapes_graph()
    )
    reference = {
        (report.value(r, SH.focusNode).n3(), report.value(r, SH.sourceConstraintComponent).fragment)
        for r in report.objects(None, SH.result)
    }
    fast = fastest_engine().check(site_shapes(IRIS), text)
    assert {(v.node, v.rule) for v in fast} == reference
    (folder / "dump.nt.gz").write_bytes(gzip.compress(text.encode()))
    sharded = validate_dump(folder / "dump.nt.gz", IRIS, jobs=1).violations
    assert {(v.node, v.rule) for v in sharded} == reference
    return reference
