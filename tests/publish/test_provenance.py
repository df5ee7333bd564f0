import pytest

from harld.core.settings import choose
from harld.publish.provenance import public_settings


@pytest.mark.parametrize(
    ("value", "public"),
    [
        ("wordnet", "wordnet"),
        ("/home/ann/wordnets/oewn.xml", "oewn.xml"),
        ("babelnet", "babelnet"),
        ("babelnet:https://mirror.example/sparql/", "babelnet:https://mirror.example/sparql/"),
        (
            "babelnet-api:https://mirror.example/v9/?token=x",
            "babelnet-api:https://mirror.example/v9/",
        ),
        ("babelnet:/home/ann/dump.nt", "babelnet:dump.nt"),
        ("babelnet:dump.nt", "babelnet:dump.nt"),
    ],
)
def test_a_source_is_named_without_local_folders_or_secrets(value, public):
    assert public_settings(choose(lexicon=value))["lexicon"] == [public]
