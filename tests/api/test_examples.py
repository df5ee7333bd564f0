"""The examples in the docstrings run, and print what they say."""

import doctest
import importlib
import inspect
import shutil

import pytest

import harld
from tests.support import ROOT

WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in sorted(ROOT.glob("harld/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]
FUNCTIONS = [name for name in harld.__all__ if inspect.isfunction(getattr(harld, name))]


@pytest.fixture(scope="module")
def demo_copy(demo_site, tmp_path_factory):
    return shutil.copytree(demo_site, tmp_path_factory.mktemp("examples") / "demo")


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_examples(name, demo_copy, tmp_path, monkeypatch):
    examples = doctest.DocTestFinder().find(
        importlib.import_module(name), extraglobs={"harld": harld}
    )
    runner = doctest.DocTestRunner()
    for example in examples:
        (folder := tmp_path / example.name).mkdir()
        (folder / "demo").symlink_to(demo_copy)
        monkeypatch.chdir(folder)
        runner.run(example)
    assert runner.tries and not runner.failures


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_public_function_explains_each_argument(name):
    function = getattr(harld, name)
    for argument in inspect.signature(function).parameters:
        assert f"{argument}: " in function.__doc__
