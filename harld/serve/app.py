"""The front process's ASGI application. It only hands requests on, so it is never busy."""

import asyncio

from starlette.types import Receive, Scope, Send

from harld.core.errors import DamageError
from harld.serve.live import LiveRelease
from harld.serve.messages import HEALTH, Refusal, Reply, Request, json_reply, refusal_of
from harld.serve.options import CORES, Options
from harld.serve.pool import Pool, busy
from harld.serve.protocol import Greeting, Task
from harld.serve.routes import find_route
from harld.serve.sending import Sender
from harld.sparql.limits import MAX_QUERY_BYTES
from harld.workspace.integrity import Part

# A form spells a byte with up to three.
_MAX_BODY_BYTES = 3 * MAX_QUERY_BYTES + 10_000
_BODY_SECONDS = 30
# All bodies together may take this much room, but for the first bytes of each.
_ROOM_FOR_BODIES, _FREE_BODY_BYTES = 24 * 2**20, 16_000
_PAGE_QUEUE = 2000
_HANG_UP_AFTER = 0.1


class App:
    def __init__(self, live: LiveRelease, options: Options) -> None:
        self._live, self._sender = live, Sender(2 * options.workers * options.max_answer)
        self._room_for_bodies = _ROOM_FOR_BODIES
        self._queries = Pool(
            options, lambda: Greeting(options, live.watch.served, is_for_queries=True)
        )
        # Apart, so that runaway queries can't hold up pages.
        for_pages = Options(workers=min(CORES, 4), queue=_PAGE_QUEUE)
        self._pages = Pool(
            for_pages, lambda: Greeting(options, live.watch.served, is_for_queries=False)
        )

    async def start(self) -> None:
        await asyncio.gather(self._queries.start(), self._pages.start())
        await self._live.watch.damage(patience=0)

    async def stop(self) -> None:
        await asyncio.gather(self._queries.stop(), self._pages.stop())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._live.refresh()
        try:
            reply = await self._reply(scope, receive)
        except Refusal as refusal:
            reply = refusal.reply()
        except asyncio.CancelledError:  # the client has left, or the server is stopping
            reply = busy().reply()
        await self._sender.send(reply, scope, receive, send)

    async def _reply(self, scope: Scope, receive: Receive) -> Reply:
        method, path = scope["method"], self._local_path(scope["path"])
        headers: dict[str, str] = {}
        for raw_name, raw_value in scope["headers"]:
            name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
        found = find_route(path)
        is_limited = bool(found and found[0].limited)
        allowed = ("GET", "HEAD", "POST", "OPTIONS") if is_limited else ("GET", "HEAD", "OPTIONS")
        if method == "OPTIONS":
            return _preflight(allowed, headers)
        if method not in allowed:
            reason = f"This site is read-only, and this address takes no {method}."
            raise Refusal(405, reason, {"allow": ", ".join(allowed)})
        request = Request(method, path, scope["query_string"], headers)
        if path == HEALTH and (damage := await self._live.watch.damage()):
            return _unhealthy(self._live.watch.release.number, damage)
        reads = found[0].reads if found else None
        taken: list[int] = []
        try:
            if method == "POST":
                request.body = await self._read_body(receive, taken)
            watch = self._live.watch
            reply = await self._answer(request, is_limited, reads, receive)
            if reply.status >= 500 and await self._live.has_replaced_pruned(watch):
                reply = await self._answer(request, is_limited, reads, receive)
            return reply
        finally:
            self._room_for_bodies += sum(taken)

    async def _answer(
        self, request: Request, is_limited: bool, reads: Part | None, receive: Receive
    ) -> Reply:
        try:
            if reads:
                await self._live.watch.require(reads)
        except Refusal as refused:
            return refused.reply()
        refusal = None
        if is_limited and (request.body or request.query_string):
            try:
                return await self._run_query(request, receive)
            except Refusal as refused:
                refusal = refused
        return await self._pages.run(Task(self._live.watch.served, request, refusal))

    async def _read_body(self, receive: Receive, taken: list[int]) -> bytes:
        """The room that it takes is added to `taken`, for the caller to give back."""
        body, more = bytearray(), True
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while more:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise Refusal(400, "The request's body was cut off.")
                    body += (piece := message.get("body", b""))
                    more = message.get("more_body", False)
                    if len(body) > _MAX_BODY_BYTES:
                        limit = f"size limit of {MAX_QUERY_BYTES:,} bytes"
                        raise Refusal(413, f"The request is over the {limit}.")
                    if len(body) > _FREE_BODY_BYTES:
                        if len(piece) > self._room_for_bodies:
                            raise busy()
                        self._room_for_bodies -= len(piece)
                        taken.append(len(piece))
        except TimeoutError as error:
            raise Refusal(408, f"The request's body took over {_BODY_SECONDS} s.") from error
        return bytes(body)

    async def _run_query(self, request: Request, receive: Receive) -> Reply:
        """Run it for as long as the client stays. Most are done before that is worth watching."""
        reply = self._queries.run(Task(self._live.watch.served, request))
        watchers: list[asyncio.Task[None]] = []

        async def cancel_on_hang_up() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            reply.cancel()

        timer = asyncio.get_running_loop().call_later(
            _HANG_UP_AFTER, lambda: watchers.append(asyncio.create_task(cancel_on_hang_up()))
        )
        try:
            return await reply
        finally:
            timer.cancel()
            for watcher in watchers:
                watcher.cancel()

    def _local_path(self, path: str) -> str:
        """The path relative to the base URI, whether or not a proxy has cut the base's path."""
        iris, root, local = self._live.iris, self._live.root, path[1:]
        if root != "/" and f"{path}/".startswith(root):
            inner = path[len(root) :]
            if not find_route(local) or (path.startswith(root) and find_route(inner)):
                local = inner
        iri = iris.base + local
        is_term = iris.namespace != iris.base and iri.startswith(iris.namespace)
        if (is_term or f"{iri}#" == iris.namespace) and not find_route(local):
            return "ontology"
        return local


def _preflight(allowed: tuple[str, ...], headers: dict[str, str]) -> Reply:
    permissions = {
        "allow": ", ".join(allowed),
        "access-control-allow-methods": ", ".join(allowed),
        "access-control-allow-headers": headers.get("access-control-request-headers", "*"),
        "access-control-max-age": "86400",
    }
    return Reply(b"", "text/plain", 204, permissions)


def _unhealthy(release: int, damage: list[DamageError]) -> Reply:
    problems = [refusal_of(one).reason for one in damage]
    reply = json_reply({"status": "damaged", "release": release, "problems": problems})
    reply.status, reply.headers["cache-control"] = 503, "no-store"
    return reply
