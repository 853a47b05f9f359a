"""A plan's figures are those of the same request rolled."""

from dataclasses import replace
from functools import lru_cache
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from leygate.conformance.trials import (
    GOALS,
    Body,
    Trips,
    all_trips,
    by_its_legs,
    call,
    first_route,
    planned_trips,
    require,
    without,
)
from leygate.engine.rules.log import Log
from leygate.phrases import DAY
from leygate.ruleset import Ruleset
from leygate.wire import Notice

_VOYAGES = 1400
_JOURNEYS = 400
_RUNS = 200
# A true figure is this many standard errors from what is rolled under once in a million times.
_ERRORS = 5
# With fewer arrivals than this, their spread says too little of how far their mean may stray.
_ENOUGH_FOR_A_MEAN = 50
_COST_WITHIN = 0.05
_SYSTEMS = [{"name": "Drive", "essential": True}, {"name": "Hold"}, {"name": "Galley"}]
_DAMAGED = "conformanceDamaged"


def odds_match_rolls(ruleset: Ruleset, trips: Trips = ()) -> None:
    """Many seeded voyages arrive as often, as soon and at the cost that the plan says."""
    for given in all_trips(ruleset, trips):
        trip = without(given, "carryOn")
        route = first_route(ruleset, trip)
        if not route["feasible"]:
            continue
        # A call's stay is in its `calls` where the ruleset has no `wait` leg.
        flown = by_its_legs(trip if trip.get("calls") else without(trip, *GOALS), route)
        voyages = _rolled(ruleset, flown, _VOYAGES)
        for voyage in filter(_has_arrived, voyages):
            within = route["minutes"]["min"] <= voyage["minutes"] <= route["minutes"]["max"]
            require(within, f"Seed {voyage['seed']} takes {voyage['minutes']} minutes, outside {route['minutes']}.")
            require(voyage["costCredits"] == route["costCredits"], f"Seed {voyage['seed']} costs otherwise.")
        _require_arrivals(voyages, route, route["odds"]["arrival"]["value"], route["odds"]["safeArrival"]["value"])
        _require_calls(voyages, route)


def journeys_match_rolls(ruleset: Ruleset, trips: Trips = ()) -> None:
    """Many seeded journeys, of a ship that lists its systems, end as the plan says, and as soon."""
    for trip in planned_trips(ruleset, trips):
        _require_journeys(ruleset, trip, _JOURNEYS)


def tight_purses_match_rolls(ruleset: Ruleset, trips: Trips = ()) -> None:
    """So do those of a crew that can pay for its first attempt, and for no more."""
    for trip in planned_trips(ruleset, trips):
        tight = trip | {"ship": trip["ship"] | {"credits": first_route(ruleset, trip)["costCredits"]}}
        _require_journeys(ruleset, tight, _RUNS)


