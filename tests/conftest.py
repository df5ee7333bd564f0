"""Fixtures that every folder of tests may use."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import harld
from harld.core import progress
from harld.encoder.models import NoEncoderError
from tests.support import DATA, ROOT, require
from tests.support.corpus import NO_ENCODER, default_encoder
from tests.support.sites import Notes

pytest_plugins = ["tests.support.services"]

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Any build from English text needs the default encoder."""
    try:
        return (yield)
    except harld.HarldError as error:
        require(not isinstance(error.__cause__, NoEncoderError), NO_ENCODER)
        raise


@pytest.fixture(scope="session")
def encoder():
    return default_encoder()


@pytest.fixture(scope="session")
def shared_data():
    """The public corpora and gold data that lie beside the checkout."""
    folder = Path(os.environ.get("HARLD_TEST_DATA", ROOT.parent / "shared" / "data"))
    require(folder.is_dir(), "the public test data is not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def run_harld():
    """Runs the real command in a process of its own."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "harld", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=False, **options)

    return run


@pytest.fixture(scope="session")
def small_site(tmp_path_factory):
    """A published workspace of a few made-up senses. Read it only."""
    folder = tmp_path_factory.mktemp("small") / "site"
    harld.build(DATA / "senses.tsv", folder, from_="senses")
    return folder


@pytest.fixture(scope="session")
def demo_site(tmp_path_factory):
    """The published sample. Read it only."""
    folder = tmp_path_factory.mktemp("demo") / "site"
    harld.build_demo(folder)
    return folder


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def heard():
    with progress.listening(listener := Notes()):
        yield listener


@pytest.fixture(scope="session")
def disambiguator(small_site):
    return harld.Disambiguator(small_site)
