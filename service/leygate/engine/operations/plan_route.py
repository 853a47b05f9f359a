"""`planRoute` for any ruleset."""

from typing import Any

from leygate.budget import Budget
from leygate.engine.journeys.curve import Curve, rounded
from leygate.engine.operations import advice
from leygate.engine.operations.candidates import Candidate
from leygate.engine.operations.choose import Choice
from leygate.engine.operations.route_words import route_summary
from leygate.engine.rules.schedule import Stay
from leygate.engine.voyages.course import Course, amounts, systems_of
from leygate.engine.voyages.refuel import UNSOLD, Refuel
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.plans import Plan, PlannedCall, Route, Shortfall
from leygate.parsing import inner_model
from leygate.refusals import Refusal
from leygate.wire import Notice


def plan_route(travel: AnyTravel, plan_type: type[Plan[Any, Any]], budget: Budget) -> Plan[Any, Any]:
    budget.advice = "Plan the trip in shorter parts, ask for fewer routes or stops, or send a part of the map."
    route_type = inner_model(plan_type, "routes")
    choice = Choice(travel, budget)
    found = choice.routes(travel.trip.max_routes or 1)
    routes: list[Route[Any]] = []
    for candidate in found:
        routes.append(_route(choice, route_type, candidate, routes[0] if routes else None))
    routes[0].notices += advice.better_route(choice, found[0]) + advice.unused_tags(travel)
    advice.add_a_remedy(choice, found[0].course, routes[0].notices)
    return plan_type(routes=routes)


def _route(choice: Choice, route_type: type[Route[Any]], candidate: Candidate, first: Route[Any] | None) -> Route[Any]:
    travel = choice.travel
    course = candidate.course
    forecast = candidate.forecast
    deadline = travel.trip.deadline_minutes
    cost = Refusal.limit(course.credits, "credits")
    if not forecast.arrival:
        raise Refusal("noRoute", "", "No roll of the dice brings this voyage to its end. Try an easier way.")
    timetable = forecast.timetable
    journey = candidate.outcome.journey(deadline) if travel.trip.carry_on else None
    calls = [_call(candidate.outcome.curve(stay), stay) for stay in course.stays]
    own = travel.review_route(forecast)
    sentences = own.pop("summary", ())
    fuel = advice.on_fuel(choice, candidate)
    route = route_type(
        summary="",
        systems=systems_of(course),
        legs=course.legs,
        leg_figures=forecast.leg_figures(),
        feasible=not course.halts,
        shortfall=_shortfall(course),
        cost_credits=cost,
        minutes=timetable.times(),
        odds=timetable.odds(deadline),
        arrival_by=timetable.curve(),
        journey=journey,
        calls=calls,
        wins=list(candidate.wins),
        checks=forecast.checks(),
        notices=[*_halts(travel, course), *_warnings(course), *fuel.notices, *own.pop("notices", ())],
        **own,
    )
    route.summary = route_summary(travel, route, course, first, fuel, sentences)
    return route


def _call(curve: Curve, stay: Stay) -> PlannedCall:
    in_time = None if stay.deadline is None else curve.by(stay.deadline)
    return PlannedCall(index=stay.call, minutes=curve.times(), arrives=rounded(curve.arrives), by_deadline=in_time)


def _halts(travel: AnyTravel, course: Course) -> list[Notice]:
    notices = []
    for halt in course.halts:
        text = halt.text(travel, course.passages[halt.leg], halt.leg)
        if halt.lacks and halt.lacks != course.lacking:
            text += f" The whole route is short of {amounts(travel, course.lacking)}."
        notices.append(Notice(code=halt.code, text=text, leg=halt.leg))
    return notices


def _shortfall(course: Course) -> Shortfall | None:
    if not course.lacking:
        return None
    return Shortfall(fuel=course.lacking["fuel"], credits=course.lacking["credits"])


def _warnings(course: Course) -> list[Notice]:
    notices = []
    moves = course.moves
    if course.is_uncharted:
        text = "The route goes where the crew has no rutter, which makes its check much harder."
        notices.append(Notice(code="uncharted", text=text, leg=[move.uncharted for move in moves].index(True)))
    for number, move in enumerate(moves):
        if isinstance(move, Refuel) and move.units and not move.sold:
            notices.append(Notice(code="gmDecides", text=UNSOLD, leg=number))
    return notices
