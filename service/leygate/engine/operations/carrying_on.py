"""Rolling the later attempts of a journey."""

from collections.abc import Sequence
from math import inf
from typing import Any

from leygate.engine.journeys.policy import Policy
from leygate.engine.rules.moves import AnyState
from leygate.engine.rules.schedule import Stay
from leygate.engine.search.edges import Parts, cost_of
from leygate.engine.search.links import where
from leygate.engine.search.paths import Path
from leygate.engine.search.planner import Planner, planner_for, with_options
from leygate.engine.search.ranking import Tiers
from leygate.engine.search.routes import Proposals
from leygate.engine.search.stops import Stop, stage_after
from leygate.engine.voyages.course import Course, course_of
from leygate.engine.voyages.flight import Flight
from leygate.engine.wire.crossings import Status
from leygate.phrases import ordinal
from leygate.refusals import Refusal

MAX_JOURNEY_LEGS = 1000


def carry_on(planner: Planner, flight: Flight, status: Status, state: AnyState) -> tuple[Status, AnyState]:
    """After the first attempt has ended so. Each later one runs to the next call, or to the destination."""
    travel = planner.travel
    policy = Policy(planner, planner.tiers)
    is_at_a_call = False
    while not flight.wrecked and (status == "displaced" or is_at_a_call) and state.place:
        if status == "displaced" and flight.flown >= MAX_JOURNEY_LEGS:
            break
        here = travel.chart.title(state.place)
        state = travel.resume(state.place, state.ship)
        way = policy.way_on(state.place, state.ship, stage_of(planner, flight))
        if way and not (cost_of(way).legs or travel.can_wait) and (call := way[-1].stop).call is not None:
            # A mishap has brought the ship to its call, and the ruleset has no leg to make that with.
            state = flight.call_here(Stay(call.call, 0, 0, call.stay, call.deadline), state)
            status = "arrived"
            is_at_a_call = True
            continue
        course = _onward(planner, flight, state, way) if way else None
        if (why := state.ship.crippling()) and (course is None or course.needs_drive):
            flight.leg = flight.flown
            flight.halt("shipCrippled", f"The ship cannot set out again from {here}: {why}.")
            return "halted", state
        if course is None:
            text = f"The ship is stranded at {here}: no route that it can fly leads on."
            flight.notice("stranded", text)
            flight.highlight(text)
            return "displaced", state
        if not course.passages:
            return "arrived", state
        flight.leg = flight.flown
        has_legs_to_fly = not course.stays or course.stays[0].arrives > 0
        if status == "displaced" and has_legs_to_fly and not any(halt.leg == 0 for halt in course.halts):
            flight.attempts += 1
            flight.step("journey", 0, f"The crew sets out from {here} on its {ordinal(flight.attempts)} attempt.")
        status, state = flight.fly(course)
        is_at_a_call = status == "arrived" and bool(course.stays)
    if flight.wrecked:
        flight.halt("shipCrippled", "The ship is a wreck, which ends the journey.")
        return "halted", state
    return status, state


def stage_of(planner: Planner, flight: Flight) -> int:
    return stage_after(planner.stops, len(flight.calls), flight.stopped_at)


def gives_up_avoid(planner: Planner, state: AnyState, stops: Sequence[Stop]) -> bool:
    """For `next`: a new request from that state to these stops would have no route that can be flown, but for that."""

    def is_lacking(changes: dict[str, Any]) -> float:
        """0 if it has a route with the stores for it, 1 if it has only others, and more if it has none."""
        try:
            travel = with_options(planner.travel, {"ship": state.ship, **changes})
            onward = planner_for(travel, course_of(travel, state, []), stops, planner.graph.outset)
        except Refusal:
            # It set out from a stop that it avoids, and has strayed from there.
            return inf
        paths = Proposals(onward.trees, onward.start, Tiers(True)).routes(["fastest"])
        return paths[0].cost.lack > 0 if paths else inf

    return is_lacking({}) > is_lacking({"avoid": [], "avoid_tags": []})


def _onward(planner: Planner, flight: Flight, state: AnyState, way: Parts) -> Course:
    """The attempt that the figures count on, unless the purse has run too low for it and another will do."""
    course = course_of(planner.travel, state, planner.legs(way))
    if "credits" not in course.lacking:
        return course
    bought = frozenset([passage.buys for passage in flight.passages[: flight.flown]])
    start = Path(planner.graph.start(state), where(state.place), stage_of(planner, flight), bought=bought)
    for path in Proposals(planner.trees, start, planner.tiers._replace(purse=state.ship.credits)).routes(["best"]):
        thrifty = course_of(planner.travel, state, planner.legs(path.parts()))
        if not thrifty.lacking:
            return thrifty
    return course
