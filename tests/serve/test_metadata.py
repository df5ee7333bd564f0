"""Dumps, their description, and the LOD cloud's record."""

import hashlib
import json

import rdflib
from rdflib import DCTERMS, PROV, RDF, VOID, URIRef

from harld import lod_cloud
from tests.serve.odd_words import BASE
from tests.support import DATA, ROOT

DCAT = rdflib.Namespace("http://www.w3.org/ns/dcat#")
SPDX = rdflib.Namespace("http://spdx.org/rdf/terms#")
LOCAL = "http://localhost:8000/"


def void_of(server):
    graph = rdflib.Graph().parse(f"{server.url}.well-known/void")
    return graph.resource(graph.value(None, RDF.type, DCAT.Dataset))


def count(server, pattern):
    rows = server.query(f"SELECT (COUNT(*) AS ?n) {{ {pattern} }}").json()["results"]["bindings"]
    return int(rows[0]["n"]["value"])


def test_counts_are_true(server):
    dataset = void_of(server)
    assert int(dataset.value(VOID.triples)) == count(server, "?s ?p ?o")
    partitions, linksets = list(dataset[VOID.classPartition]), list(dataset[VOID.subset])
    assert len(partitions) == 3 and len(linksets) >= 2
    for part in partitions:
        kind = part.value(VOID["class"]).identifier
        assert int(part.value(VOID.entities)) == count(server, f"?s a <{kind}>")
    for links in linksets:
        predicate = links.value(VOID.linkPredicate).identifier
        prefix = links.value(VOID.objectsTarget).value(VOID.uriSpace)
        pattern = f'?s <{predicate}> ?o FILTER STRSTARTS(STR(?o), "{prefix}")'
        assert int(links.value(VOID.triples)) == count(server, pattern)


def test_dumps_have_their_stated_sizes_and_checksums(server):
    distributions = list(void_of(server)[DCAT.distribution])
    assert len(distributions) == 4
    for one in distributions:
        content = server.get(one.value(DCAT.downloadURL).identifier.removeprefix(LOCAL)).content
        digest = hashlib.sha256(content).hexdigest()
        assert int(one.value(DCAT.byteSize)) == len(content)
        assert str(one.value(SPDX.checksum).value(SPDX.checksumValue)) == digest
        assert digest in server.get("dumps/SHA256SUMS").text and digest in server.page("dumps").text


def test_a_download_resumes(server):
    whole = server.get("dumps/1/harld.nt.gz")
    asking = {"range": "bytes=100-", "if-range": whole.headers["etag"]}
    rest = server.get("dumps/1/harld.nt.gz", headers=asking)
    assert (rest.status_code, rest.content) == (206, whole.content[100:])
    assert "content-encoding" not in whole.headers
    assert server.get("dumps/harld.nt.gz", headers={"range": "bytes=99999999-"}).status_code == 416


def test_provenance_has_checksums_and_no_paths(server, odd_server, odd_site):
    used = void_of(server).value(PROV.wasGeneratedBy).value(PROV.used)
    digest = hashlib.sha256((DATA / "senses.tsv").read_bytes()).hexdigest()
    assert str(used.value(SPDX.checksum).value(SPDX.checksumValue)) == digest
    text = server.get(".well-known/void").text + odd_server.get(".well-known/void").text
    assert "max-related = 50" in text
    assert str(ROOT) not in text and str(odd_site.parent) not in text


def test_only_the_publisher_describes_the_data(server, odd_server):
    for predicate in (DCTERMS.title, DCTERMS.license, DCTERMS.creator, DCAT.contactPoint):
        assert void_of(server).value(predicate) is None
        assert void_of(odd_server).value(predicate) is not None
    assert (None, None, URIRef("mailto:words@example.org")) in void_of(odd_server).graph


def test_lod_cloud_says_what_is_missing(run_harld, small_site, tmp_path):
    finished = run_harld("lod-cloud", small_site, "--out", tmp_path / "record.json")
    assert finished.returncode == 1
    assert "--base-uri" in finished.stdout and "--license" in finished.stdout
    record = json.loads((tmp_path / "record.json").read_text(encoding="utf-8"))
    assert {link["target"] for link in record["links"]} == {"wordnet-rdf", "lexinfo"}


def test_the_records_addresses_resolve(odd_site, odd_server):
    submission = lod_cloud(odd_site)
    assert [one.name for one in submission.criteria if not one.is_met] == [
        "50 links to a data set in the cloud"
    ]
    record = submission.record
    assert record["contact_point"] == {"name": "A. Publisher", "email": "words@example.org"}
    assert record["triples"] == count(odd_server, "?s ?p ?o")
    for key in ("full_download", "sparql", "example"):
        assert {
            odd_server.page(one["access_url"].removeprefix(BASE)).status_code for one in record[key]
        } == {200}
