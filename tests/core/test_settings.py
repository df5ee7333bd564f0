import dataclasses

import pytest

from harld import HarldError
from harld.core.settings import Settings, choose
from harld.core.settings.fields import key_of


def test_a_keyword_beats_the_config_which_beats_the_preset(tmp_path):
    config = tmp_path / "harld.toml"
    config.write_bytes(b'\xef\xbb\xbfpreset = "paper"\r\nego-edges = 50\r\nmax_related = 7\r\n')
    settings = choose(config, max_related=9)
    assert (settings.ego_size, settings.ego_edges, settings.max_related) == (200, 50, 9)


def test_paths_in_a_config_are_relative_to_it(tmp_path):
    (tmp_path / "wn").mkdir()
    (tmp_path / "harld.toml").write_text('hypernyms = "isas.tsv"\nlexicon = ["wn", "wordnet"]')
    settings = choose(tmp_path / "harld.toml")
    assert settings.hypernyms == tmp_path / "isas.tsv"
    assert settings.lexicon == (str(tmp_path / "wn"), "wordnet")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("base-url = 'x'", "Did you mean base-uri"),
        ("base-uri = 'https://example.org/a b/'", "ends in /"),
        ("max-related = -1", "at least 0"),
        ("max-related = '5'", "a whole number"),
        ("max-related = true", "a whole number"),
        ("link-threshold = nan", "at least 0"),
        ("preset = 'fast'", "one of default, paper"),
        ("language = 'en us'", "language tag"),
        ("\n\nseed = ", "line 3"),
    ],
)
def test_a_bad_config_names_the_file_and_the_fault(text, message, tmp_path):
    (tmp_path / "harld.toml").write_text(text + "\n")
    with pytest.raises(HarldError, match=rf"harld\.toml.*{message}"):
        choose(tmp_path / "harld.toml")


def test_every_setting_is_a_flag(run_harld):
    words = run_harld("build", "--help").stdout.split()
    assert {f"--{key_of(field.name)}" for field in dataclasses.fields(Settings)} <= set(words)
