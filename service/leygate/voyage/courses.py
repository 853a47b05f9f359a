"""From a trip to its checked legs: those that the request wrote, or those of the best routes."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from pydantic.alias_generators import to_camel

from leygate.maps.models import Place
from leygate.phrases import listing, ordinal
from leygate.refusals import Refusal
from leygate.routing.graph import Graph
from leygate.routing.network import Ride
from leygate.routing.obstacles import explain
from leygate.routing.ranking import best_paths
from leygate.voyage.requests import MAX_LEGS, Leg, Ship
from leygate.voyage.travel import AnyTravel, Course, Stretch

_PLANNING = ("origin", "destination", "objective", "via", "avoid", "max_routes")
_ON_ANY_LEG = ("kind", "origin", "destination")


class Courses(NamedTuple):
    origin: Place | None
    best_first: list[Course]


def courses(travel: AnyTravel, wanted: int) -> Courses:
    trip = travel.trip
    if trip.legs is not None:
        for field in (*_PLANNING, *travel.planning_options):
            if getattr(trip, field):
                detail = f"`{to_camel(field)}` is for planning a route, but `legs` already give one. Remove either."
                raise Refusal("invalidTrip", f"/{to_camel(field)}", detail)
        legs = [_checked(travel, leg, f"/legs/{number}") for number, leg in enumerate(trip.legs)]
        return Courses(None, [_course(travel, legs)])
    for field in ("map", "origin", "destination"):
        if getattr(trip, field) is None:
            detail = f"A trip is either `legs`, or `map` with `origin` and `destination`. Add `{field}`, or `legs`."
            raise Refusal("invalidTrip", f"/{field}", detail)
    return _planned(travel, wanted)


def shortage(travel: AnyTravel, stretch: Stretch[Any, Any], ship: Ship, cost: int) -> str | None:
    """What the ship lacks to begin a leg, in words."""
    lacks = travel.lacks(stretch.leg, ship)
    if ship.credits is not None and cost > ship.credits:
        lacks = [f"{cost - ship.credits:,} credits", *lacks]
    if not lacks:
        return None
    leg = f"{travel.leg_kinds[stretch.leg.kind].title}{stretch.way(travel.chart)}"
    return f"The ship is short of {listing(lacks)} for its {ordinal(stretch.number + 1)} leg, {leg}."


def _checked(travel: AnyTravel, leg: Leg[Any], pointer: str) -> Leg[Any]:
    kind = travel.leg_kinds[leg.kind]
    for field in kind.needs:
        if getattr(leg, field) is None:
            detail = f"A `{leg.kind}` leg needs `{to_camel(field)}`. Add it."
            raise Refusal("invalidTrip", f"{pointer}/{to_camel(field)}", detail)
    for field in sorted(leg.model_fields_set.difference(_ON_ANY_LEG, kind.needs, kind.allows)):
        value = getattr(leg, field)
        if value is not None and value is not False:
            detail = f"A `{leg.kind}` leg does not use `{to_camel(field)}`. Remove it."
            raise Refusal("invalidTrip", f"{pointer}/{to_camel(field)}", detail)
    if leg.origin:
        leg.origin = travel.chart.locate(leg.origin, f"{pointer}/origin")
    if leg.destination:
        leg.destination = travel.chart.locate(leg.destination, f"{pointer}/destination")
    return leg


def _course(travel: AnyTravel, legs: Sequence[Leg[Any]]) -> Course:
    course: Course = []
    for number, leg in enumerate(legs):
        start = leg.origin or (course[-1].end if course else None)
        stretch = Stretch(number, leg, start, leg.destination or (start if leg.kind == "wait" else None))
        if start and leg.destination and not travel.leg_kinds[leg.kind].jumps:
            stretch.end = _in_the_same_system(travel, stretch, start, leg.destination)
        travel.complete(stretch, course)
        course.append(stretch)
    return course


def _in_the_same_system(travel: AnyTravel, stretch: Stretch[Any, Any], start: Place, end: Place) -> Place:
    if not end.system:
        return end.model_copy(update={"system": start.system})
    if stretch.leg.origin and start.system and not travel.chart.same_system(start, end):
        detail = f"A `{stretch.leg.kind}` leg stays in one system. Add a jump before it, or mend its ends."
        raise Refusal("invalidTrip", f"{stretch.pointer}/destination/system", detail)
    return end


def _planned(travel: AnyTravel, wanted: int) -> Courses:
    trip, chart = travel.trip, travel.chart
    origin = chart.locate(trip.origin, "/origin")
    destination = chart.locate(trip.destination, "/destination")
    via = [chart.find(name, f"/via/{position}") for position, name in enumerate(trip.via)]
    avoid = {chart.find(name, f"/avoid/{position}"): position for position, name in enumerate(trip.avoid)}
    stops = [stop for stop, _ in groupby([chart.numbers[origin.system], *via, chart.numbers[destination.system]])]
    for stop in stops:
        if stop in avoid:
            detail = f"The trip must stop at {chart.systems[stop].title}, which it avoids. Take it out of `avoid`."
            raise Refusal("noRoute", f"/avoid/{avoid[stop]}", detail)

    def course_along(rides: Sequence[Ride]) -> Course:
        legs = travel.legs_along(origin, destination, rides) if len(rides) <= MAX_LEGS else None
        if legs is None or len(legs) > MAX_LEGS:
            detail = f"The route is past the limit of {MAX_LEGS} legs. Plan the trip in parts."
            raise Refusal("limitExceeded", "/destination", detail)
        return _course(travel, legs)

    if len(stops) == 1:
        return Courses(origin, [course_along([])])
    network = travel.network(origin, destination, stops)
    graph = Graph(network, len(chart.systems), stops, avoid)
    credits = trip.ship.credits if network.stores_suffice else None
    paths = best_paths(graph, trip.objective or "best", wanted, credits, travel.budget)
    if not paths:
        raise explain(network, chart, stops, avoid, travel.budget)
    return Courses(origin, [course_along(path.rides) for path in paths])
