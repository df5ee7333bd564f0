"""Queries that are too long, deep, slow or large, and a server that is stopped."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harld.sparql.limits import MAX_NESTING, LimitError, check_query
from tests.support.running import serving, wait_until

PRODUCT = "{ ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
RUNAWAY = f"SELECT (COUNT(*) AS ?n) {PRODUCT}"


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def start_runaway(threads, server):
    """Return once a worker is at it."""

    def seconds():
        return sum(sum(worker.cpu_times()[:2]) for worker in server.workers())

    assert server.query("ASK {}").status_code == 200
    before, running = seconds(), threads.submit(server.query, RUNAWAY)
    wait_until(lambda: seconds() > before + 0.05)
    return running


@pytest.fixture(scope="module")
def patient(small_site):
    flags = "--workers", 1, "--queue", 2, "--timeout", 50, "--max-memory", 150, "--max-answer", 1
    with serving(small_site, *flags) as server:
        yield server


def test_a_full_pool_queues_then_refuses_while_pages_answer(small_site):
    flags = "--workers", 1, "--queue", 2, "--timeout", 2
    with serving(small_site, *flags) as server, ThreadPoolExecutor(6) as threads:
        before = set(server.workers())
        runaway = start_runaway(threads, server)
        others = [threads.submit(server.query, "ASK {}") for _ in range(5)]
        for path in ("", "sense/mouse-n-1", "sparql", "health"):
            assert server.page(path).status_code == 200
        assert not runaway.done()
        assert runaway.result().status_code == 504
        assert "time limit of 2 s" in runaway.result().text
        replies = sorted((one.result() for one in others), key=lambda reply: reply.status_code)
        assert [reply.status_code for reply in replies] == [200, 200, 503, 503, 503]
        assert int(replies[-1].headers["retry-after"]) > 0
        assert len(set(server.workers()) - before) == len(before - set(server.workers())) == 1


@pytest.mark.parametrize(
    ("query", "status", "reason"),
    [
        (f"SELECT * {PRODUCT} ORDER BY ?c", 422, "memory limit"),
        (f"SELECT * {PRODUCT}", 422, "size limit"),
        (f"CONSTRUCT {{ [] ?b ?c }} {PRODUCT}", 422, "size limit"),
        ("ASK " + "{" * 5000 + "}" * 5000, 400, "nesting limit"),
        ("ASK { FILTER(1" + "+1" * 5000 + ") }", 400, "3,000 operators"),
        ("ASK { FILTER(1" + " -1" * 200_000 + ") }", 400, "nesting limit"),
        ("ASK {} #" + "x" * 1_100_000, 413, "size limit"),
        ("ASK {} #" + "x" * 4_000_000, 413, "size limit"),
    ],
    ids=["memory", "rows", "graph", "brackets", "chain", "crash", "long", "longer"],
)
def test_a_limit_gives_a_clear_error_and_the_next_query_works(patient, query, status, reason):
    reply = patient.query(query)
    assert (reply.status_code, reason in reply.text) == (status, True), reply.text[:200]
    assert patient.query("ASK {}").json()["boolean"]


def test_a_long_list_is_within_the_limits(patient):
    rows = "".join(f"(pwn30:{n}-n -{n} 'a/b'^^xsd:string <x:/{n}>)" for n in range(10_000))
    assert patient.query(f"ASK {{ VALUES (?a ?b ?c ?d) {{ {rows} }} }}").json()["boolean"]


def test_unread_answers_take_bounded_memory(small_site):
    large = {"query": "SELECT * { ?a ?b ?c . ?d ?e ?f } LIMIT 30000"}
    plain = {"accept-encoding": "identity"}
    with serving(small_site, "--workers", 1, "--max-answer", 20) as server, ExitStack() as unread:
        statuses = [
            unread.enter_context(
                server.stream("GET", "sparql", params=large, headers=plain)
            ).status_code
            for _ in range(5)
        ]
        assert statuses[0] == 200 and statuses[-1] == 503
        assert server.query("ASK {}").status_code == 200
        unread.close()
        wait_until(lambda: server.head("sparql", params=large, headers=plain).status_code == 200)


def test_loading_a_model_counts_against_no_limit_and_lifts_none(small_site):
    with serving(small_site, "--workers", 1, "--timeout", 1, "--max-memory", 128) as server:
        assert server.get("wsd", params={"text": "A mouse."}).status_code == 200
        assert server.query(RUNAWAY).status_code == 504


def test_long_headers_are_refused(patient):
    reply = patient.get("health", headers={"x-padding": "x" * 70_000})
    assert (reply.status_code, "size limit" in reply.text) == (400, True)


def test_hanging_up_frees_the_worker(patient):
    with pytest.raises(httpx.ReadTimeout):
        patient.query(RUNAWAY, timeout=0.5)
    assert patient.query("ASK {}", timeout=20).status_code == 200


def test_workers_that_die_are_replaced(patient):
    workers = patient.workers()
    for worker in workers:
        worker.kill()
    wait_until(lambda: len(set(patient.workers()) - set(workers)) == len(workers))
    assert patient.query("ASK {}").status_code == patient.get("health").status_code == 200


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_leaves_no_process(small_site, how):
    with serving(small_site, "--workers", 1) as server, ThreadPoolExecutor(1) as threads:
        start_runaway(threads, server)
        workers = server.workers()
        server.process.send_signal(how)
        server.process.wait(20)
        wait_until(lambda: not any(map(is_alive, workers)), 5)


def test_a_port_in_use_is_explained(server, small_site, run_harld):
    finished = run_harld("serve", small_site, "--port", server.base_url.port)
    assert finished.returncode == 1
    assert "--port" in finished.stderr and "Traceback" not in finished.stderr


def test_only_loopback_is_listened_on(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}


@given(st.integers(90, 110), st.sampled_from(['"{}"', "'''{}\n'''", "<x:{}>", "#{}\n"]), st.data())
def test_only_real_brackets_nest(depth, token, data):
    text = token.format(data.draw(st.text("()[]", min_size=1)) * 200)
    query = "{" * (depth // 2) + text + "(" * (depth - depth // 2)
    if depth > MAX_NESTING:
        with pytest.raises(LimitError):
            check_query(query)
    else:
        check_query(query)


@pytest.mark.parametrize("opening", ['"', '"""', "<", '\\"', "<a ", ".", "1", "_:"])
def test_checking_reads_unclosed_tokens_once(opening):
    started = time.process_time()
    check_query("()" * 200 + (opening + "a") * 100_000)
    assert time.process_time() - started < 5  # reading them again would take hours
