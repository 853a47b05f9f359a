"""Routes stand in the order of their own figures."""

from itertools import chain, combinations
from typing import NamedTuple

from leygate.budget import Budget
from leygate.conformance.trials import GOALS, Body, Trips, by_its_legs, call, planned_trips, require, without
from leygate.engine.operations.choose import Choice
from leygate.engine.search.ranking import LOST_SHIP_MINUTES
from leygate.maps.chart import Chart
from leygate.parsing import parse
from leygate.ruleset import Ruleset

_OBJECTIVES = ("best", "fastest", "cheapest", "safest")
# The search weighs every move for the ship as it sets out, though damage may change the odds of later ones.
_TOLERANCE = 0.002


class _Merit(NamedTuple):
    """Less is better."""

    tier: tuple[int, ...]
    measure: float

    def beats(self, other: "_Merit") -> bool:
        if self.tier != other.tier:
            return self.tier < other.tier
        return self.measure < other.measure - abs(other.measure) * _TOLERANCE


def routes_are_ranked(ruleset: Ruleset, trips: Trips = ()) -> None:
    """Under each objective, routes stand in the order of their own figures, or with `carryOn` of their journeys'."""
    for given in planned_trips(ruleset, trips):
        trip = without(given, "callOrder")
        if "reserve_fuel" in ruleset.travel.trip_type.model_fields:
            trip["reserveFuel"] = 0
        lists = _lists(ruleset, trip | {"carryOn": False, "maxRoutes": 10})
        _require_order(ruleset, trip, lists, list(chain.from_iterable(lists.values())))
        # Journeys are weighed for a pool of routes, which has the winner of every objective.
        lists = _lists(ruleset, trip | {"carryOn": True, "maxRoutes": 3})
        _require_order(ruleset, trip, lists, [routes[0] for routes in lists.values()])


def _lists(ruleset: Ruleset, trip: Body) -> dict[str, list[Body]]:
    return {each: call(ruleset, "planRoute", {**trip, "objective": each})["routes"] for each in _OBJECTIVES}


def _require_order(ruleset: Ruleset, trip: Body, lists: dict[str, list[Body]], rivals: list[Body]) -> None:
    for objective, routes in lists.items():
        merits = [_merit(ruleset, trip, route, objective) for route in routes]
        for earlier, later in combinations(merits, 2):
            require(not later.beats(earlier), f"Under `{objective}`, {later} stands after {earlier}.")
        for rival in rivals:
            merit = _merit(ruleset, trip, rival, objective)
            require(not merit.beats(merits[0]), f"`{objective}` picks {merits[0]}, and misses {merit}.")


def _merit(ruleset: Ruleset, trip: Body, route: Body, objective: str) -> _Merit:
    """By the first measure of an objective, from the route's legs as they are flown, with no help from the search."""
    request = parse(ruleset.travel.trip_type, by_its_legs(without(trip, *GOALS), route))
    choice = Choice(ruleset.travel(request, Chart.of(request)), Budget())
    course, lost = choice.written, 0
    if journey := route["journey"]:
        minutes, arrives, undamaged = journey["minutes"]["mean"], journey["arrives"], journey["undamaged"]
        lost = LOST_SHIP_MINUTES
    else:
        forecast = choice.routes(1)[0].forecast
        minutes, arrives, undamaged = forecast.mean_if_passing, float(forecast.arrival), float(forecast.safe_arrival)
    measures = {
        "best": (minutes + lost * (1 - arrives)) / arrives,
        "fastest": minutes,
        "cheapest": course.credits,
        "safest": -undamaged,
    }
    shunned = course.is_uncharted and objective != "fastest" and not trip.get("allowUncharted")
    return _Merit((shunned, course.stores_lacking, course.is_last_resort and not course.lacking), measures[objective])
