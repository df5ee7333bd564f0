"""A stage is named after all that decides it, and a build's tables stay with its settings."""

import shutil
import subprocess
import sys

import pytest

import harld
from harld.core.checksums import fingerprint
from harld.core.tables import Counts
from harld.pipeline.lexicons import linked_lexicons
from harld.workspace.builds import current_build
from tests.pipeline.test_pipeline import made_by
from tests.support import DATA, ROOT
from tests.support.corpus import write_text


def test_changed_code_or_weights_run_only_their_own_stages_again(site, tmp_path):
    copy = tmp_path / "checkout"
    for folder in ("harld", "ontology", "shapes"):
        shutil.copytree(ROOT / folder, copy / folder)

    def rebuilt(changed=None):
        if changed:
            with (copy / "harld" / changed).open("a") as stream:
                stream.write("\n")
        flags = ["--from", "senses", "--out", site, "--until", "links"]
        command = [sys.executable, "-m", "harld", "build", DATA / "senses.tsv", *flags]
        return made_by(
            site, lambda: subprocess.run(command, cwd=copy, check=True, capture_output=True)
        )

    assert rebuilt() == ["alignment", "imported", "inventory", "numbered", "vetted"]
    assert rebuilt("serve/app.py") == []
    assert rebuilt("data/models/links.json") == ["alignment", "numbered", "vetted"]
    assert rebuilt("induce/titles.py") == ["alignment", "inventory", "numbered", "vetted"]


def test_two_pipelines_of_one_name_do_not_share_parses(site, tmp_path):
    import spacy

    corpus = write_text(tmp_path / "corpus", "animals")

    def words_with(lemma):
        nlp = spacy.load("en_core_web_sm")
        nlp.meta |= {"name": "pipeline", "version": "0.0.0"}
        nlp.get_pipe("attribute_ruler").add([[{"ORTH": "otter"}]], {"LEMMA": lemma})
        nlp.to_disk(tmp_path / "model")
        # A process keeps the pipeline that it has loaded.
        flags = ["--model", tmp_path / "model", "--out", site, "--until", "counts", "--jobs", "1"]
        subprocess.run([sys.executable, "-m", "harld", "build", corpus, *flags], check=True)
        return set(Counts.load(current_build(site).counts, "words").words["lemma"])

    assert words_with("lutra") - words_with("nutria") == {"lutra"}
    assert len(list(site.glob("parsed/*"))) == 2
    harld.prune(site)
    assert len(list(site.glob("parsed/*"))) == 1


def test_after_a_rollback_all_is_read_from_the_live_releases_build(site, tmp_path):
    def build(pairs, **settings):
        (tmp_path / "pairs.tsv").write_text(pairs)
        harld.build(
            DATA / "senses.tsv", site, from_="senses", hypernyms=tmp_path / "pairs.tsv", **settings
        )

    def read():
        current = current_build(site)
        lexicons = [lexicon.about["iri_prefix"].item() for lexicon in linked_lexicons(current)]
        figures = harld.evaluate_workspace(site, "coverage")
        return current.settings, lexicons, figures, harld.export(site, "hypernyms").rows()

    build("rat\tanimal\t3")
    first = read()
    build("rat\tpest\t3", link_threshold=1.0, lexicon_iri="wordnet=https://example.org/wn/")
    assert all(one != other for one, other in zip(read(), first, strict=True))
    harld.rollback(site)
    assert read() == first


def test_a_fingerprint_refuses_what_it_cannot_tell_apart():
    with pytest.raises(TypeError):
        fingerprint(object())
