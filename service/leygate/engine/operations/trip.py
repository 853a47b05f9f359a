"""Reading a trip: the legs that it writes, and the stops that the planner is to make after them."""

from typing import Any

from leygate.engine.rules.moves import AnyState
from leygate.engine.search.links import where
from leygate.engine.search.stops import Stop
from leygate.engine.voyages.course import Course, course_of, written_legs
from leygate.engine.voyages.travel import AnyTravel
from leygate.refusals import Refusal


def is_planned(trip: Any) -> bool:
    """Otherwise its legs are all there is to fly."""
    return trip.legs is None or bool(trip.destination or trip.calls or trip.via or trip.carry_on)


def written_course(travel: AnyTravel) -> Course:
    """It has no legs if the request has none."""
    trip = travel.trip
    if trip.legs is None:
        _require_ends(trip)
    origin = trip.origin and travel.locate(trip.origin, "/origin")
    legs = written_legs(travel)
    stated = legs[0].origin if legs else None
    if origin and stated and stated.system and origin.system and not travel.chart.same_system(origin, stated):
        detail = "The first leg begins in another system than the trip's `origin`. Mend one, or remove either."
        raise Refusal("invalidTrip", "/legs/0/origin", detail)
    course = course_of(travel, travel.start(origin), legs)
    made = set()
    for stay in course.stays:
        pointer = f"/legs/{stay.leaves - 1}/call"
        if stay.call in made or (trip.calls and stay.call >= len(trip.calls)):
            raise Refusal(
                "invalidTrip", pointer, "`call` is the index of one of `calls`, and ends one leg only. Mend it."
            )
        made.add(stay.call)
    if calls := _unmarked_calls(travel, course):
        for number, call in calls.items():
            legs[number] = legs[number].model_copy(update={"call": call})
        return course_of(travel, travel.start(origin), legs)
    return course


def stops_of(travel: AnyTravel, written: Course) -> list[Stop]:
    """The calls that the legs make come first, and the destination last."""
    trip = travel.trip
    here = written.end.place
    _require_places(trip, written)
    if trip.via and (trip.calls or written.stays):
        raise Refusal("invalidTrip", "/via", "A trip has either `via` or `calls`. Make each `via` system a call.")
    calls = []
    for index, call in enumerate(trip.calls):
        pointer = f"/calls/{index}/place"
        calls.append(_stop_at(travel, call.place, pointer, index, call.stay_minutes, call.deadline_minutes))
    stops = []
    for stay in written.stays:
        pointer = f"/legs/{stay.leaves - 1}"
        _, leg, _, end, *_ = written.passages[stay.leaves - 1]
        if end is None or (calls and where(end) != calls[stay.call].system):
            raise Refusal(
                "invalidTrip", f"{pointer}/call", "This leg does not end at its call. Mend its `destination`."
            )
        stay_minutes = leg.minutes if leg.kind == "wait" else 0
        stops.append(calls[stay.call] if calls else _stop_at(travel, end, pointer, stay.call, stay_minutes))
    stops += [stop for stop in calls if stop not in stops]
    if trip.destination:
        end = _stop_at(travel, trip.destination, "/destination")
    elif len(stops) > len(written.stays):
        end = stops[-1].as_destination()
    elif here and not (here.system or travel.stops_anywhere):
        detail = "To plan a way on, or after a mishap, the trip must end in a system. Add a `destination`."
        raise Refusal("invalidTrip", "/destination", detail)
    else:
        end = _stop_at(travel, here, "/destination")
    return [*stops, *_via_stops(travel, written.state_after(0).system, end.system), end]


def is_at(travel: AnyTravel, state: AnyState, place: Any) -> bool:
    """No leg is needed to get there."""
    return bool(state.place and where(state.place) == where(place) and not travel.after(state, place))


def _stop_at(travel: AnyTravel, place: Any, pointer: str, *call: Any) -> Stop:
    """`call` has the further fields of a stop that is one."""
    located = travel.locate(place, pointer)
    if not (located.system or travel.stops_anywhere):
        raise Refusal("invalidTrip", pointer, f"A route is planned to a system. {travel.to_stop_short}")
    return Stop(where(located), pointer, located, *call)


def _via_stops(travel: AnyTravel, origin: str | None, destination: str) -> list[Stop]:
    """Less any that the ship would be at already."""
    stops: list[Stop] = []
    for position, name in enumerate(travel.trip.via):
        system = travel.chart.find(name, f"/via/{position}")
        if system != (stops[-1].system if stops else origin):
            stops.append(Stop(system, "/via"))
    return stops[:-1] if stops and stops[-1].system == destination else stops


def _unmarked_calls(travel: AnyTravel, course: Course) -> dict[int, int]:
    """Legs that are written by hand may stop at a call without saying so. For each that does, the call's index.

    A call at the place where they end is left to the planner, so that the first legs of a route keep its dice.
    """
    trip = travel.trip
    found = {}
    if course.stays or not course.passages or trip.map is None:
        return {}
    to_make = {index: travel.locate(call.place, f"/calls/{index}/place") for index, call in enumerate(trip.calls)}
    for number in range(len(course.passages)):
        for index, place in list(to_make.items())[: None if trip.call_order == "best" else 1]:
            if is_at(travel, course.state_after(number + 1), place) and not is_at(travel, course.end, place):
                found[number] = index
                del to_make[index]
                break
    return found


def _require_ends(trip: Any) -> None:
    for field in ("map", "origin") if trip.calls else ("map", "origin", "destination"):
        if getattr(trip, field) is None:
            detail = f"A trip is `legs`, or `map` with `origin` and `destination`. Add `{field}`, or `legs`."
            raise Refusal("invalidTrip", f"/{field}", detail)


def _require_places(trip: Any, written: Course) -> None:
    if trip.map is None:
        raise Refusal("invalidTrip", "/map", "To plan a way on from the `legs`, or after a mishap, add a `map`.")
    if written.origin is None:
        raise Refusal("invalidTrip", "/origin", "To plan a way on from the `legs`, say where they begin. Add `origin`.")
    if written.end.place is None:
        detail = "To plan a way on from the `legs`, say where they end. Add a `destination` to the last."
        raise Refusal("invalidTrip", f"/legs/{len(written.passages) - 1}/destination", detail)
