"""The Python API: the service's operations as functions, with no server."""

from __future__ import annotations

import base64
import secrets
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from pydantic.alias_generators import to_camel

from leygate.budget import Budget
from leygate.dice.models import PendingRoll
from leygate.engine.wire.crossings import Crossing, Next, Rolled
from leygate.engine.wire.trips import Leg, Ship
from leygate.files import read_bytes
from leygate.maps.models import Map, Place
from leygate.parsing import parse, read_object
from leygate.refusals import invalid_request
from leygate.wire import Request, Result

if TYPE_CHECKING:
    from leygate.engine.wire.plans import Plan, Route
    from leygate.engine.wire.reaches import Reach
    from leygate.maps.drawing.models import Drawing
    from leygate.maps.importing.models import ImportedMap
    from leygate.registry import Registry
    from leygate.rulesets.aether.lock import Lock
    from leygate.rulesets.aether.pursuit import Pursuit
    from leygate.rulesets.void_gate.quote import VoidGateQuote

Body = Mapping[str, Any] | Request[Any]
"""A dict as REST takes it, whose parts may be models, or a ruleset's own model of the request."""
File = str | PathLike[str]


def call(operation: str, request: Body) -> Result[Any]:
    """Answer any operation of any installed ruleset, or raise a `Refusal`."""
    registry = _installed()
    if isinstance(request, Request):
        offer = registry.offer_taking(operation, request)
        if isinstance(request, offer.request):
            return offer.call(request, Budget())
        # A ruleset's own trip lacks only the offer's model of a call.
        fields = {to_camel(field): value for field, value in request}
        return offer.call(fields | request.model_dump(include={"calls"}), Budget())
    if not isinstance(request, Mapping):
        raise invalid_request("", "The request must be a dict, or a ruleset's model of one.")
    return registry.call(operation, request)


def plan_route(request: Body) -> Plan[Route[Leg[Place]], Any]:
    """Find routes, with their odds, times and costs."""
    return cast("Plan[Route[Leg[Place]], Any]", call("planRoute", request))


def resolve_crossing(request: Body) -> Crossing[Place, Ship, Next[Place, Ship], Any]:
    """Roll a voyage."""
    return cast("Crossing[Place, Ship, Next[Place, Ship], Any]", call("resolveCrossing", request))


def find_reach(request: Body) -> Reach[Any]:
    """List the systems that a ship can get to."""
    return cast("Reach[Any]", call("findReach", request))


def quote_gate_jump(request: Body) -> VoidGateQuote:
    """Price one gate."""
    return cast("VoidGateQuote", call("quoteGateJump", request))


def resolve_lock(request: Body) -> Lock:
    """Roll for a sensor lock, or to shake one off."""
    return cast("Lock", call("resolveLock", request))


def resolve_pursuit(request: Body) -> Pursuit:
    """Roll a chase."""
    return cast("Pursuit", call("resolvePursuit", request))


def draw_map(request: Body) -> Drawing[Any]:
    """Draw a map as SVG."""
    return cast("Drawing[Any]", call("drawMap", request))


def import_map(request: Body) -> ImportedMap[Map[Any], Any]:
    """Read the texts of files into one map, with a report of what was guessed."""
    return cast("ImportedMap[Map[Any], Any]", call("importMap", request))


def import_files(*files: File, ruleset: str) -> ImportedMap[Map[Any], Any]:
    """`import_map`, for files on disk."""
    listed = []
    for file in files:
        text = base64.b64encode(read_bytes(file)).decode()
        listed.append({"name": Path(file).name or str(file), "text": text, "encoding": "base64"})
    return import_map({"ruleset": ruleset, "files": listed})


def load_map(file: File, *later: File, ruleset: str) -> Map[Any]:
    """The map in any files that the importer reads, for the `map` of a request."""
    rules = _installed().offer("planRoute", ruleset).ruleset
    if rules.map_format:
        return import_files(file, *later, ruleset=ruleset).map
    if later:
        raise invalid_request("", f"{rules.title} has no importer, so it reads one JSON map and cannot merge files.")
    return cast("Map[Any]", parse(rules.map, read_object(read_bytes(file))))


def play_out(
    request: Body, throw: Callable[[PendingRoll, Any], Sequence[int] | int], operation: str = "resolveCrossing"
) -> Any:
    """Settle a crossing, a lock or a pursuit with the table's own dice.

    `throw` is given each roll that the table owes, and the result so far. It returns the faces, or the total of the
    kept dice without modifiers. `askFor` defaults to the checks. Without a `seed`, one is drawn and kept.
    """
    if isinstance(request, Request):
        ruleset = _installed().offer_taking(operation, request).ruleset.name
        request = {"ruleset": ruleset, **request.model_dump(exclude_unset=True)}
    body = dict(request)
    body["askFor"] = body.get("askFor") or ["check"]
    if body.get("seed") is None:
        body["seed"] = secrets.token_hex(16)
    while True:
        result = call(operation, body)
        if not isinstance(result, Rolled) or result.pending is None:
            return result
        thrown = throw(result.pending, result)
        dice = {"faces": list(thrown)} if isinstance(thrown, Sequence) else {"total": thrown}
        body["rolls"] = [*(body.get("rolls") or ()), {"id": result.pending.id, **dice}]


def _installed() -> Registry:
    # Imported late: the engine is loaded by the first call, and not by `import leygate`.
    from leygate.registry import installed

    return installed()
