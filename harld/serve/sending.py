"""Writing replies to clients."""

import tempfile
from pathlib import Path

from starlette.responses import FileResponse
from starlette.types import Receive, Scope, Send

from harld.serve.messages import Reply
from harld.serve.pool import busy

_CHUNK_BYTES = 2**17
_EVERY_REPLY = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"*"),
    (b"x-content-type-options", b"nosniff"),
]
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'"


class Sender:
    """A large answer waits in a temporary file until it is read. Only so many may be waiting."""

    def __init__(self, megabytes: int) -> None:
        self._room = megabytes * 2**20

    async def send(self, reply: Reply, scope: Scope, receive: Receive, send: Send) -> None:
        if isinstance(reply.content, Path):
            response = FileResponse(
                reply.content, headers=reply.headers, media_type=reply.media_type
            )
            response.raw_headers += _EVERY_REPLY
            await response(scope, receive, send)
        elif (size := len(reply.content)) <= _CHUNK_BYTES:
            await _start(reply, size, send)
            await send({"type": "http.response.body", "body": reply.content})
        elif size <= self._room:
            self._room -= size
            try:
                await _send_from_file(reply, size, send)
            finally:
                self._room += size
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


async def _send_from_file(reply: Reply, size: int, send: Send) -> None:
    assert isinstance(reply.content, bytes)
    with tempfile.TemporaryFile() as file:
        file.write(reply.content)
        reply.content = b""
        file.seek(0)
        await _start(reply, size, send)
        while chunk := file.read(_CHUNK_BYTES):
            await send(
                {"type": "http.response.body", "body": chunk, "more_body": file.tell() < size}
            )
