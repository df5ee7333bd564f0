"""Real SPARQL engines on loopback."""

import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pyoxigraph as ox

from tests.support import program
from tests.support.running import free_port

ROW_LIMIT = 150
_VIRTUOSO_INI = """
[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
DirsAllowed = .
NumberOfBuffers = 2000
[HTTPServer]
ServerPort = 127.0.0.1:{http}
ServerThreads = 10
[SPARQL]
ResultSetMaxRows = {rows}
"""


@contextmanager
def running(command, url, folder):
    """A server, from when it answers a query at `url`."""
    log = Path(folder, "server.log")
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 120
        while not _answers(url):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield
    finally:
        process.terminate()
        process.wait()


def _answers(url):
    try:
        return httpx.get(url, params={"query": "ASK {}"}, timeout=30).is_success
    except httpx.TransportError:
        return False


@contextmanager
def virtuoso(folder, ntriples):
    sql, http = free_port(), free_port()
    (folder / "virtuoso.ini").write_text(_VIRTUOSO_INI.format(sql=sql, http=http, rows=ROW_LIMIT))
    (folder / "data.nt").write_text(ntriples, encoding="utf-8")
    url = f"http://127.0.0.1:{http}/sparql"
    with running([program("virtuoso-t"), "+foreground"], url, folder):
        load = "exec=ttlp(file_to_string_output('data.nt'), '', 'urn:data');"
        client = [program("isql-vt"), f"127.0.0.1:{sql}", "dba", "dba", load]
        done = subprocess.run(client, capture_output=True, text=True, check=True)
        assert "Error" not in done.stdout + done.stderr
        yield url


class Oxigraph:
    """The server of the oxigraph package, with an endpoint for each graph that it is given."""

    def __init__(self):
        self.root = f"http://127.0.0.1:{free_port()}"
        self.client = httpx.Client()

    def running(self, folder):
        installed = Path(sys.executable).with_name("oxigraph")
        binary = installed if installed.exists() else program("oxigraph")
        command = [binary, "serve", "--bind", self.root.removeprefix("http://")]
        return running(command, f"{self.root}/query", folder)

    def endpoint(self, name, turtle):
        graph, headers = f"urn:{name}", {"Content-Type": ox.RdfFormat.TURTLE.media_type}
        store = f"{self.root}/store?graph={graph}"
        self.client.put(store, content=turtle, headers=headers).raise_for_status()
        return f"{self.root}/query?default-graph-uri={graph}"
