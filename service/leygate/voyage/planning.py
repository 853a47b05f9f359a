"""`planRoute` for any ruleset."""

from itertools import groupby
from typing import Any

from leygate.maps.models import Place
from leygate.phrases import count, duration, listing, percent, sentence
from leygate.refusals import Refusal, within_limit
from leygate.voyage.courses import courses, shortage
from leygate.voyage.plans import Plan, Route
from leygate.voyage.travel import AnyTravel, Course
from leygate.wire import Notice


def plan_route(travel: AnyTravel) -> Plan[Any, Any]:
    origin, found = courses(travel, travel.trip.max_routes or 1)
    routes = [_route(travel, origin, course) for course in found]
    for route in routes[1:]:
        route.summary += " " + _difference(travel, route, routes[0])
    return travel.plan_type(routes=routes)


def _route(travel: AnyTravel, origin: Place | None, course: Course) -> Route[Any]:
    cost, short = _bill(travel, course)
    forecast = travel.forecast(course)
    if not forecast.arrival:
        raise Refusal("noRoute", "", "No roll of the dice brings this voyage to its end. Try an easier way.")
    timetable = forecast.timetable()
    route = travel.route_type(
        summary="",
        systems=_systems(origin, course),
        legs=[stretch.leg for stretch in course],
        feasible=short is None,
        cost_credits=cost,
        minutes=timetable.times(),
        odds=timetable.odds(travel.trip.deadline_minutes),
        arrival_by=timetable.curve(),
        checks=forecast.checks,
        notices=[short, *forecast.notices] if short else forecast.notices,
    )
    route.summary = _summary(travel, route, course) + (f" {short.text}" if short else "")
    travel.annotate_route(route, course)
    return route


def _bill(travel: AnyTravel, course: Course) -> tuple[int, Notice | None]:
    """The whole cost, and the first leg that the ship cannot pay for."""
    ship, total, short, short_there = travel.trip.ship.model_copy(), 0, None, 0
    for stretch in course:
        cost = travel.cost(stretch.leg, ship)
        if short is None and (text := shortage(travel, stretch, ship, cost)):
            short = Notice(code="cannotPay", text=text, leg=stretch.number)
            short_there = cost - (ship.credits or 0)
        total += cost
        if ship.credits is not None:
            ship.credits -= cost
        travel.draw_stores(stretch.leg, ship)
    if short and ship.credits is not None and -ship.credits > max(0, short_there):
        short.text += f" The whole route needs {-ship.credits:,} more credits."
    return within_limit(total, "credits"), short


def _systems(origin: Place | None, course: Course) -> list[str]:
    passed = [origin and origin.system]
    for stretch in course:
        passed += [
            stretch.start and stretch.start.system,
            *stretch.passes,
            stretch.end and stretch.end.system,
        ]
    return [system for system, _ in groupby(system for system in passed if isinstance(system, str))]


def _titles(travel: AnyTravel, ids: list[str]) -> list[str]:
    chart = travel.chart
    return [chart.systems[chart.numbers[each]].title if chart.has_map else each for each in ids]


def _summary(travel: AnyTravel, route: Route[Any], course: Course) -> str:
    if not course:
        return "Nothing to fly: the ship is already there."
    start, end = course[0].start, course[-1].end
    way = count(len(course), "leg")
    if start and end:
        way = f"{travel.chart.title(start)} to {travel.chart.title(end)}"
    if through := _titles(travel, route.systems[1:-1]):
        way += f" by way of {listing(through, most=4)}"
    times, odds = route.minutes, route.odds
    time = duration(times.median) if times.min == times.max else f"typically {duration(times.median)}"
    cost = count(route.cost_credits, "credit") if route.cost_credits else "no fees"
    chances = [f"arrives {percent(odds.arrival.value)} of the time"]
    if odds.safe_arrival.fraction != odds.arrival.fraction:
        chances.append(f"undamaged {percent(odds.safe_arrival.value)}")
    if odds.by_deadline:
        chances.append(f"by the deadline {percent(odds.by_deadline.value)}")
    return f"{way}: {time}, {cost}. {sentence('if it could pay, it ' * (not route.feasible) + ', '.join(chances))}"


def _difference(travel: AnyTravel, route: Route[Any], first: Route[Any]) -> str:
    changes = []
    if later := round(route.minutes.mean - first.minutes.mean):
        changes.append(f"is {duration(abs(later))} {'slower' if later > 0 else 'faster'} on average")
    if dearer := route.cost_credits - first.cost_credits:
        changes.append(f"costs {count(abs(dearer), 'credit')} {'more' if dearer > 0 else 'less'}")
    for verb, own, other in (
        ("arrives", route.odds.arrival, first.odds.arrival),
        ("arrives undamaged", route.odds.safe_arrival, first.odds.safe_arrival),
    ):
        if own != other:
            often = "more" if own.value > other.value else "less"
            changes.append(f"{verb} {often} often ({percent(own.value)} against {percent(other.value)})")
            break
    shared = set(first.systems)
    if others := _titles(travel, [system for system in route.systems if system not in shared]):
        changes.append(f"passes {listing(others, most=3)}")
    elif not changes:
        changes.append("takes other connections for the same figures")
    return f"Compared with the first route, it {listing(changes)}."
