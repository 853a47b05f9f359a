"""Rolling the later attempts of a journey."""

from collections.abc import Mapping
from typing import Any

from leygate.dice.spread import NO_TIME
from leygate.engine.journeys.steps import Called, Spot
from leygate.engine.operations.choice import Choice
from leygate.engine.rules.moves import State
from leygate.engine.search.itinerary import Itinerary, Stop, avoided
from leygate.engine.search.obstacles import Obstacles
from leygate.engine.search.paths import Start
from leygate.engine.search.planner import Planner
from leygate.engine.voyages.course import Course, course_of, move_types
from leygate.engine.voyages.flight import Flight
from leygate.engine.wire.crossings import Status
from leygate.phrases import ordinal
from leygate.refusals import Refusal

MAX_JOURNEY_LEGS = 1000


def carry_on(choice: Choice, flight: Flight, status: Status, state: State[Any, Any]) -> tuple[Status, State[Any, Any]]:
    """After the first attempt has ended so. Each later one runs to the next call, or to the destination."""
    travel, is_at_a_call = choice.planner.travel, False
    while not flight.wrecked and (status == "displaced" or is_at_a_call) and state.place:
        if status == "displaced" and flight.flown >= MAX_JOURNEY_LEGS:
            break
        where, state = travel.chart.title(state.place), travel.resume(state.place, state.ship)
        if call := _call_with_no_leg(choice, flight, state):
            status, state, is_at_a_call = "arrived", flight.call_here(call.call, call.stay, state), True
            continue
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


def gives_up_avoid(choice: Choice, flight: Flight, state: State[Any, Any]) -> bool:
    """For `next`: a later attempt from here would, or a new request from here would have no route otherwise.

    The two differ for a ship that lacks fuel, and where a stop that is now behind it has a tag to avoid.
    """
    planner = choice.planner
    if planner.itinerary.avoid and choice.policy().gives_up_avoid(_spot_of(choice, flight, state)):
        return True
    travel, here, stops = planner.travel, state.place, planner.itinerary.stops[stage_of(planner, flight) :]
    assert here

    def is_open(avoid: Mapping[str, str]) -> bool:
        return Obstacles(travel, planner.links, Itinerary.of(here.system, stops, avoid), state, 0).are_none()

    try:
        return not is_open(avoided(travel, here.system, stops)) and is_open({})
    except Refusal:
        # It set out from a stop that it avoids, and has strayed from there.
        return True


def _spot_of(choice: Choice, flight: Flight, state: State[Any, Any]) -> Spot:
    return choice.policy().spots.at(state.place, state.ship, stage_of(choice.planner, flight))


def _call_with_no_leg(choice: Choice, flight: Flight, state: State[Any, Any]) -> Stop | None:
    """The call that a mishap has brought the ship to, in a ruleset that has no `wait` leg to make it with."""
    if "wait" in move_types(type(choice.planner.travel)):
        return None
    spot = _spot_of(choice, flight, state)
    attempt = choice.policy().attempt(spot)
    return choice.planner.itinerary.stops[spot.stage] if attempt and isinstance(attempt.first, Called) else None


def _onward(choice: Choice, flight: Flight, state: State[Any, Any]) -> Course | None:
    """The attempt that the figures count on, unless the purse has run too low for it and another will do."""
    planner, spot = choice.planner, _spot_of(choice, flight, state)
    attempt = choice.policy().attempt(spot)
    if attempt is None:
        return None
    course = course_of(planner.travel, state, planner.legs(attempt.route()), flight.flown)
    if "credits" not in course.lacking:
        return course
    sold = {passage.buys for passage in flight.passages[: flight.flown]} - {None}
    bought = {way: 0 for way in planner.links.ways if way.sells in sold}
    stance = planner.network.start(spot.as_it_set_out, NO_TIME)
    start = Start(stance, state.system, spot.stage, max(0, state.ship.credits), bought=bought)
    for path in planner.ranking.best(start, "best", 1):
        thrifty = course_of(planner.travel, state, planner.legs(path.route()), flight.flown)
        if not thrifty.lacking:
            return thrifty
    return course
