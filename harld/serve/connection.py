"""Limits on a request's address and headers, of which uvicorn would await any length."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_MAX_BYTES = 65_000  # httptools can't parse a longer address
_MAX_SECONDS = 30


class BoundedProtocol(HttpToolsProtocol):
    _head_bytes: int | None = 0  # None while a body is read
    _head_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            end = data.find(b"\r\n\r\n")
            self._head_bytes += len(data) if end < 0 else end
            if self._head_bytes > _MAX_BYTES:
                self.send_400_response(
                    f"The address and headers are over the size limit of {_MAX_BYTES:,} bytes. "
                    "Send a long query by POST.\n"
                )
                return
        super().data_received(data)
        if self._head_bytes:
            self._start_timer()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._stop_timer()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def _start_timer(self) -> None:
        if not self._head_timer:
            self._head_timer = self.loop.call_later(_MAX_SECONDS, self.transport.close)

    def _stop_timer(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None
