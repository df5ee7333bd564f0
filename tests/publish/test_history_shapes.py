"""Each constraint of shapes/history-shapes.ttl has a graph that breaks it."""

import pytest

from tests.publish.shacl_engines import IRIS, broken_rules, graph_of
from tests.support import ROOT

VALID = (ROOT / "tests" / "publish" / "valid.ttl").read_text()
RETIRED, NODE = "sense/cat-n-1", "sense/cat-n-0#correction1"
CORRECTION = f"<sense/cat-n-0> har:correction <{NODE}> . <{NODE}> a har:Correction"


def test_a_retired_sense_and_a_correction_conform(tmp_path):
    more = f"""<{RETIRED}> owl:deprecated true ; dct:isReplacedBy <sense/cat-n-0> .
        {CORRECTION} ; har:action "hide" ; dct:date "2025-01-31"^^xsd:date ."""
    assert broken_rules(graph_of(VALID + more), tmp_path) == set()


@pytest.mark.parametrize(
    ("node", "rule", "more"),
    [
        (RETIRED, "HasValue", f"<{RETIRED}> dct:isReplacedBy <sense/cat-n-0>"),
        (RETIRED, "Or", f"<{RETIRED}> owl:deprecated true ; dct:isReplacedBy <sense/cat-n-9>"),
        (NODE, "MinCount", CORRECTION),
        (NODE, "MaxCount", f'{CORRECTION} ; har:action "hide", "title"'),
        (NODE, "In", f'{CORRECTION} ; har:action "delete"'),
        (NODE, "Datatype", f'{CORRECTION} ; har:action "hide" ; dct:date "today"'),
    ],
)
def test_a_spoiled_graph_breaks_its_constraint(node, rule, more, tmp_path):
    broken = broken_rules(graph_of(f"{VALID} {more} ."), tmp_path)
    assert broken == {(f"<{IRIS.base}{node}>", f"{rule}ConstraintComponent")}
