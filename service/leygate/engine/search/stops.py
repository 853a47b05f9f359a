"""Where a trip must go, and where it may not."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from leygate.engine.rules.moves import State
from leygate.engine.voyages.course import move_types
from leygate.engine.voyages.travel import AnyTravel
from leygate.names import fold
from leygate.parsing import inner_model
from leygate.refusals import Refusal


class Stop(NamedTuple):
    """A `via` system, a call, or the destination."""

    system: str
    pointer: str
    """To where the request names it."""
    place: Any = None
    """None for a `via` system, which the ship only touches."""
    call: int | None = None
    stay: int = 0


class Itinerary(NamedTuple):
    """A *stage* is the part of a route that leads to one stop, and has that stop's number."""

    origins: list[str | None]
    """The system in which each stage begins."""
    stops: Sequence[Stop]
    avoid: Mapping[str, str]
    """Each system, with a pointer to where the request says so."""

    @classmethod
    def of(cls, origin: str | None, stops: Sequence[Stop], avoid: Mapping[str, str]) -> "Itinerary":
        return cls([origin, *[stop.system for stop in stops[:-1]]], stops, avoid)

    def stage_at(self, place: Any, stage: int) -> int:
        """The stage of a ship that was in this one, and has now stopped at a place. Only a leg makes a call."""
        if (
            place
            and stage < len(self.stops)
            and not self.stops[stage].place
            and place.system == self.stops[stage].system
        ):
            return stage + 1
        return stage

    def stage_after(self, places: Sequence[Any], calls_made: int) -> int:
        """For a ship that has set out, and has stopped at each of these places."""
        stage = calls_made
        for place in places:
            stage = self.stage_at(place, stage)
        return min(stage, len(self.stops) - 1)


def stop_at(travel: AnyTravel, place: Any, pointer: str, call: int | None = None, stay: int = 0) -> Stop:
    located = travel.locate(place, pointer)
    if not located.system:
        raise Refusal("invalidTrip", pointer, "A route is planned to a system. To stop short of one, write the `legs`.")
    return Stop(located.system, pointer, located, call, stay)


def via_stops(travel: AnyTravel, origin: str | None, destination: str) -> list[Stop]:
    """Less any that the ship would be at already."""
    stops: list[Stop] = []
    for position, name in enumerate(travel.trip.via):
        system = travel.chart.find(name, f"/via/{position}")
        if system != (stops[-1].system if stops else origin):
            stops.append(Stop(system, "/via"))
    return stops[:-1] if stops and stops[-1].system == destination else stops


def avoided(travel: AnyTravel, origin: str | None, stops: Sequence[Stop]) -> dict[str, str]:
    trip, chart = travel.trip, travel.chart
    avoid = {chart.find(name, f"/avoid/{at}"): f"/avoid/{at}" for at, name in enumerate(trip.avoid)}
    # A ship may leave a star that it avoids.
    for before, stop in zip([origin, *[stop.system for stop in stops]], stops, strict=False):
        if stop.system in avoid and stop.system != before:
            detail = f"The trip must stop at {chart.name(stop.system)}, which it avoids. Take it out of `avoid`."
            raise Refusal("noRoute", avoid[stop.system], detail)
    tags = {fold(tag): f"/avoidTags/{at}" for at, tag in enumerate(trip.avoid_tags)}
    exempt = {origin, *[stop.system for stop in stops]}
    for system in chart.systems if tags else ():
        for tag in system.tags:
            if fold(tag) in tags and system.id not in exempt:
                avoid.setdefault(system.id, tags[fold(tag)])
    return avoid


def with_the_call(travel: AnyTravel, legs: Sequence[Any], state: State[Any, Any], stop: Stop) -> list[Any]:
    """The legs that lead to a call, with its stay, and with its index on the last. They end in that state."""
    if "wait" in move_types(type(travel)) and (stop.stay or not legs):
        leg_type, here = inner_model(travel.trip_type, "legs"), state.place
        return [*legs, leg_type(kind="wait", origin=here, destination=here, minutes=stop.stay, call=stop.call)]
    if not legs:
        detail = "The ship is at this call already, and the ruleset has no `wait` leg to make it with. Leave it out."
        raise Refusal("invalidTrip", stop.pointer, detail)
    return [*legs[:-1], legs[-1].model_copy(update={"call": stop.call})]
