import pytest

from harld.apply.wsd import Disambiguator


@pytest.fixture(scope="session")
def disambiguator(small_site):
    return Disambiguator(small_site)
