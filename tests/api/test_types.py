"""What a user's program sees of the package: its types, its limits and its import time."""

import dataclasses
import subprocess
import sys
from typing import get_type_hints

import pytest

import harld
from harld.api.keywords import BuildKeywords, ServerKeywords
from harld.core.checks import choices_of, class_of
from harld.core.settings import Settings
from harld.serve.options import Options
from tests.support import ROOT

PROGRAM = """
import harld

with harld.progress.listening(harld.progress.Listener()):
    outcome = harld.build(["a.txt"], out="site", max_related=3, lexicon=["wordnet"])
reveal_type(outcome.counts)
reveal_type(harld.show("site", "mouse")[0].links[0].confidence)
reveal_type(harld.wsd("site", "text")[0].sense)
harld.build("a.txt", "site", max_related="3")
harld.run_server("site", worker=2)
harld.evaluate_pruning(count="many")
harld.biuld
"""


def test_a_type_checker_sees_real_signatures(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", tmp_path / "program.py"]
    said = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False).stdout
    revealed = [
        line.split('"')[1].replace("builtins.", "")
        for line in said.splitlines()
        if "Revealed" in line
    ]
    assert revealed == ["dict[str, int]", "float", "str | None"]
    faulty = [int(line.split(":")[1]) for line in said.splitlines() if ": error: " in line]
    assert faulty == [9, 10, 11, 12], said


@pytest.mark.parametrize(
    ("keywords", "section"), [(BuildKeywords, Settings), (ServerKeywords, Options)]
)
def test_the_typed_keywords_are_the_settings(keywords, section):
    typed = get_type_hints(keywords)
    assert typed.keys() == {field.name for field in dataclasses.fields(section)}
    for field in dataclasses.fields(section):
        assert choices_of(typed[field.name]) == choices_of(field.type)
        assert choices_of(field.type) or class_of(field.type).__name__ in str(typed[field.name])


def test_importing_loads_nothing_else_and_progress_is_there():
    program = "import harld, sys; print(*sys.modules); harld.progress.listening"
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert [name for name in done.stdout.split() if name.startswith(("harld", "polars"))] == [
        "harld"
    ]


def test_loading_every_name_hides_none():
    loaded = {name: getattr(harld, name) for name in harld.__all__}
    assert all(getattr(harld, name) is value for name, value in loaded.items())
    assert callable(harld.wsd) and callable(harld.taxonomy)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda site: harld.run_server(site, workers=0), "workers must be .* at least 1"),
        (lambda site: harld.run_server(site, timeout=-1), "timeout must be .* at least 0.1"),
        (lambda site: harld.run_server(site, port=70_000), "port must be .* at most 65,535"),
        (lambda site: harld.run_server(site, worker=1), "Did you mean workers"),
        (lambda site: harld.query(site, "senses", timeout=-1), "timeout must be"),
        (lambda site: harld.build_demo(site / "demo", port=0), "port must be"),
        (lambda site: harld.evaluate_workspace(site, jobs=-1), "jobs must be"),
        (lambda site: harld.evaluate_subtrees(site, 0), "count must be"),
        (lambda site: harld.draw_sheet(site, site / "sheet.csv", seed=-1), "seed must be"),
    ],
)
def test_python_has_the_limits_of_the_command_line(call, message, small_site):
    with pytest.raises(harld.HarldError, match=message):
        call(small_site)
