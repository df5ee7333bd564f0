"""Writing replies to clients."""

import asyncio
from contextlib import suppress
from pathlib import Path

from starlette.responses import FileResponse
from starlette.types import Receive, Scope, Send

from harld.serve.messages import Reply
from harld.serve.pool import busy

_CHUNK_BYTES, _CHUNK_SECONDS = 2**20, 60
_EVERY_REPLY = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"*"),
    (b"x-content-type-options", b"nosniff"),
]
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'"


class Sender:
    """A large answer stays in memory until it is read, so only so many may be on their way."""

    def __init__(self, megabytes: int) -> None:
        self._room = megabytes * 2**20

    async def send(self, reply: Reply, scope: Scope, receive: Receive, send: Send) -> None:
        content = reply.content
        if isinstance(content, Path):
            response = FileResponse(content, headers=reply.headers, media_type=reply.media_type)
            response.raw_headers += _EVERY_REPLY
            await response(scope, receive, send)
        elif len(content) <= _CHUNK_BYTES:
            await _start(reply, len(content), send)
            await send({"type": "http.response.body", "body": content})
        elif len(content) <= self._room:
            self._room -= len(content)
            try:
                await _start(reply, len(content), send)
                await _send_in_chunks(content, send)
            finally:
                self._room += len(content)
        else:
            await self.send(busy().reply(), scope, receive, send)


async def _start(reply: Reply, length: int, send: Send) -> None:
    media_type = reply.media_type
    if media_type == "text/html":
        reply.headers["content-security-policy"] = _POLICY
    if reply.status not in (204, 304):
        is_text = media_type.startswith("text/")
        reply.headers["content-type"] = f"{media_type}; charset=utf-8" if is_text else media_type
        reply.headers["content-length"] = str(length)
    headers = [(name.encode(), value.encode("latin-1")) for name, value in reply.headers.items()]
    headers += _EVERY_REPLY
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})


async def _send_in_chunks(content: bytes, send: Send) -> None:
    """A client that stalls is cut off, which it can tell from Content-Length."""
    with suppress(TimeoutError):
        for start in range(0, len(content), _CHUNK_BYTES):
            chunk, more = content[start : start + _CHUNK_BYTES], start + _CHUNK_BYTES < len(content)
            async with asyncio.timeout(_CHUNK_SECONDS):
                await send({"type": "http.response.body", "body": chunk, "more_body": more})
