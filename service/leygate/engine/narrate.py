"""Summaries, to be read aloud."""

from typing import Any

from leygate.engine.course import Course
from leygate.engine.crossings import Status
from leygate.engine.flight import Flight
from leygate.engine.plans import Route
from leygate.maps.chart import Chart
from leygate.maps.models import Place
from leygate.phrases import count, duration, listing, percent, sentence


def route_summary(chart: Chart[Any], route: Route[Any], course: Course) -> str:
    if not course.passages:
        return "Nothing to fly: the ship is already there."
    start, end = course.passages[0].state.place, course.end.place
    way = count(len(course.passages), "leg")
    if start and end:
        way = f"{chart.title(start)} to {_end(chart, end, course.passages[-1].move.jumps)}"
    # A place between stars is not among the systems.
    first = 0 if start and start.in_words(chart.name) else 1
    last = None if end and end.in_words(chart.name) else -1
    if through := route.systems[first:last]:
        way += f" by way of {listing([chart.name(system) for system in through], most=4)}"
    times, odds = route.minutes, route.odds
    time = duration(times.median)
    if times.min != times.max:
        time = f"typically {time}"
    cost = count(route.cost_credits, "credit") if route.cost_credits else "no fees"
    chances = f"arrives {percent(odds.arrival.value)} of the time"
    if odds.safe_arrival.fraction != odds.arrival.fraction:
        chances += f", undamaged {percent(odds.safe_arrival.value)}"
    if odds.by_deadline:
        chances += f", by the deadline {percent(odds.by_deadline.value)}"
    if not route.feasible:
        chances = f"if it could {'pay' if course.halts[0].code == 'cannotPay' else 'jump'}, it {chances}"
    return f"{way}: {time}, {cost}. {sentence(chances)}"


def difference(chart: Chart[Any], route: Route[Any], first: Route[Any]) -> str:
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
    if others := [chart.name(system) for system in route.systems if system not in shared]:
        changes.append(f"passes {listing(others, most=3)}")
    elif not changes:
        changes.append("takes other connections for the same figures")
    return f"Compared with the first route, it {listing(changes)}."


def voyage_summary(chart: Chart[Any], log: Flight, status: Status, location: Place | None, spent: int) -> str:
    verb = {"halted": "Halts", "displaced": "Comes out off course"}.get(status, "Arrives")
    at = f" at {_end(chart, location, log.jumped_last)}" if location else ""
    after = f" after {duration(log.minutes)}" if log.minutes else ""
    sentences = [f"{verb}{at}{after}.", *log.highlights]
    if log.damage:
        names = {system.key: system.name for system in log.systems}
        states = {each.system: each.state for each in log.damage}
        for state in dict.fromkeys(states.values()):
            harmed = [names[key] for key in states if states[key] == state]
            sentences.append(f"{state.capitalize()}: {listing(harmed)}.")
    if spent:
        sentences.append(f"It cost {count(spent, 'credit')}.")
    return " ".join(sentences)


def _end(chart: Chart[Any], place: Place, by_a_jump: bool) -> str:
    """A crew that jumps to a star knows it by the star's name, whichever region it is set down in."""
    if by_a_jump and place.system and place.region:
        return f"{chart.name(place.system)} ({chart.title(place)})"
    return chart.title(place)
