import pytest

import harld
from tests.serve.odd_words import BASE, CORRECTIONS, IMAGES, write_inventory
from tests.support.running import serving


@pytest.fixture(scope="session")
def server(small_site):
    with serving(small_site) as running:
        yield running


@pytest.fixture(scope="session")
def odd_site(tmp_path_factory):
    """Awkward lemmas, with a full description, under an https base URI that has a path."""
    folder = tmp_path_factory.mktemp("odd")
    (folder / "images.tsv").write_text(IMAGES, encoding="utf-8")
    (folder / "corrections.tsv").write_text(CORRECTIONS, encoding="utf-8")
    harld.build(
        write_inventory(folder / "senses.tsv"),
        folder / "site",
        from_="senses",
        base_uri=BASE,
        images=str(folder / "images.tsv"),
        corrections=folder / "corrections.tsv",
        title="Odd <b>words</b>",
        description="Lemmas that break sites.",
        creator="A. Publisher",
        contact="words@example.org",
        license="https://creativecommons.org/licenses/by/4.0/",
    )
    return folder / "site"


@pytest.fixture(scope="session")
def odd_server(odd_site):
    with serving(odd_site) as running:
        yield running
