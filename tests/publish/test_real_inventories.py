"""Other tools' real files, through to a release."""

import pytest

import harld
from harld.workspace.releases import NTRIPLES, TURTLE
from tests.publish.graphs import dumped_triples, stored_triples


@pytest.mark.parametrize(
    ("name", "senses"),
    [("pcz-python.csv", 6), ("josimtext-senses.csv", 11), ("adagram-senses.csv.gz", 147)],
)
def test_a_peer_file_publishes_the_same_triples_everywhere(shared_data, name, senses, tmp_path):
    outcome = harld.build(shared_data / "peers" / name, tmp_path, from_="senses")
    assert outcome.counts["senses"] == senses
    assert harld.validate(tmp_path).conforms
    stored = stored_triples(outcome.release)
    assert dumped_triples(outcome.release.dumps / NTRIPLES) == stored
    if senses < 100:  # rdflib reads Turtle slowly
        assert dumped_triples(outcome.release.dumps / TURTLE) == stored


def test_a_sample_meets_the_ontolex_groups_shapes(shared_data, tmp_path):
    rows = "mouse#NN\t0\trat#NN#0:0.5,rodent#NN#?:0.4\tanimal#NN#2:1\nrat#NN\t0\tmouse#NN#0:0.5\n"
    (tmp_path / "senses.tsv").write_text(rows)
    harld.build(tmp_path / "senses.tsv", tmp_path / "site", from_="senses")
    shapes = shared_data / "vocab" / "ontolex-shapes.ttl"
    assert harld.validate(tmp_path / "site", shapes).violations == []
