"""harld and its peers as servers on loopback, and load on them from wrk."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from benchmarks.measuring import HARLD, tool
from harld.workspace.releases import NTRIPLES

_WRK_SCRIPT = """
local paths, at = {}, 0
function init(args) for line in io.lines(args[1]) do paths[#paths + 1] = line end end
function request() at = at % #paths + 1; return wrk.format(nil, paths[at]) end
function done(s, latency)
  local e = s.errors
  print(string.format("[%d, %d, %d, %d]", s.requests, s.duration, latency:percentile(99),
                      e.connect + e.read + e.write + e.status + e.timeout))
end
"""
_VIRTUOSO_INI = """
[Database]
DatabaseFile = virtuoso.db
ErrorLogFile = virtuoso.log
TransactionFile = virtuoso.trx
xa_persistent_file = virtuoso.pxa
[Parameters]
ServerPort = 127.0.0.1:{sql_port}
DisableUnixSocket = 1
DirsAllowed = ., {dumps}
NumberOfBuffers = 340000
MaxDirtyBuffers = 250000
MaxQueryMem = 1G
[HTTPServer]
ServerPort = 127.0.0.1:{port}
ServerThreads = 32
MaxClientConnections = 32
MaxKeepAlives = 32
KeepAliveTimeout = 10
[SPARQL]
ResultSetMaxRows = 1000000
"""


@dataclass(frozen=True)
class Load:
    requests_a_second: float
    slowest_percent_ms: float
    errors: int


def load(url, paths, accept, clients, seconds, scratch):
    """Ask for the paths in turn, over and over."""
    _await_quiet()
    (scratch / "paths").write_text("\n".join(paths), encoding="ascii")
    (scratch / "wrk.lua").write_text(_WRK_SCRIPT, encoding="ascii")
    options = [
        "-t1",
        f"-c{clients}",
        f"-d{seconds}s",
        "--timeout",
        "60s",
        "-H",
        f"Accept: {accept}",
    ]
    command = ["wrk", *options, "-s", scratch / "wrk.lua", url, "--", scratch / "paths"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    requests, microseconds, slowest, errors = json.loads(output.splitlines()[-1])
    return Load(requests / microseconds * 1e6, slowest / 1000, errors)


def _await_quiet():
    """A server may still be at work on the last requests of an earlier load."""
    for _ in range(50):
        if psutil.cpu_percent(0.2) < 15:
            return


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _running(command, port, folder=None):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(map(str, command), cwd=folder, **quiet) as process:
        try:
            while not _is_listening(port):
                if process.poll() is not None:
                    raise RuntimeError(f"{command[0]} did not start")
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def harld_server(site):
    port = _free_port()
    return _running([*HARLD, "serve", site, "--port", port], port)


def oxigraph_server(release):
    port = _free_port()
    command = [tool("oxigraph"), "serve-read-only", "-l", release.store, "-b", f"127.0.0.1:{port}"]
    return _running(command, port)


@contextmanager
def virtuoso_server(release, scratch):
    """Virtuoso with the release's triples. An earlier run's database in `scratch` is reused."""
    folder, dumps = scratch / f"virtuoso-{release.manifest.fingerprint}", release.dumps.resolve()
    folder.mkdir(exist_ok=True)
    port, sql_port = _free_port(), _free_port()
    (folder / "virtuoso.ini").write_text(
        _VIRTUOSO_INI.format(port=port, sql_port=sql_port, dumps=dumps)
    )
    with _running(["virtuoso-t", "+foreground"], port, folder) as url:
        sql = (
            f"ld_dir('{dumps}', '{NTRIPLES}', '{release.iris.base}'); rdf_loader_run(); checkpoint;"
        )
        client = shutil.which("isql-vt") or "isql"
        login = [f"127.0.0.1:{sql_port}", "dba", "dba"]
        subprocess.run([client, *login, f"exec={sql}"], capture_output=True, check=True)
        yield url
