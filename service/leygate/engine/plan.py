"""`planRoute` for any ruleset."""

from itertools import groupby
from typing import Any

from leygate.budget import Budget
from leygate.engine import narrate
from leygate.engine.course import Course
from leygate.engine.plans import Plan, Route
from leygate.engine.routes import courses, forecast_of
from leygate.engine.travel import AnyTravel
from leygate.parsing import inner_model
from leygate.refusals import Refusal
from leygate.wire import Notice


def plan_route(travel: AnyTravel, plan_type: type[Plan[Any, Any]], budget: Budget) -> Plan[Any, Any]:
    route_type = inner_model(plan_type, "routes")
    found = courses(travel, travel.trip.max_routes or 1, budget)
    routes = [_route(travel, route_type, course, budget) for course in found]
    for route in routes[1:]:
        route.summary += " " + narrate.difference(travel.chart, route, routes[0])
    return plan_type(routes=routes)


def _route(travel: AnyTravel, route_type: type[Route[Any]], course: Course, budget: Budget) -> Route[Any]:
    cost = Refusal.limit(course.credits, "credits")
    forecast = forecast_of(travel, course, budget)
    if not forecast.arrival:
        raise Refusal("noRoute", "", "No roll of the dice brings this voyage to its end. Try an easier way.")
    timetable, halts = forecast.timetable, _halts(course)
    own = travel.review_route(forecast)
    route = route_type(
        summary="",
        systems=_systems(course),
        legs=[passage.leg for passage in course.passages],
        feasible=not halts,
        cost_credits=cost,
        minutes=timetable.times(),
        odds=timetable.odds(travel.trip.deadline_minutes),
        arrival_by=timetable.curve(),
        checks=forecast.checks(),
        notices=[*halts, *own.pop("notices", ())],
        **own,
    )
    route.summary = " ".join([narrate.route_summary(travel.chart, route, course), *[halt.text for halt in halts]])
    return route


def _halts(course: Course) -> list[Notice]:
    if course.halt is None:
        return []
    leg, code, text = course.halt
    there = course.passages[leg]
    lacking = course.lacking.get("credits", 0)
    if lacking > max(0, there.move.credits - (there.state.ship.credits or 0)):
        text += f" The whole route needs {lacking:,} more credits."
    return [Notice(code=code, text=text, leg=leg)]


def _systems(course: Course) -> list[str]:
    passed = []
    for passage in course.passages:
        start, end = passage.state.place, passage.end
        passed += [start and start.system, *passage.passes, end and end.system]
    if course.end.place:
        passed.append(course.end.place.system)
    return [system for system, _ in groupby(filter(None, passed))]
