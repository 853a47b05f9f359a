"""Small jobs run at once. Large ones wait their turn on one thread, so that they hold nothing else up."""

import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from starlette.types import Receive

from leygate.budget import Budget
from leygate.refusals import Refusal
from leygate.settings import Settings
from leygate.web.memory import collect, tidy_up
from leygate.web.replies import Reply

SMALL_BODY_BYTES = 128 * 1024
# A small job gets this share of a whole budget: some tens of milliseconds.
_HURRIED_SHARE = 50


class Door(Protocol):
    def answer(self, body: bytes, budget: Budget, hurried: bool) -> Reply | None:
        """When hurried, None asks for a turn in the slow lane."""

    def refuse(self, refusal: Refusal) -> Reply: ...


class HungUp(Exception):
    """The client left before its request was complete."""


class Lanes:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._steps = settings.max_search_steps, settings.max_odds_steps, settings.max_document_steps
        self._hurried_steps = [steps // _HURRIED_SHARE for steps in self._steps]
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="slow-lane")
        self._jobs = 0
        self._bytes_arriving = 0
        # Many uploads at once must not fill the memory before any of them is queued.
        self._room_for_uploads = settings.max_body_bytes * (settings.max_waiting_jobs + 1)

    async def read(self, receive: Receive) -> bytes:
        chunks, size = [], 0
        try:
            while True:
                message = await receive()
                if message["type"] != "http.request":
                    raise HungUp
                chunk: bytes = message.get("body", b"")
                chunks.append(chunk)
                size += len(chunk)
                self._bytes_arriving += len(chunk)
                self.require_small(size)
                if size > SMALL_BODY_BYTES and self._bytes_arriving > self._room_for_uploads:
                    raise _busy()
                if not message.get("more_body"):
                    return b"".join(chunks)
        finally:
            self._bytes_arriving -= size

    def require_small(self, size: int) -> None:
        if size > self._settings.max_body_bytes:
            detail = f"The body is past the limit of {self._settings.max_body_bytes:,} bytes. Send a smaller map."
            raise Refusal("tooLarge", "", detail, status=413)

    async def answer(self, door: Door, body: bytes) -> Reply:
        if len(body) <= SMALL_BODY_BYTES:
            budget = Budget(*self._hurried_steps, is_hurried=True)
            reply = door.answer(body, budget, True)
            if reply and not budget.spent:
                return reply
        if self._jobs > self._settings.max_waiting_jobs:
            raise _busy()
        self._jobs += 1
        try:
            reply = await asyncio.wrap_future(self._thread.submit(in_full, door, body, Budget(*self._steps)))
        finally:
            self._jobs -= 1
            # By the loop's next turn the answer is on its way, so nobody waits for this.
            asyncio.get_running_loop().call_soon(self._thread.submit, tidy_up)
        assert reply
        return reply


def in_full(door: Door, body: bytes, budget: Budget) -> Reply | None:
    # A job that was waiting may come before the last one has been tidied up after.
    collect()
    # A large map is many objects that all live to the end, so collecting on the way would only slow it.
    gc.disable()
    return door.answer(body, budget, False)


def _busy() -> Refusal:
    return Refusal("busy", "", "Too many large jobs are waiting. Send the request again in a moment.", status=503)
