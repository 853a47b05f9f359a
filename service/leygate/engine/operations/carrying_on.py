"""Rolling the later attempts of a journey."""

from collections.abc import Sequence
from math import inf
from typing import Any

from leygate.engine.journeys.bills import NOTHING_BOUGHT
from leygate.engine.journeys.policy import Policy
from leygate.engine.rules.moves import AnyState
from leygate.engine.rules.schedule import Stay
from leygate.engine.search.planner import Planner, planner_for, with_options
from leygate.engine.search.ranking import Tiers
from leygate.engine.search.routes import Proposals
from leygate.engine.search.stops import Stop, stage_after
from leygate.engine.voyages.course import course_of
from leygate.engine.voyages.flight import Flight
from leygate.engine.wire.crossings import Status
from leygate.phrases import count, ordinal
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
        holdings = NOTHING_BOUGHT.union(*map(policy.bills.bought_by, flight.passages[: flight.flown]))
        purse = inf if state.ship.credits is None else state.ship.credits
        way = policy.way_on(policy.position(state.place, stage_of(planner, flight), state.ship), holdings, purse)
        has_no_leg = way and not (travel.can_wait or any(bill.moves for bill in way.bills))
        if way and has_no_leg and (call := way.bills[-1].part.stop).call is not None:
            # A mishap has brought the ship to its call, and the ruleset has no leg to make that with.
            state = flight.call_here(Stay(call.call, 0, 0, call.stay, call.deadline), state)
            status = "arrived"
            is_at_a_call = True
            continue
        course = course_of(travel, state, way.legs()) if way and way.price(holdings) <= purse else None
        if (why := state.ship.crippling()) and (course is None or course.needs_drive):
            flight.leg = flight.flown
            flight.halt("shipCrippled", f"The ship cannot set out again from {here}: {why}.")
            return "halted", state
        if way and course is None:
            flight.leg = flight.flown
            short = count(way.price(holdings) - state.ship.credits, "credit")
            flight.halt("cannotPay", f"The ship is stranded at {here}: it is short of {short} for the way on.")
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
        if status == "displaced" and has_legs_to_fly:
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
