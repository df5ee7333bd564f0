"""A worker process: it reads requests from standard input, and writes their replies."""

import hashlib
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from isal import isal_zlib

from harld.core.errors import DamageError, HarldError
from harld.serve.messages import Refusal, Reply, Request, refusal_of
from harld.serve.negotiation import accepts_gzip, preferred
from harld.serve.protocol import LENGTH, PREPARING, Greeting, ServedRelease, Task
from harld.serve.routes import find_route
from harld.serve.site import Site
from harld.workspace.releases import Release

_SMALLEST_TO_COMPRESS = 1000


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_outlive_no_one, args=[os.getppid()], daemon=True).start()
    # A library's stray print must not land among the replies.
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    greeting: Greeting = pickle.load(requests)

    @contextmanager
    def preparing() -> Iterator[None]:
        _write(replies, PREPARING)
        try:
            yield
        finally:
            _write(replies, PREPARING)

    @lru_cache(2)
    def site_of(served: ServedRelease) -> Site:
        return Site(
            Release(Path(served.folder)), Path(served.index_path), greeting.options, preparing
        )

    site = site_of(greeting.release)
    if greeting.is_for_queries:
        with suppress(DamageError, OSError, RuntimeError):  # the front process will tell of it
            site.store.query("ASK {}")
    else:
        for name in ("base", "parts", "entry", "sense", "search"):
            site.templates.get_template(f"{name}.html")
    _send(replies, Reply(b"", "text/plain"))
    for task in _tasks(requests):
        _send(replies, answer(site_of(task.release), task.request, task.refusal))


def _tasks(stream: BinaryIO) -> Iterator[Task]:
    with suppress(EOFError):
        while True:
            yield pickle.load(stream)


def _outlive_no_one(parent: int) -> None:
    """A server that is killed outright can't stop the query that runs here."""
    while os.getppid() == parent:
        time.sleep(0.25)
    os._exit(1)


def _send(stream: BinaryIO, reply: Reply) -> None:
    data = pickle.dumps(reply)
    _write(stream, LENGTH.pack(len(data)) + data)


def _write(stream: BinaryIO, data: bytes) -> None:
    stream.write(data)
    stream.flush()


def answer(site: Site, request: Request, refusal: Refusal | None = None) -> Reply:
    """The reply to a request, or to one that the front process has already refused."""
    found = find_route(request.path)
    try:
        if refusal or not found:
            raise refusal or Refusal(404, "Nothing has this address.")
        route, groups = found
        reply = route.view(site, request, **groups)
        if reply.status == 200 and not route.limited:
            reply = _revalidated(request, reply)
    except Refusal as refused:
        reply = _explain(site, request, refused)
    except DamageError as damage:
        reply = _explain(site, request, refusal_of(damage))
    except HarldError as error:
        reply = _explain(site, request, Refusal(400, str(error)))
    except Exception:
        traceback.print_exc()
        reply = _explain(site, request, Refusal(500, "The server failed. Its log says why."))
    return _compressed(request, reply)


def _explain(site: Site, request: Request, refusal: Refusal) -> Reply:
    if preferred(request, "txt", "html") != "html":
        return refusal.reply()
    reply = site.page("error.html", refusal.status, reason=refusal.reason)
    reply.headers |= refusal.headers
    return reply


def _revalidated(request: Request, reply: Reply) -> Reply:
    if isinstance(reply.content, bytes):
        # Weak, since the compressed and the plain body share it.
        reply.headers["etag"] = f'W/"{hashlib.sha1(reply.content).hexdigest()[:20]}"'
    reply.headers.setdefault("cache-control", "public, max-age=60")
    known = request.headers.get("if-none-match", "")
    if known == "*" or reply.headers["etag"].removeprefix("W/") in known:
        return Reply(b"", reply.media_type, 304, reply.headers)
    return reply


def _compressed(request: Request, reply: Reply) -> Reply:
    content = reply.content
    if isinstance(content, bytes):
        reply.headers["vary"] = "Accept, Accept-Encoding"
        if len(content) >= _SMALLEST_TO_COMPRESS and accepts_gzip(request):
            reply.content = isal_zlib.compress(content, level=1, wbits=31)
            reply.headers["content-encoding"] = "gzip"
    return reply


if __name__ == "__main__":
    main()
