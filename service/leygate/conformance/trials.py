"""What the checks share: the trips to try, and a way to send them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from leygate.refusals import Refusal
from leygate.registry import Registry
from leygate.ruleset import Ruleset

Body = dict[str, Any]
Trips = Sequence[Mapping[str, Any]]

SEEDS = [f"check-{number}" for number in range(60)]
# They say where a trip is bound, and so have it planned.
GOALS = ("destination", "via", "calls", "carryOn")


class Nonconforming(AssertionError):
    """A ruleset that breaks a promise of the service."""


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Nonconforming(otherwise)


@lru_cache(maxsize=16)
def registry_of(ruleset: Ruleset) -> Registry:
    registry = Registry([ruleset])
    registry.build_models()
    return registry


def call(ruleset: Ruleset, operation: str, body: Mapping[str, Any]) -> Body:
    try:
        return registry_of(ruleset).call(operation, {**body, "ruleset": ruleset.name}).model_dump()
    except Refusal as refusal:
        raise Nonconforming(f"{operation} refuses at {refusal.faults[0].pointer!r}: {refusal.detail}") from refusal


def first_route(ruleset: Ruleset, trip: Body) -> Body:
    route: Body = call(ruleset, "planRoute", trip)["routes"][0]
    return route


def all_trips(ruleset: Ruleset, trips: Trips) -> list[Body]:
    """The ruleset's examples, and those that its author adds."""
    return [without(trip, "ruleset") for trip in (*ruleset.examples["planRoute"], *trips)]


def planned_trips(ruleset: Ruleset, trips: Trips) -> list[Body]:
    """Those that leave the planner something to do, with money no object."""
    found = []
    for trip in all_trips(ruleset, trips):
        if trip.get("destination") or trip.get("calls"):
            found.append({**without(trip, "compare"), "ship": {**trip.get("ship", {}), "credits": None}})
    return found


def by_its_legs(trip: Body, route: Body) -> Body:
    """The request that rolls a route which was shown."""
    return without(trip, "compare", "maxRoutes", "routeIndex") | {"legs": route["legs"]}


def without(body: Mapping[str, Any], *fields: str) -> Body:
    return {key: body[key] for key in body if key not in fields}
