import gzip

import numpy as np
import polars as pl
import pytest
from gensim.models import KeyedVectors

import harld
from harld.core.errors import InputError
from harld.core.tables import Inventory, tagged
from harld.formats.kinds import likely_kinds
from harld.formats.vectors import read_vectors
from harld.induce import vectors as dense
from harld.workspace.builds import current_build
from tests.support.samples import saved


def written(folder, keys, matrix, **options):
    """The file that gensim writes."""
    vectors = KeyedVectors(matrix.shape[1])
    vectors.add_vectors(keys, matrix)
    vectors.save_word2vec_format(folder / "vectors", **options)
    return folder / "vectors"


def read(path, limit=100):
    vectors = read_vectors([path], "utf-8", limit, of_senses=False)
    return dict(
        zip(vectors.words.select(tagged()).to_series(), vectors.matrix.tolist(), strict=True)
    )


KEYS = ["the", "C#", "naïve", "3", "mouse#NN", "猫"]
MATRIX = np.random.default_rng(0).normal(size=(6, 7)).astype(np.float32)
EXPECTED = dict(zip(KEYS, MATRIX.tolist(), strict=True))


@pytest.mark.parametrize("options", [{}, {"binary": True}, {"write_header": False}])
def test_gensims_files_read_back(tmp_path, options):
    path = written(tmp_path, KEYS, MATRIX, **options)
    assert read(path) == read(saved(tmp_path, gzip.compress(path.read_bytes()))) == EXPECTED
    assert read(path, limit=2).keys() == {"the", "C#"}
    assert likely_kinds(path, "utf-8") == ("vectors",)


def test_the_original_tool_ends_each_binary_vector_with_a_newline(tmp_path):
    rows = (
        key.encode() + b" " + row.tobytes() + b"\n" for key, row in zip(KEYS, MATRIX, strict=True)
    )
    assert read(saved(tmp_path, b"6 7\n" + b"".join(rows))) == EXPECTED


@pytest.mark.parametrize("binary", [False, True])
def test_a_file_cut_off_anywhere_is_refused(tmp_path, binary):
    data = written(tmp_path, KEYS, MATRIX, binary=binary).read_bytes()
    for end in range(0, len(data) - 15, 11):
        with pytest.raises(InputError):
            read(saved(tmp_path, data[:end]))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("a 1 2\nb 1 nan", "line 2: .* not a number"),
        ("a 1 2\nb 1 0,5", "line 2: .* not a number"),
        ("a 1 2\nb 1 2 3", "line 2: .* 3 fields"),
        ("1 999999999999\na 1 2", "dimensions"),
        ("\xba\x16O/\x0c\0\0\0", "fastText model"),
    ],
)
def test_bad_vectors(tmp_path, text, problem):
    with pytest.raises(InputError, match=problem):
        read(saved(tmp_path, text.encode("latin-1")))


def test_blocks_find_the_neighbours_that_a_plain_search_does(monkeypatch):
    monkeypatch.setattr(dense, "_BLOCK_ROWS", 16)
    monkeypatch.setattr(dense, "_TILE_COLUMNS", 24)
    matrix = np.random.default_rng(1).normal(size=(90, 8)).astype(np.float32)
    matrix[5] = 0
    owners = np.arange(90, dtype=np.uint32) // 2
    unit = dense.unit_rows(matrix.copy())
    expected = []
    for row in set(range(90)) - {5}:
        cosines = matrix @ matrix[row] / np.linalg.norm(matrix, axis=1).clip(1e-9)
        ranked = [i for i in np.argsort(-cosines) if owners[i] != owners[row] and cosines[i] > 0]
        expected += [(row, other) for other in ranked[:7]]
    found = dense.nearest(unit, owners, 7, jobs=1)
    assert found.select("row", "neighbour").rows() == expected
    assert found.equals(dense.nearest(unit, owners, 7, jobs=3))


ANIMALS = ["rat", "cat", "dog", "hamster", "rabbit", "squirrel", "ferret"]
DEVICES = ["keyboard", "printer", "monitor", "scanner", "modem", "joystick", "webcam"]


def meanings(folder, keys, centres, **settings):
    """Build from vectors near the centres. Gives the title and members of each sense of mouse."""
    noise = np.random.default_rng(2).normal(scale=0.02, size=(len(keys), 2))
    path = written(folder, keys, np.array(centres) + noise)
    pairs = [f"{word}\tanimal\t3\n" for word in ANIMALS] + [f"{w}\tdevice\t2\n" for w in DEVICES]
    hypernyms = saved(folder, "".join(pairs))
    harld.build(path, folder / "out", hypernyms=hypernyms, until="senses", **settings)
    inventory = Inventory.load(current_build(folder / "out").inventory)
    lemmas, senses = inventory.words["lemma"], inventory.senses
    mice = senses.filter(lemmas.gather(senses["word"]) == "mouse")
    found = {}
    for sense, title in mice.select("sense", "title").rows():
        members = inventory.related.filter(sense=sense)
        found[title] = set(lemmas[members["word"]])
        # The members point back at this sense of mouse, and not at the other.
        back = inventory.related.filter(sense=members["target"][0], word=mice["word"][0])
        assert back["target"].to_list() == [sense]
    return found


MICE = {"mouse (animal)": set(ANIMALS), "mouse (device)": set(DEVICES)}
CENTRES = [(1, -0.1)] * 7 + [(-0.1, 1)] * 7


@pytest.mark.parametrize("pool", [False, True])
def test_word_vectors_give_both_meanings(tmp_path, pool):
    keys, centres = [*ANIMALS, *DEVICES, "mouse"], [*CENTRES, (1, 1)]
    assert meanings(tmp_path, keys, centres, from_="vectors", pool_vectors=pool) == MICE


def test_sense_vectors_are_the_senses(tmp_path):
    keys = [*(f"{word}#1" for word in ANIMALS + DEVICES), "mouse#3", "mouse#8"]
    centres = [*CENTRES, CENTRES[0], CENTRES[-1]]
    assert meanings(tmp_path, keys, centres, from_="sense-vectors") == MICE


def test_a_pooled_vector_is_the_weighted_mean_of_its_members():
    senses = {"sense": [0, 1], "word": [0, 1], "cid": 0, "induced": True, "share": 1, "title": ""}
    related = {"sense": [0, 0, 1], "word": [1, 2, 2], "target": None, "weight": [3.0, 4.0, 1.0]}
    inventory = Inventory(senses=pl.DataFrame(senses), related=pl.DataFrame(related))
    pooled = dense.pool_senses(inventory, np.eye(3, dtype=np.float32), 5)
    assert pooled.related.drop("held_back").rows() == [(0, 1, 1, 0.8), (1, 0, 0, 0.8)]
