"""A real server in a process of its own."""

import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import psutil


class Server(httpx.Client):
    """A client whose paths are relative to the server's home page."""

    def __init__(self, url, process):
        super().__init__(base_url=url, timeout=60, trust_env=False)
        self.url, self.process = url, process

    def query(self, text, accept="*/*", **options):
        return self.post("sparql", data={"query": text}, headers={"accept": accept}, **options)

    def page(self, path, **options):
        return self.get(path, headers={"accept": "text/html"}, follow_redirects=True, **options)

    def await_release(self, number):
        wait_until(lambda: self.get("health").json()["release"] == number)

    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@contextmanager
def serving(workspace, *flags, port=0, env=None):
    command = [sys.executable, "-m", "harld", "serve", workspace, "--port", port, *flags]
    with subprocess.Popen(map(str, command), stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            announced = re.search(r"http://\S+", process.stdout.readline())
            assert announced, "the server did not start"
            with Server(announced[0], process) as server:
                yield server
        finally:
            process.terminate()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
