import bz2
import gzip
import lzma
import tracemalloc

import pytest
from xopen import xopen

from harld.core import files, progress
from harld.core.errors import HarldError, InputError
from harld.core.files import extension, read_lines
from harld.core.settings import choose
from harld.pipeline.sources import input_files
from harld.workspace.inputs import list_files

TEXT = "naïve café\nsecond line\n"


def lines(path, encoding="utf-8"):
    return [text for _, text in read_lines(path, encoding)]


class Notes(progress.Listener, list):
    note = list.append


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.GZ", gzip.compress(TEXT.encode())),
        ("a.bz2", bz2.compress(TEXT.encode())),
        ("a.XZ", lzma.compress(TEXT.encode())),
        ("part-0", gzip.compress(TEXT[:11].encode()) + gzip.compress(TEXT[11:].encode())),
        ("mac.txt", TEXT.replace("\n", "\r").encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_compression_and_line_ends_make_no_difference(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert lines(tmp_path / name) == TEXT.splitlines()


def test_the_extension_is_the_one_under_the_compression(tmp_path):
    assert extension(tmp_path / "a.CoNLLU.XZ") == ".conllu"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_refused_by_name_or_read_when_named(tmp_path, encoding):
    path = tmp_path / "a.txt"
    path.write_text(TEXT, encoding)
    with pytest.raises(InputError, match=r"line 1: .*--encoding"):
        lines(path)
    assert lines(path, encoding) == TEXT.splitlines()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_utf8_is_not_read_as_another_encoding(tmp_path, encoding):
    (tmp_path / "a.txt").write_text(TEXT, "utf-8-sig")
    with pytest.raises(InputError, match="encoding"):
        lines(tmp_path / "a.txt", encoding)


@pytest.mark.parametrize("encoding", ["klingon", "base64", ""])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(HarldError, match="no text encoding"):
        choose(encoding=encoding)


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz"])
@pytest.mark.parametrize("harm", [lambda b: b[:-40], lambda b: b[:99] + bytes(50) + b[149:]])
def test_a_damaged_archive_is_refused(tmp_path, suffix, harm):
    path = tmp_path / f"a.txt.{suffix}"
    with xopen(path, "wt", threads=0) as stream:
        stream.writelines(f"line {number**2}\n" for number in range(3000))
    path.write_bytes(harm(path.read_bytes()))
    with pytest.raises(InputError, match=r"a\.txt"):
        lines(path)


def test_lines_keep_their_numbers_across_blocks(tmp_path):
    (tmp_path / "a").write_text("".join(f"{n}\n" if n % 7 else "\n" for n in range(1, 500)))
    blocks = files.read_blocks(tmp_path / "a", size=10)
    numbered = [pair for b in blocks for pair in enumerate(b.text.split("\n"), b.first_line)]
    assert numbered == [(n, str(n) if n % 7 else "") for n in range(1, 500)]


def test_a_100_mb_line_is_refused_in_a_table_and_cut_in_text(tmp_path):
    path = tmp_path / "a.gz"
    with xopen(path, "wb", threads=0) as stream:
        stream.writelines([b"top\n", *[b"abcd efgh " * 100_000] * 100, b"\nend"])
    with pytest.raises(InputError, match="line 2: the line is over"):
        lines(path)
    tracemalloc.start()
    pieces = [(n, t.count("abcd"), t.count("efgh")) for n, t in read_lines(path, cut_lines=True)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    numbers, firsts, seconds = zip(*pieces, strict=True)
    assert (set(numbers), sum(firsts), sum(seconds)) == ({1, 2, 3}, 10**7, 10**7)
    assert peak < 80_000_000


def test_hidden_and_binary_files_are_skipped_and_counted(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "loop").symlink_to(tmp_path)
    contents = {
        "a.txt": b"text",
        "inner/wide.txt": "text".encode("utf-16"),
        ".DS_Store": b"\0",
        "_SUCCESS": b"",
        "photo.png": b"\x89PNG\0\0",
        "paper.pdf": b"%PDF-1.4",
    }
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    notes = Notes()
    with progress.listening(notes):
        found = input_files([tmp_path, tmp_path / "a.txt"], choose())
    assert found == [tmp_path / "a.txt", tmp_path / "inner" / "wide.txt"]
    assert "1 hidden file (.DS_Store) and 2 binary files" in notes[0]


def test_nothing_to_read_is_an_error(tmp_path):
    with pytest.raises(InputError, match="holds no files"):
        list_files([tmp_path])
    with pytest.raises(InputError, match="no such file"):
        list_files([tmp_path / "missing"])


def test_a_garbled_byte_order_mark_is_refused_where_no_encoding_can_be_named(tmp_path):
    (tmp_path / "a").write_text("ï»¿word", encoding="utf-8")
    with pytest.raises(InputError, match="line 1: it starts with a garbled byte-order mark"):
        files.read_text(tmp_path / "a")
