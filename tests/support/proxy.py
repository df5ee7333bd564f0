"""A proxy that records requests, and fails in the ways that remote services do."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import httpx

QUOTA_MESSAGE = "Your key is not valid or the daily requests limit has been reached."


@dataclass
class Answer:
    body: bytes
    status: int = 200
    headers: dict = field(default_factory=dict)


class Proxy:
    """`behind` answers a path and parameters. Each of `faults` spoils one answer, in turn."""

    def __init__(self, behind):
        self.requests, self.faults, self.quota = [], [], None
        self.closing = threading.Event()
        proxy = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                address = urlsplit(self.path)
                form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                proxy.requests.append(parameters := dict(parse_qsl(f"{address.query}&{form}")))
                if proxy.quota is not None and len(proxy.requests) > proxy.quota:
                    answer = as_json({"message": f"{QUOTA_MESSAGE} ({parameters.get('key')})"})
                else:
                    answer = behind(address.path, parameters)
                if proxy.faults and (answer := proxy.faults.pop(0)(answer)) is None:
                    proxy.closing.wait(60)
                    return
                self.send_response(answer.status)
                for name, value in {"Content-Length": len(answer.body), **answer.headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(answer.body)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/sparql"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


_client = httpx.Client(headers={"Accept": "application/sparql-results+json"}, timeout=60)


def forwarding_to(endpoint):
    def forward(_, parameters):
        reply = _client.post(endpoint, data={"query": parameters["query"]})
        kept = {name: value for name, value in reply.headers.items() if name.startswith("x-")}
        return Answer(reply.content, reply.status_code, kept)

    return forward


def as_json(value, status=200):
    return Answer(json.dumps(value).encode(), status)


def no_rows(*_):
    return as_json({"head": {"vars": []}, "results": {"bindings": []}})


def fine(answer):
    return answer


def stall(_):
    return None


def cut_off(answer):
    return Answer(answer.body[: len(answer.body) // 2], 200, {"Content-Length": len(answer.body)})


def status(code, **headers):
    return lambda _: Answer(b"Sorry", code, {k.replace("_", "-"): v for k, v in headers.items()})


def fewer_rows(answer):
    """A row limit that no header admits to."""
    results = json.loads(answer.body)
    rows = results["results"]["bindings"]
    del rows[len(rows) // 2 + 1 :]
    return as_json(results)


def out_of_time(answer):
    """Virtuoso's "anytime" answer: any of the rows, and a header."""
    results = json.loads(answer.body)
    del results["results"]["bindings"][-2::-2]
    return Answer(as_json(results).body, 200, {"X-SQL-State": "S1TAT"})
