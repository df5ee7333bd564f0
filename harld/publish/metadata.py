"""The description of a release that lies beside its dumps."""

import json

from rdflib import DCTERMS, RDF, VOID, Graph, Literal, Namespace, URIRef

from harld.releases import NTRIPLES, TURTLE, Release
from harld.tables import Alignment
from harld.workspace import checksum

METADATA = "metadata.ttl"


def write_metadata(release: Release, alignment: Alignment) -> None:
    iris, manifest = release.iris, release.manifest
    graph, har = Graph(), Namespace(iris.namespace)
    graph.bind("har", har)
    dataset = URIRef(f"{iris.base}.well-known/void#dataset")
    graph.add((dataset, RDF.type, VOID.Dataset))
    graph.add((dataset, VOID.triples, Literal(manifest["counts"]["triples"])))
    graph.add((dataset, VOID.sparqlEndpoint, URIRef(f"{iris.base}sparql")))
    graph.add((dataset, DCTERMS.issued, Literal(manifest["created"])))
    for name in (NTRIPLES, TURTLE):
        graph.add((dataset, VOID.dataDump, URIRef(f"{iris.base}dumps/{release.number}/{name}")))
    for key, value in manifest["settings"].items():
        graph.add((dataset, har.setting, Literal(f"{key} = {json.dumps(value)}")))
    for notice in alignment.lexicons["notice"].drop_nulls():
        graph.add((dataset, DCTERMS.rights, Literal(notice)))
    graph.serialize(release.dumps / METADATA)
    sums = (f"{checksum(path)}  {path.name}\n" for path in sorted(release.dumps.iterdir()))
    (release.dumps / "SHA256SUMS").write_text("".join(sums), encoding="utf-8")
