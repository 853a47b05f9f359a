"""Limits on one connection that uvicorn does not set.

This extends a protocol class that uvicorn keeps private, so `pyproject.toml` admits only the version that is tested.
"""

import asyncio
import re
from collections.abc import Callable
from typing import Any, ClassVar, cast

from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

MAX_HEAD_BYTES = 64 * 1024
# The parser queues every request in what it is fed, at some kilobytes each, so it is fed little at a time.
_SLICE_BYTES = 4096
_SLICES_A_TURN = 16
_OFFER_OF_HTTP2 = re.compile(rb"\r\nupgrade: *h2c(?=\r|$)", re.IGNORECASE)


class GuardedConnection(HttpToolsProtocol):
    """Reads no faster than it answers, and closes on a client that is slow or whose headers never end."""

    timeout: ClassVar[float] = 20

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._unparsed = b""
        self.flow = _HeldFlow(transport, self._has_backlog)
        self._lingering = cast(asyncio.Transport, _LingeringClose(transport, self._is_in_body))
        self._answering: RequestResponseCycle | None = None
        self._in_body = False
        self._head_bytes = 0
        self._sending_since: float | None = self.loop.time()
        self._unread_since: float | None = None
        # One slow timer for the connection costs less than one for each request.
        self._watch: asyncio.TimerHandle = self.loop.call_later(self.timeout / 4, self._look)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        # uvicorn tells only the newest request, which under pipelining is not the one being answered.
        if self._answering:
            self._answering.disconnected = True
        super().connection_lost(exc)
        # Free what the client sent now, not at the next collection of cycles.
        self.pipeline.clear()
        self._unparsed = b""
        self.cycle = self._answering = None  # type: ignore[assignment]

    def data_received(self, data: bytes) -> None:
        if not self._in_body and b"h2c" in data:
            # curl and Java offer HTTP/2 this way. The parser would skip the body, so the offer is dropped.
            head, blank, body = data.partition(b"\r\n\r\n")
            data = _OFFER_OF_HTTP2.sub(b"", head) + blank + body
        self._unparsed += data
        self._parse()

    def on_headers_complete(self) -> None:
        self._in_body, self._head_bytes = True, 0
        if self._sending_since is None:
            self._sending_since = self.loop.time()
        super().on_headers_complete()
        self.cycle.transport = self._lingering

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._in_body, self._head_bytes, self._sending_since = False, 0, None
        super().on_message_complete()
        if not self.cycle.response_complete:
            return
        # The answer went before the body had come, and the body has now been thrown away.
        if self.cycle.keep_alive:
            self.timeout_keep_alive_task = self.loop.call_later(self.timeout_keep_alive, self.transport.close)
        else:
            self.transport.close()

    def on_response_complete(self) -> None:
        self._answering = None
        super().on_response_complete()
        if self._unparsed:
            self._parse_on()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def _is_in_body(self) -> bool:
        return self._in_body and not self.pipeline

    def _has_backlog(self) -> bool:
        return bool(self._unparsed or self.pipeline)

    def _parse(self) -> None:
        """Feed the parser until a request has to wait for the one before it, or other connections need a turn."""
        for _ in range(_SLICES_A_TURN):
            if not self._unparsed or self.pipeline or self.transport.is_closing():
                break
            data, self._unparsed = self._unparsed[:_SLICE_BYTES], self._unparsed[_SLICE_BYTES:]
            if self._sending_since is None:
                self._sending_since = self.loop.time()
            # Any part of a body sets this back, so it also bounds the headers that may trail a chunked body.
            self._head_bytes += len(data)
            super().data_received(data)
            if self._head_bytes > MAX_HEAD_BYTES:
                self.transport.abort()
        if self._unparsed and not self.transport.is_closing():
            self.flow.pause_reading()
            if not self.pipeline:
                self.loop.call_soon(self._parse_on)

    def _parse_on(self) -> None:
        self._parse()
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def _look(self) -> None:
        now = self.loop.time()
        self._unread_since = (self._unread_since or now) if self.transport.get_write_buffer_size() else None
        if now - min(self._sending_since or now, self._unread_since or now) >= self.timeout:
            self.transport.abort()
        else:
            self._watch = self.loop.call_later(self.timeout / 4, self._look)


class _HeldFlow(FlowControl):
    """uvicorn reads on after every answer, however many requests still wait. This waits for them."""

    def __init__(self, transport: asyncio.Transport, has_backlog: Callable[[], bool]) -> None:
        super().__init__(transport)
        self._has_backlog = has_backlog

    def resume_reading(self) -> None:
        if self.read_paused and not self._has_backlog():
            super().resume_reading()


class _LingeringClose:
    """The transport as an answer sees it.

    Closing while a body still arrives resets the connection, and a client that sends all before it reads, as urllib
    does, never sees its refusal. So only our side is closed until the body has ended (RFC 9112, section 9.6).
    """

    def __init__(self, transport: asyncio.Transport, is_in_body: Callable[[], bool]) -> None:
        self._transport = transport
        self._is_in_body = is_in_body
        self.write = transport.write
        self.is_closing = transport.is_closing

    def close(self) -> None:
        if self._is_in_body():
            self._transport.write_eof()
        else:
            self._transport.close()
