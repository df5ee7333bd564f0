import gzip

import psutil
import pyoxigraph as ox
import pytest

from harld import HarldError
from harld.workspace.loading import loading_store

TRIPLE = b"<urn:a> <urn:b> <urn:c> .\n"


def dump_of(folder, text):
    (folder / "harld.nt.gz").write_bytes(gzip.compress(text))
    return folder / "harld.nt.gz"


def loaders():
    children = (one for one in psutil.Process().children() if one.status() != "zombie")
    return [one for one in children if "harld.workspace.loading" in one.cmdline()]


def test_the_store_is_whole_after_the_block(tmp_path):
    with loading_store(dump_of(tmp_path, TRIPLE), tmp_path / "store"):
        pass
    assert [f"{quad} .\n".encode() for quad in ox.Store.read_only(str(tmp_path / "store"))] == [
        TRIPLE
    ]


def test_a_failure_gives_its_cause_without_a_traceback(tmp_path):
    dump = dump_of(tmp_path, TRIPLE + b"not a triple\n")
    failure = pytest.raises(HarldError, match=r"^The store could not be loaded: .*line 2.*$")
    with failure, loading_store(dump, tmp_path / "store"):
        pass


def test_a_loader_that_is_killed_is_no_success(tmp_path):
    failure = pytest.raises(HarldError, match="it was killed")
    with failure, loading_store(dump_of(tmp_path, TRIPLE * 10**6), tmp_path / "store"):
        loaders()[0].kill()


def test_an_error_in_the_block_stops_the_loading(tmp_path):
    dump = dump_of(tmp_path, TRIPLE * 10**6)
    with pytest.raises(KeyboardInterrupt), loading_store(dump, tmp_path / "store"):
        (loader,) = loaders()
        raise KeyboardInterrupt
    assert not loader.is_running()
    assert not list(tmp_path.glob("store/*.sst"))
