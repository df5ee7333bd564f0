import pytest

from harld.disambiguation.disambiguator import Disambiguator


@pytest.fixture(scope="session")
def disambiguator(small_site):
    return Disambiguator(small_site)
