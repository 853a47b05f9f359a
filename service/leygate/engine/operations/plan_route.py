"""`planRoute` for any ruleset."""

from itertools import groupby
from typing import Any

from leygate.budget import Budget
from leygate.engine.odds.forecast import Forecast
from leygate.engine.operations import narrate
from leygate.engine.operations.choice import Choice
from leygate.engine.voyages.course import Course, amounts
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.plans import Plan, Route, Shortfall
from leygate.parsing import inner_model
from leygate.refusals import Refusal
from leygate.wire import Notice


def plan_route(travel: AnyTravel, plan_type: type[Plan[Any, Any]], budget: Budget) -> Plan[Any, Any]:
    route_type = inner_model(plan_type, "routes")
    choice = Choice(travel, budget)
    found = choice.courses(travel.trip.max_routes or 1)
    routes = [_route(travel, route_type, course, choice.forecast(course)) for course in found]
    for route in routes[1:]:
        route.summary += " " + narrate.difference(travel.chart, route, routes[0])
    return plan_type(routes=routes)


def _route(travel: AnyTravel, route_type: type[Route[Any]], course: Course, forecast: Forecast) -> Route[Any]:
    cost = Refusal.limit(course.credits, "credits")
    if not forecast.arrival:
        raise Refusal("noRoute", "", "No roll of the dice brings this voyage to its end. Try an easier way.")
    timetable, halts = forecast.timetable, _halts(travel, course)
    own = travel.review_route(forecast)
    warnings = own.pop("summary", ())
    route = route_type(
        summary="",
        systems=_systems(course),
        legs=[passage.leg for passage in course.passages],
        leg_figures=forecast.leg_figures(),
        feasible=not halts,
        shortfall=_shortfall(course),
        cost_credits=cost,
        minutes=timetable.times(),
        odds=timetable.odds(travel.trip.deadline_minutes),
        arrival_by=timetable.curve(),
        journey=forecast.journey.figures(travel.trip.deadline_minutes) if forecast.journey else None,
        checks=forecast.checks(),
        notices=[*halts, *_uncharted(course), *own.pop("notices", ())],
        **own,
    )
    sentences = [narrate.route_summary(travel.chart, route, course), *[halt.text for halt in halts], *warnings]
    if forecast.journey and route.journey and course.passages:
        ship = course.state_after(0).ship
        short_of_money = forecast.journey.short_of_money(ship.credits) if route.feasible else 0
        sentences.append(narrate.journey_summary(route.journey, ship, short_of_money))
    route.summary = " ".join(sentences)
    return route


def _halts(travel: AnyTravel, course: Course) -> list[Notice]:
    notices = []
    for leg, code, text, lacks in course.halts:
        if code == "cannotPay" and course.lacking != lacks:
            text += f" The whole route is short of {amounts(travel, course.lacking)}."
        notices.append(Notice(code=code, text=text, leg=leg))
    return notices


def _shortfall(course: Course) -> Shortfall | None:
    if not course.lacking:
        return None
    return Shortfall(fuel=course.lacking.get("fuel", 0), credits=course.lacking.get("credits", 0))


def _uncharted(course: Course) -> list[Notice]:
    for number, passage in enumerate(course.passages):
        if passage.move.uncharted:
            text = "The route goes where the crew has no rutter, which makes its check much harder."
            return [Notice(code="uncharted", text=text, leg=number)]
    return []


def _systems(course: Course) -> list[str]:
    passed = []
    for passage in course.passages:
        start, end = passage.state.place, passage.end
        passed += [start and start.system, *passage.passes, end and end.system]
    if course.end.place:
        passed.append(course.end.place.system)
    return [system for system, _ in groupby(filter(None, passed))]
