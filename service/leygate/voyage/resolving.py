"""`resolveCrossing` for any ruleset."""

from typing import Any

from leygate.dice.table import AwaitingRoll
from leygate.maps.models import Place
from leygate.phrases import count, duration, listing
from leygate.refusals import within_limit
from leygate.voyage.courses import courses, shortage
from leygate.voyage.crossings import Crossing, Status
from leygate.voyage.logbook import Logbook
from leygate.voyage.requests import Ship
from leygate.voyage.travel import AnyTravel, Displaced


def resolve_crossing(travel: AnyTravel) -> Crossing[Any, Any, Any]:
    log = Logbook(travel.trip, travel.purposes)
    location, (course,) = courses(travel, 1)
    ship, spent, pending = travel.trip.ship, 0, None
    status: Status = "arrived"
    travel.set_out(course)
    try:
        for stretch in course:
            log.leg = stretch.number
            cost = travel.cost(stretch.leg, ship)
            if short := shortage(travel, stretch, ship, cost):
                log.notice("cannotPay", short)
                log.step("voyage", 0, short)
                log.highlights.append(short)
                status, location = "halted", stretch.start
                break
            spent = within_limit(spent + cost, "credits")
            if ship.credits is not None:
                ship.credits -= cost
            travel.fly(stretch, ship, log)
            travel.draw_stores(stretch.leg, ship)
            location = stretch.end
    except Displaced as displaced:
        travel.draw_stores(course[log.leg].leg, ship)
        status, location = "displaced", displaced.place
    except AwaitingRoll as awaiting:
        status, location, pending = "awaitingRoll", None, awaiting.pending
    crossing = travel.crossing_type(
        **log.record(_summary(travel, log, status, location, ship, spent), pending),
        status=status,
        cost_credits=spent,
        location=location,
        ship=None if pending else ship,
        checks=log.checks,
        damage=log.damage,
    )
    travel.annotate_crossing(crossing)
    return crossing


def _summary(travel: AnyTravel, log: Logbook, status: Status, location: Place | None, ship: Ship, spent: int) -> str:
    verb = {"halted": "Halts", "displaced": "Comes out off course"}.get(status, "Arrives")
    at = f" at {travel.chart.title(location)}" if location else ""
    after = f" after {duration(log.minutes)}" if log.minutes else ""
    sentences = [f"{verb}{at}{after}.", *log.highlights]
    if log.damage:
        names = {system.id or system.name: system.name for system in ship.systems}
        states = {each.system: each.state for each in log.damage}
        for state in dict.fromkeys(states.values()):
            sentences.append(
                f"{state.capitalize()}: {listing([names[key] for key in states if states[key] == state])}."
            )
    if spent:
        sentences.append(f"It cost {count(spent, 'credit')}.")
    return " ".join(sentences)
