"""Each constraint of shapes/har-shapes.ttl has a graph that breaks it."""

from pathlib import Path

import pytest
from rdflib import SH, Graph

from harld.core.resources import SHAPES
from tests.publish.shacl_engines import IRIS, broken_rules, graph_of

VALID = Path(__file__).with_name("valid.ttl").read_text()
LEXICON, ENTRY, FORM = "<lexicon>", "<entry/cat-n>", "<entry/cat-n#form>"
SENSE, CONCEPT = "<sense/cat-n-0>", "<sense/cat-n-0#concept>"
EDGE, CLUE, FREQUENCY = "<sense/cat-n-0#r1>", "<sense/cat-n-0#c1>", "<sense/cat-n-0#frequency>"
EXAMPLE, LINK, SYNSET = "<sense/cat-n-0#x1>", "<sense/cat-n-0#link1>", "pwn30:02121620-n"

# Shape: node, property, and for each constraint the values that break it.
TEXT = {"MinCount": "", "MaxCount": '"a"@en, "b"@en', "Datatype": '"plain"'}
STRING = {"MinCount": "", "MaxCount": '"a", "b"', "Datatype": "7"}
WEIGHT = {"MinCount": "", "MaxCount": "0.1, 0.2", "Datatype": "1e-1", "MinInclusive": "-0.1"}
ONE_NODE = {"MinCount": "", "MaxCount": "<a>, <b>", "Class": "<a>"}
AN_IRI = {"MinCount": "", "NodeKind": '"text"'}
FAULTS = {
    "language": (LEXICON, "lime:language", STRING),
    "entries": (LEXICON, "lime:entry", {"MinCount": "", "Class": SENSE}),
    "label": (ENTRY, "rdfs:label", TEXT),
    "partOfSpeech": (
        ENTRY,
        "lexinfo:partOfSpeech",
        {"MaxCount": "lexinfo:noun, lexinfo:verb", "In": "<a>"},
    ),
    "canonicalForm": (ENTRY, "ontolex:canonicalForm", ONE_NODE),
    "senses": (ENTRY, "ontolex:sense", {"Class": ENTRY}),
    "writtenRep": (FORM, "ontolex:writtenRep", TEXT),
    "isSenseOf": (SENSE, "ontolex:isSenseOf", ONE_NODE),
    "reference": (SENSE, "ontolex:reference", ONE_NODE | {"Equals": "<a>"}),
    "neighbourType": (ENTRY, "rdf:type", {"MinCount": "", "In": "ontolex:Form"}),
    "frequency": (SENSE, "frac:frequency", {"MaxCount": "<a>, <b>", "Class": CLUE}),
    "count": (
        FREQUENCY,
        "rdf:value",
        {"MinCount": "", "MaxCount": "1, 2", "Datatype": "1.5", "MinInclusive": "0"},
    ),
    "share": (FREQUENCY, "har:share", WEIGHT | {"MaxInclusive": "1.1"}),
    "attestations": (SENSE, "frac:attestation", {"Class": CLUE}),
    "feature": (CLUE, "har:feature", STRING),
    "weight": (CLUE, "har:weight", WEIGHT),
    "source": (EDGE, "vartrans:source", ONE_NODE),
    "target": (
        EDGE,
        "vartrans:target",
        {"MinCount": "", "MaxCount": f"{SENSE}, {ENTRY}"},
    ),
    "edgeWeight": (EDGE, "har:similarity", WEIGHT),
    "sentence": (EXAMPLE, "rdf:value", TEXT),
    "observedIn": (EXAMPLE, "frac:observedIn", AN_IRI),
    "prefLabel": (CONCEPT, "skos:prefLabel", TEXT),
    "inScheme": (CONCEPT, "skos:inScheme", AN_IRI),
    "Assertion": (SENSE, "skos:closeMatch", {"Class": SYNSET}),
    "closeMatch": (
        CONCEPT,
        "skos:closeMatch",
        {"NodeKind": '"cat"', "Disjoint": "pwn30:00015388-n"},
    ),
    "broadMatch": (CONCEPT, "skos:broadMatch", {"NodeKind": '"animal"'}),
    "matchedSense": (LINK, "har:sense", ONE_NODE),
    "synset": (LINK, "har:synset", AN_IRI | {"MaxCount": "<a>, <b>"}),
    "confidence": (LINK, "har:confidence", WEIGHT | {"MaxInclusive": "1.1"}),
    "gapLexicon": ("<sense/cat-n-0#gap1>", "har:lexicon", AN_IRI | {"MaxCount": "<a>, <b>"}),
    "broader": (SYNSET, "skos:broader", {"NodeKind": '"feline"'}),
    "ili": (SYNSET, "wn:ili", {"MaxCount": "ili:i1, ili:i2", "Pattern": "ili:in"}),
}
CASES = [(shape, rule) for shape, (_, _, rules) in FAULTS.items() for rule in rules]


def test_the_unspoiled_graph_conforms(tmp_path):
    assert broken_rules(graph_of(VALID), tmp_path) == set()


@pytest.mark.parametrize(("shape", "rule"), CASES)
def test_a_spoiled_graph_breaks_its_constraint(shape, rule, tmp_path):
    node, predicate, values = FAULTS[shape]
    store = graph_of(VALID)
    added = f"{node} {predicate} {values[rule]}" if values[rule] else ""
    update = f"DELETE WHERE {{ {node} {predicate} ?any }} ; INSERT DATA {{ {added} }}"
    store.update(update, base_iri=IRIS.base, prefixes=IRIS.prefixes)
    iri = IRIS.base + node[1:-1] if node.startswith("<") else IRIS.expand(node)
    assert (f"<{iri}>", f"{rule}ConstraintComponent") in broken_rules(store, tmp_path)


def test_no_constraint_lacks_a_case():
    shapes = Graph().parse(SHAPES / "har-shapes.ttl", publicID=IRIS.base)
    structure = {
        "path",
        "property",
        "message",
        "targetClass",
        "targetObjectsOf",
        "targetSubjectsOf",
        "alternativePath",
    }
    constraints = {
        (shape.fragment, rule.fragment[0].upper() + rule.fragment[1:])
        for shape, rule, _ in shapes
        if rule in SH and rule.fragment not in structure
    }
    assert constraints == set(CASES)
