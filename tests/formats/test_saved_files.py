"""What every reader must do."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harld.core.errors import InputError
from harld.formats.kinds import check_kind, likely_kinds
from tests.support.samples import READERS, SAMPLES, saved

TABLES = ("counts", "thesaurus", "hypernyms", "senses")
WAYS_OF_SAVING = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \t\n\n"),
    "no last newline": lambda text: text.rstrip("\n"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\t\n"),
}


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
@pytest.mark.parametrize("kind", SAMPLES)
def test_the_way_of_saving_makes_no_difference(tmp_path, kind, way):
    clean = saved(tmp_path, SAMPLES[kind], "clean")
    other = saved(tmp_path, WAYS_OF_SAVING[way](SAMPLES[kind]), "OTHER.TXT")
    assert READERS[kind]([other]) == READERS[kind]([clean])
    assert likely_kinds(other, "utf-8") == likely_kinds(clean, "utf-8")


@pytest.mark.parametrize("kind", TABLES)
def test_parts_read_as_one_file(tmp_path, kind):
    lines = [*SAMPLES[kind].splitlines(), ""]
    parts = [saved(tmp_path, line, f"part-{n}") for n, line in enumerate(lines)]
    assert READERS[kind](parts) == READERS[kind]([saved(tmp_path, SAMPLES[kind])])


@pytest.mark.parametrize("kind", TABLES)
def test_a_spreadsheets_quotes_are_not_part_of_the_words(tmp_path, kind):
    rows = ("\t".join(f'"{c}"' for c in row.split("\t")) for row in SAMPLES[kind].splitlines())
    quoted = saved(tmp_path, "\n".join(rows), "quoted")
    assert READERS[kind]([quoted]) == READERS[kind]([saved(tmp_path, SAMPLES[kind])])


@pytest.mark.parametrize("kind", TABLES)
def test_other_separators_are_named_as_the_cause(tmp_path, kind):
    with pytest.raises(InputError, match="line 1: the row has no tab"):
        READERS[kind]([saved(tmp_path, SAMPLES[kind].replace("\t", ";"))])


@pytest.mark.parametrize("kind", [kind for kind in SAMPLES if kind != "text"])
def test_a_malformed_row_names_its_line(tmp_path, kind):
    path = saved(tmp_path, SAMPLES[kind] + "\nbroken\t1\n")
    with pytest.raises(InputError) as error:
        READERS[kind]([path])
    assert (str(error.value.path), error.value.line) == (str(path), SAMPLES[kind].count("\n") + 2)


@pytest.mark.parametrize("kind", SAMPLES)
def test_the_wrong_from_is_told_the_right_one(tmp_path, kind):
    path = saved(tmp_path, SAMPLES[kind])
    check_kind(path, kind, "utf-8")
    for wrong in SAMPLES.keys() - {kind}:
        with pytest.raises(InputError, match=rf"Give it with --(from )?{kind}\."):
            check_kind(path, wrong, "utf-8")


def test_a_header_tells_a_thesaurus_of_whole_scores_from_counts(tmp_path):
    with pytest.raises(InputError, match="--from thesaurus"):
        check_kind(saved(tmp_path, "word\tneighbour\tscore\ncat\tdog\t3"), "counts", "utf-8")


@pytest.mark.parametrize(
    ("pattern", "kind"),
    [
        ("corpus/wiki-01*", "text"),
        ("treebanks/*", "conllu"),
        ("counts/word-feature*", "counts"),
        ("counts/hypernyms*", "hypernyms"),
        ("peers/*-thesaurus*", "thesaurus"),
        ("peers/*-senses*", "senses"),
        ("peers/pcz*", "senses"),
    ],
)
def test_real_files_are_recognized(shared_data, pattern, kind):
    assert {likely_kinds(path, "utf-8")[0] for path in shared_data.glob(pattern)} == {kind}


_SPLINTERS = st.sampled_from(
    [*'\t\n #:,"?-.019', "  ", "\\u0009", "#NN", "1e999", "nan", "9" * 30, "٣", "\x85", "{", "\0"]
)
_EDITS = st.lists(
    st.tuples(st.integers(0, 200), st.integers(0, 12), st.lists(_SPLINTERS, max_size=3)),
    min_size=1,
    max_size=3,
)


@pytest.mark.parametrize("kind", SAMPLES)
@given(edits=_EDITS)
def test_a_mangled_file_gives_a_result_or_an_error_that_names_it(tmp_path_factory, kind, edits):
    text = SAMPLES[kind]
    for place, deleted, inserted in edits:
        place %= len(text) + 1
        text = text[:place] + "".join(inserted) + text[place + deleted :]
    path = saved(tmp_path_factory.getbasetemp(), text, "mangled")
    try:
        likely_kinds(path, "utf-8")
        assert isinstance(READERS[kind]([path]), list)
    except InputError as error:
        assert str(error).startswith(str(path))
