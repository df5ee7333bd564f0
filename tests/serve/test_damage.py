"""A server never answers from a damaged file, and follows releases that arrive in any order."""

import os
import shutil
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

import harld
from harld.publish import mending
from harld.workspace.releases import live_release
from tests.support.running import serving, wait_until
from tests.support.sites import ANIMAL, DEVICE, dump_of, publish

ONE = {"mouse-0": ANIMAL, "mouse-1": DEVICE}
COUNT = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"


def flip(path):
    """Without changing the file's size or time."""
    status, data = path.stat(), bytearray(path.read_bytes())
    data[len(data) // 3] ^= 0xFF
    path.write_bytes(data)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_what_is_derived_is_rebuilt_before_it_answers(site):
    release = publish(site, ONE)
    dump, triples = dump_of(release), release.manifest.counts.triples
    for path in release.store.glob("*.sst"):
        flip(path)
    with serving(site) as server:
        assert server.query(COUNT, "text/csv").text.split() == ["n", str(triples)]
        release.index.write_bytes(release.index.read_bytes()[:20_000])
        (release.dumps / "harld.nt.gz").write_bytes(dump[:100])
        wait_until(lambda: server.get("health").is_success)
        assert "keyboard" in server.page("sense/mouse-n-1").text
        assert server.get("dumps/1/harld.nt.gz").content == dump


def test_what_cannot_be_rebuilt_fails_health_and_is_refused(site):
    publish(site, ONE)
    release = publish(site, ONE, title="Second")
    (site / "releases" / "1" / "release.json").write_text("")
    for path in (release.tables / "senses.parquet", release.dumps / "harld.ttl.gz"):
        flip(path)
    with pytest.raises(harld.InputError, match=r"harld\.ttl\.gz: it is damaged"):
        harld.validate(site)
    with serving(site) as server:
        health = server.get("health")
        assert health.status_code == 503 and "releases/2/tables/senses.parquet" in health.text
        assert str(site) not in health.text and "Run the build again" in health.text
        for path in ("hierarchy", "dumps/2/harld.ttl.gz", "dumps/1/"):
            assert server.get(path).status_code == 503
        for path in ("dumps/", "dumps/harld.nt.gz", "doc/sense/mouse-n-0.ttl"):
            assert server.get(path).status_code == 200
        assert publish(site, ONE).number == 3
        server.await_release(3)
        assert server.get("health").is_success


def test_a_release_is_whole_before_a_rollback_makes_it_live(site, monkeypatch):
    first, *_ = [publish(site, ONE, title=title) for title in "ABC"]
    assert not first.index.exists() and not first.store.exists()
    harld.rollback(site, 1)
    # A server on a read-only mount can make nothing.
    monkeypatch.setattr(os, "access", lambda *_: False)
    mending.make_whole(live_release(site))
    assert first.index.is_file()


def test_a_pointer_that_comes_before_its_release_is_followed(site, tmp_path):
    publish(site, ONE)
    replica = shutil.copytree(site, tmp_path / "replica")
    release = publish(site, ONE, title="Second")
    with serving(replica) as server:
        shutil.copyfile(site / "live", replica / "live")
        assert server.get("health").json()["release"] == 1
        shutil.copytree(release.folder, replica / "releases" / "2")
        server.await_release(2)


def test_clients_that_never_finish_or_never_read_take_little_memory(site):
    publish(site, ONE)
    with serving(site) as server:
        address, front = ("127.0.0.1", server.base_url.port), psutil.Process(server.process.pid)
        post = b"POST /sparql HTTP/1.1\r\nhost: a\r\ncontent-length: 3000000\r\n\r\n"
        get = b"GET /doc/sense/mouse-n-0.html HTTP/1.1\r\nhost: a\r\n\r\n"
        clients, before = [], front.memory_info().rss
        for data in [post + b"x" * 2_900_000] * 60 + [get * 60_000] * 10:
            clients.append(client := socket.create_connection(address, timeout=0.2))
            with suppress(OSError):
                client.sendall(data)
        time.sleep(1)
        assert front.memory_info().rss - before < 80 * 2**20
        assert server.query("ASK {}").is_success
        for client in clients:
            client.close()


def test_a_worker_that_crashes_is_the_servers_fault(site):
    publish(site, ONE)
    slow = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
    with serving(site) as server, ThreadPoolExecutor() as thread:
        assert server.query(COUNT).is_success
        before = {worker: worker.cpu_times().user for worker in server.workers()}
        asked = thread.submit(server.query, slow)

        def busy():
            return [one for one, used in before.items() if one.cpu_times().user > used + 0.3]

        wait_until(busy)
        busy()[0].send_signal(signal.SIGSEGV)
        assert asked.result().status_code == 500


def test_a_release_that_is_pruned_before_the_switch_fails_no_request(site):
    publish(site, ONE)
    with serving(site) as server, ThreadPoolExecutor(12) as clients:
        assert server.query(COUNT).is_success
        publish(site, ONE | {"rat-0": ANIMAL})
        harld.prune(site, keep=1)
        front = server.workers()[0].parent()
        # So that all the requests are there when it learns of the new release.
        front.suspend()
        asked = [clients.submit(server.query, COUNT) for _ in range(12)]
        time.sleep(0.5)
        front.resume()
        assert {one.result().status_code for one in asked} == {200}
