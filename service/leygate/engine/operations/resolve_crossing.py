"""`resolveCrossing` for any ruleset."""

from typing import Any

from leygate.budget import Budget
from leygate.engine.operations import narrate
from leygate.engine.operations.choice import Choice
from leygate.engine.rules.moves import State
from leygate.engine.search.labels import Bought
from leygate.engine.search.planner import Planner
from leygate.engine.voyages.course import Course
from leygate.engine.voyages.flight import Flight
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.crossings import Crossing, Status
from leygate.parsing import inner_model
from leygate.phrases import count, ordinal
from leygate.refusals import Refusal
from leygate.wire import Notice

AnyCrossing = Crossing[Any, Any, Any, Any]
MAX_JOURNEY_LEGS = 1000


def resolve_crossing(travel: AnyTravel, crossing_type: type[AnyCrossing], budget: Budget) -> AnyCrossing:
    trip, flight, choice = travel.trip, Flight(travel, budget), Choice(travel, budget)
    course = _chosen(choice, trip.route_index or 0)
    status: Status = "awaitingRoll"
    place = ship = None
    with flight:
        ending, state = flight.fly(course)
        if trip.carry_on:
            ending, state = _carry_on(choice, flight, course, ending, state)
        status, place, ship = ending, state.place, state.ship
    if ship and (why := ship.crippling()) and not any(notice.code == "shipCrippled" for notice in flight.notices):
        flight.notices.append(Notice(code="shipCrippled", text=f"The ship cannot jump until it is repaired: {why}."))
    deadline, met, onward = trip.deadline_minutes, None, None
    if ship and deadline is not None:
        met = status == "arrived" and flight.minutes <= deadline
    if ship and status != "arrived" and trip.legs is None:
        onward = inner_model(crossing_type, "next")(
            origin=place or choice.planner.origin,
            ship=ship,
            via=choice.planner.stops[_stage(choice.planner, flight) + 1 : -1],
            deadline_minutes=None if deadline is None else max(0, deadline - flight.minutes),
        )
    record = flight.record(narrate.voyage_summary(travel.chart, flight, status, place, deadline))
    own = travel.review_voyage(flight.passages, flight)
    record["notices"] += own.pop("notices", ())
    return crossing_type(
        **record,
        status=status,
        cost_credits=flight.spent,
        location=place,
        ship=ship,
        checks=flight.checks,
        damage=flight.damage,
        attempts=flight.attempts,
        deadline_met=met,
        next=onward,
        **own,
    )


def _chosen(choice: Choice, index: int) -> Course:
    courses = choice.courses(index + 1)
    if index >= len(courses):
        detail = f"This trip has only {count(len(courses), 'route')}, and the first is 0. Lower `routeIndex`."
        raise Refusal("invalidTrip", "/routeIndex", detail)
    return courses[index]


def _carry_on(
    choice: Choice, flight: Flight, first: Course, status: Status, state: State[Any, Any]
) -> tuple[Status, State[Any, Any]]:
    planner = choice.planner
    while status == "displaced" and state.place and flight.flown < MAX_JOURNEY_LEGS:
        state = planner.travel.resume(state.place, state.ship)
        paths = choice.chain(first).onward(state, _stage(planner, flight), _bought(planner, flight))
        where = planner.travel.chart.title(state.place)  # type: ignore[arg-type]
        if not paths:
            text = f"The ship is stranded at {where}: no route that it can fly leads on."
            flight.notice("stranded", text)
            flight.highlight(text)
            break
        course = planner.course(paths[0], state, flight.flown)
        if not course.passages:
            return "arrived", state
        flight.leg = flight.flown
        if not any(halt.leg == 0 for halt in course.halts):
            flight.attempts += 1
            flight.step("journey", 0, f"The crew sets out from {where} on its {ordinal(flight.attempts)} attempt.")
        status, state = flight.fly(course)
    return status, state


def _stage(planner: Planner, flight: Flight) -> int:
    stage = 0
    for place in flight.stopped_at:
        stage = planner.stage_at(place, stage)
    return stage


def _bought(planner: Planner, flight: Flight) -> Bought:
    bought = {passage.buys for passage in flight.passages[: flight.flown]} - {None}
    return {way: 0 for way in planner.network.ways if way.sells in bought} if bought else {}
