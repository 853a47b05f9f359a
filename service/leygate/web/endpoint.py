"""A door as an ASGI endpoint: read the body, answer it in a lane, then count and log it."""

import itertools
import re
import secrets
from time import perf_counter

from starlette.types import Receive, Scope, Send

from leygate.refusals import Refusal
from leygate.web.compression import SMALLEST_COMPRESSED, compressed
from leygate.web.lanes import Door, HungUp, Lanes
from leygate.web.logs import LOGGER
from leygate.web.metrics import Metrics
from leygate.web.replies import Reply, internal_error

RawHeaders = dict[bytes, bytes]

_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")
_PROCESS = secrets.token_hex(6).encode()
_serial = itertools.count(1)


class Endpoint:
    def __init__(self, name: str, door: Door, lanes: Lanes, metrics: Metrics) -> None:
        self._name, self._door, self._lanes, self._metrics = name, door, lanes, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = perf_counter()
        headers = dict(scope["headers"])
        request_id = headers.get(b"x-request-id")
        if not (request_id and _REQUEST_ID.fullmatch(request_id)):
            request_id = b"%s-%x" % (_PROCESS, next(_serial))
        try:
            reply = await self._lanes.answer(self._door, await self.read(scope, headers, receive))
        except HungUp:
            return
        except Refusal as refusal:
            reply = self._door.refuse(refusal)
        except Exception:
            LOGGER.exception("request failed", extra={"fields": {"requestId": request_id.decode()}})
            reply = self._door.refuse(internal_error())
        sent = self.describe(reply, headers)
        sent += [(b"content-length", b"%d" % len(reply.body)), (b"x-request-id", request_id)]
        if reply.status == 503:
            sent.append((b"retry-after", b"2"))
        seconds = perf_counter() - began
        for call in reply.calls:
            self._metrics.record(self._name, call, seconds)
            fields = {
                "requestId": request_id.decode(),
                "door": self._name,
                "operation": call.operation,
                "ruleset": call.ruleset,
                "code": call.code,
                "status": reply.status,
                "ms": round(seconds * 1000, 2),
            }
            LOGGER.info("request", extra={"fields": fields})

        async def respond(scope: Scope, receive: Receive, send: Send) -> None:
            await send({"type": "http.response.start", "status": reply.status, "headers": sent})
            await send({"type": "http.response.body", "body": reply.body})

        # Wrapping the whole router would make each small answer pay for compression that it never gets.
        if len(reply.body) < SMALLEST_COMPRESSED:
            await respond(scope, receive, send)
        else:
            await compressed(respond)(scope, receive, send)

    async def read(self, scope: Scope, headers: RawHeaders, receive: Receive) -> bytes:
        """The body that the door is to answer."""
        # The parser has checked that this is a 64-bit number. It allows more leading zeros than `int` does.
        self._lanes.require_small(int(headers.get(b"content-length", b"").lstrip(b"0") or 0))
        return await self._lanes.read(receive)

    def describe(self, reply: Reply, headers: RawHeaders) -> list[tuple[bytes, bytes]]:
        """The headers that say what the reply is."""
        return [(b"content-type", reply.media_type)]
