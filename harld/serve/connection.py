"""Limits on connections, of which uvicorn would hold any number, with any amount in each."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

_MAX_BYTES = 65_000  # httptools can't parse a longer address
_MAX_SECONDS = 30  # for the address and headers to come, and for a client to read anything at all
_MAX_CONNECTIONS = 1000
_MAX_PIPELINED = 8  # requests behind the one that is being answered
_FULL = b"HTTP/1.1 503 Service Unavailable\r\nretry-after: 5\r\ncontent-length: 0\r\n\r\n"


class BoundedProtocol(HttpToolsProtocol):
    _head_bytes: int | None = 0  # None while a body is read
    _head_timer: asyncio.TimerHandle | None = None
    _stall_timer: asyncio.TimerHandle | None = None
    _pipelined_bytes = 0
    _unanswered: tuple[RequestResponseCycle, ...] = ()
    _is_full = False  # the last request that will be answered has come

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > _MAX_CONNECTIONS:
            transport.write(_FULL)
            transport.close()
        self._start_timer()
        self._watch_for_stall(0)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        if self._stall_timer:
            self._stall_timer.cancel()
        # Uvicorn tells only the last request, so one before it would go on being answered.
        for cycle in self._unanswered:
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._is_full:
            self.flow.pause_reading()
            return
        self._pipelined_bytes = self._pipelined_bytes + len(data) if self.pipeline else 0
        if self._pipelined_bytes > 2 * _MAX_BYTES:
            self.transport.abort()
            return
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
        if self._head_bytes and not self._is_full:
            self._start_timer()

    def on_headers_complete(self) -> None:
        if self._is_full:
            return
        self._head_bytes = None
        self._stop_timer()
        super().on_headers_complete()
        waiting = (cycle for cycle in self._unanswered if not cycle.response_complete)
        self._unanswered = (*waiting, *filter(None, [self.cycle]))

    def on_body(self, body: bytes) -> None:
        if not self._is_full:
            super().on_body(body)

    def on_message_complete(self) -> None:
        if self._is_full:
            return
        self._head_bytes = 0
        super().on_message_complete()
        if len(self.pipeline) >= _MAX_PIPELINED:
            # HTTP has the client send the others again, on a new connection.
            self._is_full, self.cycle.keep_alive = True, False

    def resume_writing(self) -> None:
        self._watch_for_stall(0)
        super().resume_writing()

    def _watch_for_stall(self, unsent_before: int) -> None:
        """Cut off a client that reads nothing for a whole round. Content-Length tells it so."""
        if self._stall_timer:
            self._stall_timer.cancel()
        unsent = self.transport.get_write_buffer_size()
        if 0 < unsent_before <= unsent:
            self.transport.abort()
        else:
            self._stall_timer = self.loop.call_later(_MAX_SECONDS, self._watch_for_stall, unsent)

    def _start_timer(self) -> None:
        if not self._head_timer:
            self._head_timer = self.loop.call_later(_MAX_SECONDS, self.transport.close)

    def _stop_timer(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None