def runs_match_rolls(ruleset: Ruleset, trips: Trips = ()) -> None:
    """Many seeded runs make each call as often, as soon and as much in time as the plan says."""
    for trip in planned_trips(ruleset, trips):
        route = first_route(ruleset, trip)
        if trip.get("calls") or trip.get("legs") or len(route["systems"]) < 2:
            continue
        # A call half way, if the route passes another star, and one at the end.
        typical, (first, *between, last) = route["minutes"]["median"], route["systems"]
        between = [system for system in between if system not in (first, last)]
        calls = [{"place": trip["destination"], "stayMinutes": DAY, "deadlineMinutes": typical + 2 * DAY}]
        if between:
            half_way = {"system": between[len(between) // 2]}
            calls.insert(0, {"place": half_way, "stayMinutes": DAY, "deadlineMinutes": typical})
        _require_journeys(ruleset, without(trip, *GOALS) | {"calls": calls}, _RUNS)


def _require_journeys(ruleset: Ruleset, given: Body, samples: int) -> None:
    trip = given | {"ship": given["ship"] | {"systems": given["ship"].get("systems") or _SYSTEMS}, "carryOn": True}
    route = first_route(ruleset, trip)
    if not route["feasible"]:
        return
    journey, voyages = route["journey"], _rolled(ruleset, by_its_legs(trip, route), samples)
    _require_arrivals(voyages, journey, journey["arrives"], journey["undamaged"])
    _require_share([_is_crippled(voyage) for voyage in voyages], journey["crippled"], "are crippled")
    _require_share([_is_stranded(voyage) for voyage in voyages], journey["stranded"], "are stranded")
    _require_cost([voyage["costCredits"] for voyage in voyages], journey["meanCostCredits"])
    _require_calls(voyages, route)


def _require_arrivals(voyages: list[Body], figures: Body, arrives: float, undamaged: float) -> None:
    """`figures` are a route's or a journey's."""
    _require_share([_has_arrived(voyage) for voyage in voyages], arrives, "arrive")
    _require_share(
        [_has_arrived(each) and not _has_notice(each, _DAMAGED) for each in voyages], undamaged, "arrive undamaged"
    )
    _require_mean([each["minutes"] for each in voyages if _has_arrived(each)], figures["minutes"]["mean"], "to arrive")
    for point in figures["arrivalBy"]:
        are_in = [_has_arrived(voyage) and voyage["minutes"] <= point["minutes"] for voyage in voyages]
        _require_share(are_in, point["chance"], f"are in by minute {point['minutes']}")


def _require_calls(voyages: list[Body], route: Body) -> None:
    for planned in route["calls"]:
        index = planned["index"]
        made = [next((each for each in voyage["calls"] if each["index"] == index), None) for voyage in voyages]
        _require_share([each is not None for each in made], planned["arrives"], f"make call {index}")
        _require_mean([each["minute"] for each in made if each], planned["minutes"]["mean"], f"to call {index}")
        if planned["byDeadline"] is not None:
            in_time = [bool(each and each["deadlineMet"]) for each in made]
            _require_share(in_time, planned["byDeadline"], f"make call {index} in time")


def _require_share(cases: list[bool], chance: float, what: str) -> None:
    """A count of rare cases is lopsided, so it is allowed a few more."""
    leeway = _ERRORS * (sqrt(max(0, chance * (1 - chance)) / len(cases)) + 1 / len(cases))
    require(abs(fmean(cases) - chance) <= leeway, f"{fmean(cases):.1%} {what}, and the plan says {chance:.1%}.")


def _require_mean(minutes: list[int], mean: float, what: str) -> None:
    if len(minutes) >= _ENOUGH_FOR_A_MEAN:
        # A delay may be too rare to be among these at all, and still count in the mean.
        leeway = _ERRORS * (stdev(minutes) / sqrt(len(minutes)) + mean / len(minutes))
        words = f"It takes {fmean(minutes):,.0f} minutes {what} on average, and the plan says {mean:,.0f}."
        require(abs(fmean(minutes) - mean) <= leeway, words)


def _require_cost(credits: list[int], mean: float) -> None:
    # A dear attempt may be too rare to be among these at all, so too high a figure shows only if they differ.
    if len(set(credits)) > 1 or fmean(credits) > mean:
        leeway = _ERRORS * (stdev(credits) / sqrt(len(credits)) + max(credits) / len(credits)) + _COST_WITHIN * mean
        words = f"It costs {fmean(credits):,.0f} credits on average, and the plan says {mean:,.0f}."
        require(abs(fmean(credits) - mean) <= leeway, words)


def _rolled(ruleset: Ruleset, trip: Body, samples: int) -> list[Body]:
    return [call(_watched(ruleset), "resolveCrossing", {**trip, "seed": f"odds-{n}"}) for n in range(samples)]


@lru_cache(maxsize=8)
def _watched(ruleset: Ruleset) -> Ruleset:
    """Its voyages tell of a damage result. One that harms no listed system is not in their `damage`."""

    def review_voyage(travel: Any, passages: Any, log: Log) -> Body:
        own = ruleset.travel.review_voyage(travel, passages, log)
        return {**own, "notices": [Notice(code=_DAMAGED, text="")] if log.damaged else []}

    return replace(ruleset, travel=type("Watched", (ruleset.travel,), {"review_voyage": review_voyage}))


def _has_arrived(voyage: Body) -> bool:
    return bool(voyage["status"] == "arrived")


def _is_stranded(voyage: Body) -> bool:
    return bool(voyage["status"] == "displaced") or _has_notice(voyage, "cannotPay")


def _is_crippled(voyage: Body) -> bool:
    return not (_has_arrived(voyage) or _is_stranded(voyage))


def _has_notice(voyage: Body, code: str) -> bool:
    return any(notice["code"] == code for notice in voyage["notices"])
