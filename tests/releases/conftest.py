import pytest

from harld import progress
from tests.releases.sites import Notes


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def heard():
    with progress.listening(listener := Notes()):
        yield listener
