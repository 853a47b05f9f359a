"""`resolveCrossing` for any ruleset."""

from itertools import groupby
from typing import Any

from leygate.budget import Budget
from leygate.engine.operations import advice
from leygate.engine.operations.carrying_on import carry_on, gives_up_avoid, stage_of
from leygate.engine.operations.choose import Choice
from leygate.engine.operations.voyage_words import voyage_summary
from leygate.engine.rules.moves import AnyState, State
from leygate.engine.voyages.flight import Flight
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.crossings import Crossing, Status, Step
from leygate.parsing import inner_model
from leygate.wire import MAX_INT, Notice

AnyCrossing = Crossing[Any, Any, Any, Any]


def resolve_crossing(travel: AnyTravel, crossing_type: type[AnyCrossing], budget: Budget) -> AnyCrossing:
    budget.advice = "Roll the trip in shorter parts, give its `legs`, or send a part of the map."
    trip = travel.trip
    flight = Flight(travel)
    choice = Choice(travel, budget)
    course = choice.course_to_fly()
    status: Status = "awaitingRoll"
    end = None
    with flight:
        ending, state = flight.fly(course)
        if trip.carry_on:
            ending, state = carry_on(choice.planner, flight, ending, state)
        status = ending
        end = State(state.place, travel.aged(state.ship, flight.minutes))
    met = onward = None
    if end:
        advice.add_a_remedy(choice, course, flight.notices)
        flight.notices += _warnings(choice, flight, end)
        if trip.deadline_minutes is not None:
            met = status == "arrived" and flight.minutes <= trip.deadline_minutes
        if status != "arrived" and choice.is_planned and flight.flown:
            onward = _next(inner_model(crossing_type, "next"), choice, flight, end)
    place = end and end.place
    record = flight.record(voyage_summary(travel.chart, flight, status, place, trip.deadline_minutes))
    own = travel.review_voyage(flight.passages, flight)
    record["notices"] += own.pop("notices", ())
    return crossing_type(
        **record,
        status=status,
        cost_credits=flight.spent,
        location=place,
        ship=end and end.ship,
        systems=_systems(course.state_after(0), record["timeline"]),
        calls=flight.calls,
        checks=flight.checks,
        damage=flight.damage,
        attempts=flight.attempts,
        deadline_met=met,
        next=onward,
        **own,
    )


def _systems(start: AnyState, timeline: list[Step]) -> list[str]:
    """Those that the ship has stopped at or passed."""
    systems = [start.system]
    for step in timeline:
        systems += [star.system for star in step.passes]
        if step.location:
            systems.append(step.location.system)
    return [system for system, _ in groupby(filter(None, systems))]


def _warnings(choice: Choice, flight: Flight, end: AnyState) -> list[Notice]:
    notices = []
    if (why := end.ship.crippling()) and not any(notice.code == "shipCrippled" for notice in flight.notices):
        notices.append(Notice(code="shipCrippled", text=f"The ship cannot jump until it is repaired: {why}."))
    return notices + advice.cannot_leave(choice, end, flight.flown) + advice.unused_tags(choice.travel)


def _next(next_type: Any, choice: Choice, flight: Flight, end: AnyState) -> Any:
    planner = choice.planner
    trip = choice.travel.trip
    *stops, destination = planner.stops[stage_of(planner, flight) :]

    def left_of(deadline: int | None) -> int | None:
        return None if deadline is None else max(-MAX_INT, deadline - flight.minutes)

    calls = []
    for stop in stops:
        if stop.call is not None:
            calls.append({"place": stop.place, "stay_minutes": stop.stay, "deadline_minutes": left_of(stop.deadline)})
    gives_up = (trip.avoid or trip.avoid_tags) and end.place and gives_up_avoid(planner, end, [*stops, destination])
    return next_type(
        origin=end.place or planner.written.origin,
        destination=None if calls and trip.calls and not trip.destination else destination.place,
        ship=end.ship,
        via=[stop.system for stop in stops if stop.place is None],
        calls=calls,
        avoid=[] if gives_up else trip.avoid,
        avoid_tags=[] if gives_up else trip.avoid_tags,
        deadline_minutes=left_of(trip.deadline_minutes),
    )
