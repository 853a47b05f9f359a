"""A route's summary, to be read aloud: what decides comes first, in three sentences at most."""

from collections.abc import Sequence
from typing import Any

from leygate.engine.operations.advice import FuelAdvice
from leygate.engine.operations.voyage_words import MOST_SENTENCES, is_errand, landfall
from leygate.engine.rules.schedule import Stay
from leygate.engine.voyages.course import Course, amounts
from leygate.engine.voyages.refuel import Refuel
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.plans import Route
from leygate.maps.chart import Chart
from leygate.phrases import count, duration, listing, percent, rough_duration, sentence

_MOST_RISKS = 2
# A journey's mean cost is worth a word if it is over so many times the route's own.
_FAR_DEARER = 1.1


def route_summary(
    travel: AnyTravel, route: Route[Any], course: Course, first: Route[Any] | None, fuel: FuelAdvice, own: Sequence[str]
) -> str:
    """The ruleset's `own` sentences come in as far as there is room."""
    if not course.passages:
        return "Nothing to fly: the ship is already there."
    bill = ", ".join(filter(None, [_time(route), _cost(route), fuel.reserve]))
    sentences = [_why_not(travel, course), f"{_way(travel.chart, route, course)}: {bill}."]
    sentences += [_risks(travel.chart, route, course, fuel.risk), _nothing_bought(course)]
    sentences += [*own, _difference(travel.chart, route, first) if first else ""]
    return " ".join([each for each in sentences if each][:MOST_SENTENCES])


def _why_not(travel: AnyTravel, course: Course) -> str:
    reasons = [halt.crippling for halt in course.halts if halt.crippling]
    if course.lacking:
        reasons.append(f"the ship is short of {amounts(travel, course.lacking)}")
    return f"This route cannot be flown: {', and '.join(reasons)}." if reasons else ""


def _way(chart: Chart[Any], route: Route[Any], course: Course) -> str:
    start = course.origin
    end = course.end.place
    if all(map(is_errand, course.passages)):
        errands = listing(list(dict.fromkeys([passage.move.title for passage in course.passages])))
        return sentence(errands + chart.way(end, end)).removesuffix(".")
    way = count(len(course.passages), "leg")
    if start and end:
        way = f"{chart.title(start)} to {landfall(chart, end, course.passages[-1].move.jumps)}"
    # A place between stars is not among the systems.
    through = route.systems
    if start and start.in_words(chart.name):
        way = f"From {way}"
    else:
        through = through[1:]
    if not (end and end.in_words(chart.name)):
        through = through[:-1]
    stays = [stay for stay in course.stays if stay.leaves < len(course.passages)]
    if calls := [_port_of_call(chart, course, stay) for stay in stays]:
        return f"{way}, calling at {listing(calls, most=4)}"
    if through:
        way += f" by way of {listing([chart.name(system) for system in through], most=4)}"
    return way


def _port_of_call(chart: Chart[Any], course: Course, stay: Stay) -> str:
    place = course.state_after(stay.leaves).place
    flown = [passage for passage in course.passages[: stay.leaves] if not is_errand(passage)]
    return landfall(chart, place, bool(flown and flown[-1].move.jumps)) if place else "an unnamed place"


def _time(route: Route[Any]) -> str:
    journey = route.journey
    times = route.minutes
    if journey and (journey.attempts > 1 or journey.minutes.mean != round(times.mean, 1)):
        return f"typically {duration(journey.minutes.median)} ({rough_duration(journey.minutes.mean)} on average)"
    return duration(times.median) if times.min == times.max else f"typically {duration(times.median)}"


def _cost(route: Route[Any]) -> str:
    own = count(route.cost_credits, "credit") if route.cost_credits else "no fees"
    if route.journey and (mean := round(route.journey.mean_cost_credits)) > _FAR_DEARER * route.cost_credits:
        return f"{own} ({count(mean, 'credit')} on average, with later attempts)"
    return own


def _risks(chart: Chart[Any], route: Route[Any], course: Course, of_fuel: str) -> str:
    journey = route.journey
    odds = route.odds
    arrives = odds.arrival.value
    undamaged = _undamaged(route)
    fate = ""
    in_time = odds.by_deadline.value if odds.by_deadline else None
    if journey:
        arrives = journey.arrives
        in_time = journey.by_deadline
        fate = " (else it is stranded)" if journey.stranded > journey.crippled else " (else it is crippled)"
    risks = [] if in_time is None else [_how_often("makes the deadline", in_time)]
    due = {}
    for stay, call in zip(course.stays, route.calls, strict=True):
        if call.by_deadline is not None:
            due[stay] = call.by_deadline
    if due:
        tightest = min(due, key=lambda stay: due[stay])
        where = f" at {_port_of_call(chart, course, tightest)}" if len(route.calls) > 1 else ""
        risks.append(_how_often(f"makes its {'tightest ' * (len(due) > 1)}call{where} in time", due[tightest]))
    if arrives < 1:
        risks.append(_how_often("arrives", arrives) + fate)
    if of_fuel:
        risks.insert(1, of_fuel)
    if undamaged < arrives:
        risks.append(
            f"is undamaged {percent(undamaged)}" if arrives < 1 else _how_often("arrives undamaged", undamaged)
        )
    if not risks and all(map(is_errand, course.passages)):
        return ""
    subject = "it" if route.feasible else "if it could go, it"
    return sentence(f"{subject} {', and '.join(risks[:_MOST_RISKS]) or 'always arrives'}")


def _how_often(does: str, chance: float) -> str:
    if chance in (0, 1):
        return f"{'always' if chance else 'never'} {does}"
    return f"{does} {percent(chance)} of the time"


def _nothing_bought(course: Course) -> str:
    for passage in course.passages:
        if isinstance(passage.move, Refuel) and not passage.move.units:
            return f"It buys no fuel: {passage.move.why_nothing}."
    return ""


def _difference(chart: Chart[Any], route: Route[Any], first: Route[Any]) -> str:
    changes = []
    own_mean = route.minutes.mean
    first_mean = first.minutes.mean
    words = duration
    if route.journey and first.journey:
        own_mean = route.journey.minutes.mean
        first_mean = first.journey.minutes.mean
        words = rough_duration
    if later := round(own_mean - first_mean):
        changes.append(f"is {words(abs(later))} {'slower' if later > 0 else 'faster'} on average")
    if dearer := route.cost_credits - first.cost_credits:
        changes.append(f"costs {count(abs(dearer), 'credit')} {'more' if dearer > 0 else 'less'}")
    if safer := _undamaged(route) - _undamaged(first):
        changes.append("is safer" if safer > 0 else "is less safe")
    shared = set(first.systems)
    if others := [chart.name(system) for system in route.systems if system not in shared]:
        changes.append(f"passes {listing(others, most=3)}")
    elif not changes:
        changes.append("takes other connections for the same figures")
    return f"Compared with the first route, it {listing(changes)}."


def _undamaged(route: Route[Any]) -> float:
    return route.journey.undamaged if route.journey else route.odds.safe_arrival.value
