"""Rolling the later attempts of a journey."""

from typing import Any

from leygate.dice.spread import NO_TIME
from leygate.engine.journeys.steps import Spot
from leygate.engine.operations.choice import Choice
from leygate.engine.rules.moves import State
from leygate.engine.search.paths import Start
from leygate.engine.search.planner import Planner
from leygate.engine.voyages.course import Course, course_of
from leygate.engine.voyages.flight import Flight
from leygate.engine.wire.crossings import Status
from leygate.phrases import ordinal

MAX_JOURNEY_LEGS = 1000


def carry_on(choice: Choice, flight: Flight, status: Status, state: State[Any, Any]) -> tuple[Status, State[Any, Any]]:
    """After the first attempt has ended so. Each later one runs to the next call, or to the destination."""
    travel, is_at_a_call = choice.planner.travel, False
    while not flight.wrecked and (status == "displaced" or is_at_a_call) and state.place:
        if status == "displaced" and flight.flown >= MAX_JOURNEY_LEGS:
            break
        where, state = travel.chart.title(state.place), travel.resume(state.place, state.ship)
        course = _onward(choice, flight, state)
        if (why := state.ship.crippling()) and (course is None or course.needs_drive):
            flight.leg = flight.flown
            flight.halt("shipCrippled", f"The ship cannot set out again from {where}: {why}.")
            return "halted", state
        if course is None:
            text = f"The ship is stranded at {where}: no route that it can fly leads on."
            flight.notice("stranded", text)
            flight.highlight(text)
            return "displaced", state
        if not course.passages:
            return "arrived", state
        flight.leg = flight.flown
        has_legs_to_fly = not course.stays or course.stays[0].arrives > 0
        if status == "displaced" and has_legs_to_fly and not any(halt.leg == 0 for halt in course.halts):
            flight.attempts += 1
            flight.step("journey", 0, f"The crew sets out from {where} on its {ordinal(flight.attempts)} attempt.")
        status, state = flight.fly(course)
        is_at_a_call = status == "arrived" and bool(course.stays)
    if flight.wrecked:
        flight.halt("shipCrippled", "The ship is a wreck, which ends the journey.")
        return "halted", state
    return status, state


def stage_of(planner: Planner, flight: Flight) -> int:
    return planner.itinerary.stage_after(flight.stopped_at, len(flight.calls))


def spot_of(choice: Choice, flight: Flight, state: State[Any, Any]) -> Spot:
    return choice.policy().spots.at(state.place, state.ship, stage_of(choice.planner, flight))


def _onward(choice: Choice, flight: Flight, state: State[Any, Any]) -> Course | None:
    """The attempt that the figures count on, unless the purse has run too low for it and another will do."""
    planner, spot = choice.planner, spot_of(choice, flight, state)
    attempt = choice.policy().attempt(spot)
    if attempt is None:
        return None
    course = course_of(planner.travel, state, planner.legs(attempt.route()), flight.flown)
    if "credits" not in course.lacking:
        return course
    sold = {passage.buys for passage in flight.passages[: flight.flown]} - {None}
    bought = {way: 0 for way in planner.links.ways if way.sells in sold}
    stance = planner.network.start(spot.as_it_set_out, NO_TIME)
    start = Start(stance, state.place.system, spot.stage, max(0, state.ship.credits), bought=bought)  # type: ignore[union-attr]
    for path in planner.ranking.best(start, "best", 1):
        thrifty = course_of(planner.travel, state, planner.legs(path.route()), flight.flown)
        if not thrifty.lacking:
            return thrifty
    return course
