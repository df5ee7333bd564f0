"""Builds on a real Dask scheduler, with workers in processes of their own."""

import importlib.util
import json
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

import harld
from harld.core.progress import Listener, listening
from harld.corpus import count, shards
from harld.corpus.text import read_paragraphs
from harld.workspace.releases import NTRIPLES
from tests.support import require


@contextmanager
def dask(module, *arguments):
    command = [
        sys.executable,
        "-m",
        f"distributed.cli.{module}",
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        *arguments,
    ]
    with subprocess.Popen(map(str, command), stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, and its two workers."""
    card = tmp_path / "scheduler.json"
    where = "--scheduler-file", card, "--dashboard-address", "127.0.0.1:0"
    with ExitStack() as stack:
        stack.enter_context(dask("dask_scheduler", "--port", 0, *where))
        options = "--nthreads", 1, "--no-nanny", "--local-directory", tmp_path
        workers = [stack.enter_context(dask("dask_worker", *where, *options)) for _ in range(2)]
        deadline = time.monotonic() + 60
        while not (card.exists() and card.read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        yield json.loads(card.read_text())["address"], workers


class Killer(Listener):
    """Kills a worker as soon as the first shard is parsed."""

    def __init__(self, worker):
        self.worker = worker

    def advance(self, steps):
        self.worker.kill()


def test_the_dump_equals_the_local_one_though_a_worker_is_killed(
    cluster, shared_data, tmp_path, monkeypatch
):
    require(importlib.util.find_spec("en_core_web_sm"), "spaCy's English pipeline is not installed")
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 40_000)
    monkeypatch.setattr(count, "_BATCH_BYTES", 100_000)
    paragraphs = read_paragraphs(shared_data / "corpus" / "wiki-01.txt.xz")
    (tmp_path / "text.txt").write_text("\n".join(next(paragraphs) for _ in range(900)))
    address, workers = cluster
    local = harld.build(tmp_path / "text.txt", tmp_path / "local", jobs=1)

    def refuse(*_):
        raise AssertionError("this should have run on the cluster")

    monkeypatch.setattr("harld.workspace.cluster.run_each", refuse)
    with listening(Killer(workers[0])):
        remote = harld.build(tmp_path / "text.txt", tmp_path / "remote", scheduler=address)
    assert workers[0].poll() is not None
    assert (remote.release.dumps / NTRIPLES).read_bytes() == (
        local.release.dumps / NTRIPLES
    ).read_bytes()


def test_an_address_that_is_no_scheduler_gets_a_message(tmp_path):
    (tmp_path / "text.txt").write_text("Some text.")
    with pytest.raises(harld.HarldError, match="No Dask workers answer at nonsense://"):
        harld.build(tmp_path / "text.txt", tmp_path / "site", scheduler="nonsense://127.0.0.1")
