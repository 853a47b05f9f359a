"""Summaries, to be read aloud."""

from collections import Counter
from typing import Any

from leygate.engine.rules.moves import Passage
from leygate.engine.voyages.course import Course
from leygate.engine.voyages.flight import Flight
from leygate.engine.wire.crossings import Status
from leygate.engine.wire.plans import Journey, Route
from leygate.engine.wire.trips import Ship
from leygate.maps.chart import Chart
from leygate.maps.models import Place
from leygate.phrases import count, duration, listing, percent, rough_duration, sentence

# The chances from which a summary warns of a stop that the journey's figures leave out. Most damage stops no ship.
_WORTH_A_WORD = 0.01
_DAMAGE_WORTH_A_WORD = 0.05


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
    if start and start.in_words(chart.name):
        way = f"From {way}"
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


def journey_summary(journey: Journey, ship: Ship, short_of_money: float) -> str:
    times = journey.minutes
    mean = rough_duration(times.mean) if journey.attempts > 1 else duration(times.mean)
    subject = "a whole journey that arrives" if journey.stranded >= _WORTH_A_WORD else "the whole journey"
    text = f"With new attempts, {subject} takes {mean} on average"
    if times.p90 > times.median:
        text += f": half are over in {duration(times.median)}, and nine in ten in {duration(times.p90)}"
    sentences = [text + "."]
    if journey.by_deadline is not None:
        sentences.append(f"It makes the deadline {percent(journey.by_deadline)} of the time.")
    if journey.stranded:
        sentences.append(f"The ship is stranded {percent(journey.stranded)} of the time.")
    damaged = 1 - journey.undamaged - journey.stranded
    if journey.wrecked >= _WORTH_A_WORD:
        sentences.append(
            f"It is wrecked on the way {percent(journey.wrecked)} of the time, and repairs are not counted."
        )
    elif damaged >= _DAMAGE_WORTH_A_WORD and any(map(ship.is_essential, ship.systems)):
        sentences.append(f"It is damaged {percent(damaged)} of the time, and a stop for repairs is not counted.")
    if short_of_money >= _WORTH_A_WORD:
        sentences.append(f"About {percent(round(short_of_money, 2))} of crews run short of money for a later attempt.")
    return " ".join(sentences)


def difference(chart: Chart[Any], route: Route[Any], first: Route[Any]) -> str:
    changes = []
    own_mean, first_mean, over, words = route.minutes.mean, first.minutes.mean, "", duration
    if route.journey and first.journey:
        own_mean, first_mean = route.journey.minutes.mean, first.journey.minutes.mean
        over, words = " over the whole journey", rough_duration
    if later := round(own_mean - first_mean):
        changes.append(f"is {words(abs(later))} {'slower' if later > 0 else 'faster'} on average{over}")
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


def voyage_summary(chart: Chart[Any], log: Flight, status: Status, location: Place | None, deadline: int | None) -> str:
    verb = {"halted": "Halts", "displaced": "Comes out off course"}.get(status, "Arrives")
    at = f" at {_end(chart, location, log.jumped_last)}" if location else ""
    after = f" after {duration(log.minutes)}" if log.minutes else ""
    if status == "arrived" and log.passages and all(map(_stays, log.passages)):
        verb, after = "Stays", after.replace(" after ", " for ")
    attempts = f", on attempt {log.attempts}" if log.attempts > 1 else ""
    sentences = [f"{verb}{at}{after}{attempts}."]
    for highlight, times in Counter(log.highlights).items():
        sentences.append(highlight if times == 1 else f"{highlight.removesuffix('.')} ({times} times).")
    if log.damage:
        names = {system.key: system.name for system in log.systems}
        states = {each.system: each.state for each in log.damage}
        for state in dict.fromkeys(states.values()):
            harmed = [names[key] for key in states if states[key] == state]
            sentences.append(f"{state.capitalize()}: {listing(harmed)}.")
    if log.spent:
        sentences.append(f"It cost {count(log.spent, 'credit')}.")
    if deadline is not None:
        sentences.append(_deadline(deadline, log.minutes, status == "arrived"))
    return " ".join(sentences)


def _stays(passage: Passage) -> bool:
    """A wait, a repair, or taking on stores."""
    return passage.leg.kind in ("wait", "repair") or any(amount < 0 for amount in passage.move.uses.values())


def _deadline(deadline: int, minutes: int, arrived: bool) -> str:
    left = deadline - minutes
    if left < 0:
        # A deadline of 0 was spent on an earlier voyage, so how late the ship is cannot be known.
        return f"The deadline is missed by {duration(-left)}." if arrived and deadline else "The deadline has passed."
    return (
        f"The deadline is met with {duration(left)} to spare." if arrived else f"The deadline is {duration(left)} away."
    )


def _end(chart: Chart[Any], place: Place, by_a_jump: bool) -> str:
    """A crew that jumps to a star knows it by the star's name, whichever region it is set down in."""
    if by_a_jump and place.system and place.region:
        return f"{chart.name(place.system)} ({chart.title(place)})"
    return chart.title(place)
