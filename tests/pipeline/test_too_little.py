"""Inputs too small to give senses get a message, by every route."""

import pytest

import harld
from harld.workspace.folder import Workspace
from harld.workspace.releases import find_live

TREE = "1\tcats\tcat\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tpurr\tpurr\tVERB\t_\t_\t0\troot\t_\t_\n\n"
TRIGRAM = {"features": "trigram"}
INPUTS = [
    ("The cat sat on the mat.\n", TRIGRAM),
    ("The cat sat on the mat.\n" * 30, TRIGRAM),
    ("?!\n", TRIGRAM),
    (TREE, {"from_": "conllu"}),
    (TREE * 30, {"from_": "conllu"}),
    (TREE * 30, {"from_": "conllu", "find_multiwords": 5, "examples": 1}),
    ("1\t!\t!\tPUNCT\t_\t_\t0\troot\t_\t_\n", {"from_": "conllu"}),
    ("cat#NN\tpurr#VB#-nsubj\t3\n", {"from_": "counts"}),
    ("cat\tdog\t0.5\n", {"from_": "thesaurus"}),
    ("2 2\ncat 0.1 0.2\ndog 0.2 0.1\n", {"from_": "vectors"}),
    ("2 2\ncat 0.1 0.2\ndog 0.2 0.1\n", {"from_": "vectors", "pool_vectors": True}),
]


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize(("text", "settings"), INPUTS, ids=range(len(INPUTS)))
def test_too_little_is_explained_and_not_published(tmp_path, text, settings, preset):
    (tmp_path / "input").write_text(text)
    with pytest.raises(harld.HarldError, match="too small"):
        harld.build(tmp_path / "input", tmp_path / "site", preset=preset, jobs=1, **settings)
    assert find_live(Workspace.open(tmp_path / "site")) is None
