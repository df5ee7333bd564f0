"""deploy/nginx.conf, with only its ports and log folder changed, in front of two replicas."""

import subprocess
import time

import httpx
import pytest

from tests.serve.test_uris import check_round_trips
from tests.support import ROOT, program
from tests.support.running import Server, free_port, serving, wait_until

# Like Debian, it has a default site of its own.
MAIN = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{ access_log off; {temporary}
server {{ listen 127.0.0.1:{port} default_server; return 404; }}
include {site}; }}"""


@pytest.fixture(scope="module")
def proxy(odd_site, odd_server, tmp_path_factory):
    nginx, folder, port = program("nginx"), tmp_path_factory.mktemp("nginx"), free_port()
    with serving(odd_site, "--workers", 1) as replica:
        site = (ROOT / "deploy" / "nginx.conf").read_text(encoding="utf-8")
        for shipped, ours in {
            "listen 80;": f"listen 127.0.0.1:{port}; server_name 127.0.0.1;",
            ":8001;": f":{odd_server.base_url.port};",
            ":8002;": f":{replica.base_url.port};",
            "/var/log/nginx": str(folder),
        }.items():
            assert shipped in site
            site = site.replace(shipped, ours)
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        temporary = " ".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        (folder / "site.conf").write_text(site)
        (folder / "main.conf").write_text(
            MAIN.format(temporary=temporary, port=port, site=folder / "site.conf")
        )
        command = [nginx, "-p", folder, "-c", folder / "main.conf", "-e", folder / "error.log"]
        with subprocess.Popen(command) as process:
            try:
                wait_until((folder / "nginx.pid").exists)
                with Server(f"http://127.0.0.1:{port}/lex/", process) as client:
                    client.replica, client.log = replica, folder / "harld.access.log"
                    yield client
            finally:
                process.terminate()


def test_lemmas_round_trip(proxy):
    def within_the_rate(request):
        time.sleep(0.01)

    with httpx.Client(base_url=proxy.url, event_hooks={"request": [within_the_rate]}) as client:
        check_round_trips(client)
    assert "/lex/doc/entry/AC~2FDC-n.ttl" in proxy.log.read_text()


def test_long_queries_and_ranges_pass(proxy):
    assert proxy.get("sparql", params={"query": "ASK {} #" + "x" * 30_000}).json()["boolean"]
    assert proxy.query("ASK {} #" + "x" * 900_000).json()["boolean"]
    assert proxy.get("dumps/harld.nt.gz", headers={"range": "bytes=0-1"}).content == b"\x1f\x8b"


def test_a_replica_may_be_down(proxy):
    proxy.replica.process.terminate()
    proxy.replica.process.wait()
    assert {proxy.query("ASK {}").status_code for _ in range(6)} == {200}


def test_a_flood_of_queries_is_slowed_but_pages_are_not(proxy):
    replies = (proxy.query("ASK {}") for _ in range(2000))
    refused = next(reply for reply in replies if reply.status_code != 200)
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
    assert proxy.get("health").json()["status"] == "ok"
