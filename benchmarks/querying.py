"""The local example queries over HTTP, with varied words, beside Virtuoso."""

import random
import re
import statistics
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import polars as pl
import pyoxigraph as ox

from benchmarks.measuring import compare, report
from benchmarks.servers import harld_server, load, virtuoso_server
from harld.core.resources import QUERIES
from harld.core.tables import Alignment, Inventory
from harld.workspace.releases import live_release

VARIANTS = 40_000
CHECKED = 20
CLIENTS = 8
SECONDS = 2
_SOLUTIONS, _TRIPLES = "application/sparql-results+json", "text/turtle"


def run(options):
    release, ratios = live_release(options.site), []
    with harld_server(options.site) as ours, virtuoso_server(release, options.scratch) as theirs:
        for name, accept, paths in _requests(release):
            same = sum(
                _answer(ours + p, accept) == _answer(theirs + p, accept) for p in paths[:CHECKED]
            )
            loads = _loads((ours, theirs), paths, accept, options)
            rates = [[one.requests_a_second for one in side] for side in loads]
            errors = sum(one.errors for side in loads for one in side)
            agreement = f"{same} of {len(paths[:CHECKED])}" + (
                f"; {errors} ERRORS" if errors else ""
            )
            ratios.append(compare(f"query `{name}`", "Virtuoso", *rates, "requests/s", agreement))
    report(
        "queries, geometric mean",
        "Virtuoso",
        "",
        "",
        f"{statistics.geometric_mean(ratios):.2f}",
        "",
        "",
    )


def _loads(urls, paths, accept, options):
    """Each server's loads. They take turns, and a first turn, on other words, only warms them."""
    turns = options.repeats + 1
    loads = [
        [load(url, paths[turn::turns], accept, CLIENTS, SECONDS, options.scratch) for url in urls]
        for turn in range(turns)
    ]
    return list(zip(*loads[1:], strict=True))


def shuffled_senses(release):
    """The lemma, part of speech and number of induced senses, in a fixed random order."""
    inventory = Inventory.load(release.tables, "words", "senses")
    senses = inventory.senses.filter("induced").join(inventory.words, on="word").sort("sense")
    return senses.sample(min(VARIANTS, len(senses)), shuffle=True, seed=0)[
        "lemma", "pos", "cid"
    ].rows()


def _requests(release):
    iris, senses, chance = release.iris, shuffled_senses(release), random.Random(0)
    synsets = Alignment.load(release.tables, "synsets").synsets
    # Synsets with children, as one would ask about.
    parents = synsets.select(pl.col("parents").explode().unique().sort())["parents"].to_list()
    fillers = {
        r'"\w+"@en': lambda _: str(ox.Literal(chance.choice(senses)[0], language="en")),
        r"<sense/[^>]+>": lambda _: f"<{iris.sense(*chance.choice(senses))}>",
        r"pwn30:\d+-n": lambda _: f"<{chance.choice(parents)}>",
    }
    for path in sorted(QUERIES.glob("*.rq")):
        template, texts = iris.localize(path.read_text(encoding="utf-8")), []
        if "SERVICE" in template:
            continue
        for number in range(VARIANTS):
            text = template
            for pattern, fill in fillers.items():
                text = re.sub(pattern, fill, text)
            # The comment keeps a query that names no word out of any cache.
            texts.append(f"{text}# {number}\n")
        paths = ["/sparql?" + urlencode({"query": text}) for text in texts]
        yield path.stem, _TRIPLES if "CONSTRUCT" in template else _SOLUTIONS, paths


def _answer(url, accept):
    with urlopen(Request(url, headers={"Accept": accept})) as response:
        body = response.read()
    if accept == _TRIPLES:
        return set(ox.parse(body, ox.RdfFormat.TURTLE))
    solutions = ox.parse_query_results(
        body.replace(b'"typed-literal"', b'"literal"'), ox.QueryResultsFormat.JSON
    )
    return sorted(tuple(map(_plain, solution)) for solution in solutions)


def _plain(term):
    is_number = isinstance(term, ox.Literal) and term.datatype.value.endswith("decimal")
    return str(float(term.value)) if is_number else term.value if term else ""
