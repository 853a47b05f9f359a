"""REST's answers with no server, for a worker in a browser. `clients/engine/worker.js` calls these."""

import gc
import traceback

from leygate.budget import Budget
from leygate.registry import installed
from leygate.web.memory import finish_start_up, tidy_up
from leygate.web.replies import internal_error
from leygate.web.rest import RestDoor

__all__ = ["answer", "start", "tidy_up"]


def start() -> None:
    installed()
    finish_start_up()


def answer(operation: str, body: str) -> str:
    """The body of the reply, which for a refusal has its status. Call `tidy_up` once that is on its way."""
    # All that a job makes lives to its end, so collecting on the way would only slow it.
    gc.disable()
    door = RestDoor(installed(), operation)
    try:
        reply = door.answer(body.encode(), Budget(), False)
    except Exception:
        traceback.print_exc()
        reply = door.refuse(internal_error())
    return reply.body.decode()
