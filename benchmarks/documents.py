"""A sense as Turtle, asked for once, beside the oxigraph server's CONSTRUCT for its triples."""

import time
from http.client import HTTPConnection
from urllib.parse import quote, urlencode

import pyoxigraph as ox

from benchmarks.measuring import compare
from benchmarks.querying import shuffled_senses
from benchmarks.servers import harld_server, oxigraph_server
from harld.workspace.releases import live_release

SENSES = 300
# Each branch starts from the sense, so the engine never scans.
CONSTRUCT = """
CONSTRUCT { ?s ?p ?o . ?o ?named ?label } WHERE {
  { VALUES ?s { SENSE } ?s ?p ?o LABEL }
  UNION { SENSE ontolex:reference|ontolex:isSenseOf|har:clue|frac:attestation ?s . ?s ?p ?o LABEL }
  UNION { SENSE ontolex:isSenseOf/ontolex:canonicalForm ?s . ?s ?p ?o }
  UNION { ?s vartrans:source SENSE . ?s ?p ?o }
  UNION { ?s har:sense SENSE . ?s ?p ?o LABEL }
}""".replace("LABEL", "OPTIONAL { ?o rdfs:label ?label } BIND(rdfs:label AS ?named)")


def run(options):
    release = live_release(options.site)
    iris, names = release.iris, ("frac", "har", "ontolex", "rdfs", "vartrans")
    query = "".join(f"PREFIX {name}: <{iris.prefixes[name]}>\n" for name in names) + CONSTRUCT
    senses = [iris.sense(*sense) for sense in shuffled_senses(release)]
    times, same = ([], []), 0
    with harld_server(options.site) as ours, oxigraph_server(release) as theirs:
        for turn in range(options.repeats):
            some = senses[turn * SENSES : (turn + 1) * SENSES]
            documents = [quote(f"/doc/{iri.removeprefix(iris.base)}.ttl") for iri in some]
            queries = [
                "/query?" + urlencode({"query": query.replace("SENSE", f"<{iri}>")}) for iri in some
            ]
            graphs = _fetch(ours, documents, times[0]), _fetch(theirs, queries, times[1])
            same += sum(map(set.issuperset, *graphs))
    agreement = f"all its triples in {same} of {options.repeats * SENSES}"
    compare("a sense as Turtle, first request", "oxigraph's CONSTRUCT", *times, "ms", agreement)


def _fetch(url, paths, times):
    connection, bodies = HTTPConnection(url.removeprefix("http://")), []
    began = time.perf_counter()
    for path in paths:
        connection.request("GET", path, headers={"Accept": "text/turtle"})
        bodies.append(connection.getresponse().read())
    times.append((time.perf_counter() - began) / len(paths) * 1000)
    return [set(ox.parse(body, ox.RdfFormat.TURTLE)) for body in bodies]
