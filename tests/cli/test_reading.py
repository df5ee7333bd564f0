"""query, show, export and validate, as a user types them and from Python."""

import csv
import gzip
import io
import json
import os
import subprocess
import sys

import pytest
from rdflib import Graph
from rdflib.query import Result

import harld
from harld.core.resources import QUERIES
from harld.workspace.releases import NTRIPLES, live_release

SITE = "http://localhost:8000/"
MICE = [f"{SITE}sense/mouse-n-0", f"{SITE}sense/mouse-n-1"]


@pytest.mark.parametrize("syntax", ["csv", "tsv", "json", "xml"])
def test_an_example_query_in_each_format(run_harld, small_site, syntax):
    output = run_harld("query", small_site, "senses", "--format", syntax).stdout
    rows = Result.parse(io.BytesIO(output.encode()), format=syntax)
    assert [str(row["sense"]) for row in rows] == MICE


def test_a_query_as_text_or_a_file(run_harld, small_site, tmp_path):
    text = "SELECT ?title { <sense/mouse-n-1> rdfs:label ?title }"
    (tmp_path / "q.rq").write_text("\ufeff" + text, encoding="utf-8")
    for query in (text, tmp_path / "q.rq"):
        assert run_harld("query", small_site, query).stdout.splitlines()[-1] == "mouse (device)"


def test_a_graph_answer_is_turtle(run_harld, small_site):
    graph = Graph().parse(data=run_harld("query", small_site, "as-skos").stdout, format="turtle")
    assert set(map(str, graph.subjects())) == {f"{sense}#concept" for sense in MICE}


def test_every_sense_under_animal_is_one_query(small_site):
    found = {row["sense"].value for row in harld.query(small_site, "senses-under")}
    assert {MICE[0], f"{SITE}sense/hamster-n-0"} <= found
    assert MICE[1] not in found


LOCAL = [path.stem for path in sorted(QUERIES.glob("*.rq")) if "SERVICE" not in path.read_text()]


@pytest.mark.parametrize("name", LOCAL)
def test_each_example_has_an_answer_on_the_demo(demo_site, name):
    assert list(harld.query(demo_site, name))


def test_show(run_harld, small_site):
    _, device = harld.show(small_site, "MOUSE")
    assert (device.uri, device.title, device.related[0]) == (MICE[1], "mouse (device)", "keyboard")
    assert device.links[0].synset == "03793489-n"
    assert f"mouse (device)  {MICE[1]}" in run_harld("show", small_site, "mouse#NN").stdout


def test_export_links_and_types(run_harld, small_site):
    def rows(table):
        output = run_harld("export", small_site, table).stdout
        return list(csv.reader(io.StringIO(output), delimiter="\t"))

    links, types = rows("links"), rows("types")
    assert links[0] == types[0] == ["word", "cid", "synset", "confidence", "lexicon"]
    assert ["mouse#NN", "1", "03793489-n"] in [row[:3] for row in links]
    assert next(row[2] for row in types if row[0] == "Kotlin#NP") == "06282651-n"


def test_validating_a_file_names_node_rule_and_value(run_harld, small_site, tmp_path):
    text = gzip.decompress((live_release(small_site).dumps / NTRIPLES).read_bytes()).decode()
    text = text.replace(SITE, "https://example.org/words/")
    (tmp_path / "good.nt").write_text(text)
    (tmp_path / "bad.nt").write_text(text.replace('#similarity> "0.9"', '#similarity> "-1"', 1))
    assert run_harld("validate", tmp_path / "good.nt").returncode == 0
    failed = run_harld("validate", tmp_path / "bad.nt")
    assert failed.returncode == 1
    assert all(part in failed.stdout for part in ("Java-pn-0#r1", "MinInclusive", '"-1"'))


def test_a_users_shapes_are_applied_or_refused_if_they_match_nothing(small_site, tmp_path):
    shapes = """@prefix sh: <http://www.w3.org/ns/shacl#> .
        <#s> a sh:NodeShape ; sh:targetSubjectsOf <ontology#%s> ;
             sh:property [ sh:path <ontology#related> ; sh:minCount 6 ] ."""
    (tmp_path / "mine.ttl").write_text(shapes % "related")
    nodes = [v.node for v in harld.validate(small_site, tmp_path / "mine.ttl").violations]
    assert f"<{SITE}sense/big-a-0>" in nodes and f"<{SITE}sense/rat-n-0>" not in nodes
    (tmp_path / "mine.ttl").write_text(shapes % "unknown")
    with pytest.raises(harld.HarldError, match="applies to any node"):
        harld.validate(small_site, tmp_path / "mine.ttl")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "{site}", "mouze"], "Try mouse"),
        (["query", "{site}", "SELECT ?x {{"], "syntax error"),
        (["query", "{site}", "nonesuch"], "Examples: "),
        (["export", "{site}", "thesaurus"], "has no thesaurus"),
        (["show", "{empty}", "mouse"], "not a harld workspace"),
        (["build", "{empty}/none.txt", "--out", "{empty}/out"], "no such file"),
    ],
)
def test_a_mistake_gets_a_short_message(run_harld, small_site, tmp_path, arguments, message):
    result = run_harld(*(word.format(site=small_site, empty=tmp_path) for word in arguments))
    assert result.returncode == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_help_loads_no_heavy_library():
    code = "import json, sys, harld.cli; print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert not {"polars", "numpy", "rdflib", "pyoxigraph", "rich", "starlette"} & set(loaded)


def test_xml_is_well_formed_whatever_the_text(run_harld, small_site):
    query = r'SELECT ("a\u0001b" AS ?text) {}'
    output = run_harld("query", small_site, query, "--format", "xml").stdout
    assert [str(row[0]) for row in Result.parse(io.BytesIO(output.encode()))] == ["a\ufffdb"]


def test_an_ascii_terminal_gets_escapes(run_harld, small_site):
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    result = run_harld("query", small_site, 'SELECT ("naïve" AS ?word) {}', env=environment)
    assert result.stdout.splitlines()[-1] == r"na\xefve"


def test_rows_for_programs_are_utf8_on_any_terminal(run_harld, small_site, tmp_path):
    (tmp_path / "terms").write_text("crème brûlée", encoding="utf-8")
    command = "taxonomy", small_site, tmp_path / "terms", "--root", "food", "--attach-unplaced"
    result = run_harld(*command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert result.stdout == "0\tcrème brûlée\tfood\n"
