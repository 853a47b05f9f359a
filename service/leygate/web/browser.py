"""REST's answers with no server, for a worker in a browser. `clients/engine/worker.js` calls these, and `tidy_up`."""

import gc
import json
import traceback

from leygate.budget import Budget
from leygate.registry import installed
from leygate.web.memory import finish_start_up, tidy_up
from leygate.web.replies import internal_error
from leygate.web.rest import RestDoor

# Some seconds of work, while the GM picks a trip. With fewer, the browser is still compiling during the first trips.
_ROUNDS = 32

_rehearsals: list[tuple[str, str]] = []


def start() -> None:
    registry = installed()
    for name in reversed(registry.rulesets):
        example = registry.offer("planRoute", name).examples[0]
        body = json.dumps({**example, "ruleset": name, "carryOn": True, "compare": True})
        _rehearsals.extend([("resolveCrossing", body), ("planRoute", body)])
    _rehearsals[:] *= _ROUNDS
    finish_start_up()


def warm_up() -> bool:
    """Plan or roll one ruleset's example. False once there are no more.

    A browser compiles code fully only after it has run often, so a GM's first journeys would be far slower.
    """
    if _rehearsals:
        answer(*_rehearsals.pop())
        tidy_up()
    return bool(_rehearsals)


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
