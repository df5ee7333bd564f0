"""Running a query, and comparing answers as bags of rows."""

from collections import Counter

import pyoxigraph as ox

from harld.core.iris import Iris
from harld.sparql.engine import evaluate
from harld.sparql.federation.policy import Federation

PREFIX = "PREFIX : <http://example.org/> "


def store_of(turtle=""):
    store = ox.Store()
    store.load(PREFIX + turtle, ox.RdfFormat.TURTLE)
    return store


def bag(solutions):
    names = [variable.value for variable in solutions.variables]
    return Counter(
        frozenset((name, term) for name, term in zip(names, row, strict=True) if term is not None)
        for row in solutions
    )


def ask(store, query, *allowed, **limits):
    iris = Iris.of("http://localhost:8000/")
    return evaluate(store, PREFIX + query, iris, federation=Federation(allowed, **limits))


def column(solutions, name):
    return sorted(row[name].value for row in solutions if row[name] is not None)
