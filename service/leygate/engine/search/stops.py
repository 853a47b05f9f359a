"""Where a trip must go, and where it may not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from leygate.engine.voyages.travel import AnyTravel
from leygate.parsing import inner_model
from leygate.refusals import Refusal


@dataclass(eq=False)
class Stop:
    """A `via` system, a call, or the destination."""

    system: str
    pointer: str
    """To where the request names it."""
    place: Any = None
    """None for a `via` system, which the ship only touches."""
    call: int | None = None
    stay: int = 0
    deadline: int | None = None
    """Of a call."""
    reserve: int = 0
    """The fuel to have left there."""

    def as_destination(self) -> "Stop":
        """A run with no destination ends at its last call."""
        return Stop(self.system, self.pointer, self.place)


def stage_after(stops: Sequence[Stop], stage: int, places: Sequence[Any]) -> int:
    """A *stage* is the part of a route that leads to one stop, and has that stop's number.

    This is the stage of a ship that was in one, and has since stopped at some places. Only a leg makes a call.
    """
    for place in places:
        stop = stops[stage]
        if place and not stop.place and place.system == stop.system:
            stage += 1
    return stage


def avoided(travel: AnyTravel, origin: str | None, stops: Sequence[Stop]) -> dict[str, str]:
    """As the travel has them, but that no tag bars a stop of the trip's own."""
    own = [origin, *[stop.system for stop in stops]]
    avoid = {system: at for system, at in travel.avoided.items() if system not in own or at.startswith("/avoid/")}
    # A ship may leave a star that it avoids.
    for before, system in pairwise(own):
        if system in avoid and system != before:
            detail = f"The trip must stop at {travel.chart.name(system)}, which it avoids. Take it out of `avoid`."
            raise Refusal("noRoute", avoid[system], detail)
    return avoid


def with_any_call(travel: AnyTravel, legs: list[Any], here: Any, stop: Stop) -> list[Any]:
    """The legs so far, which end at a stop. At a call they gain its stay, and its index on the last of them."""
    if stop.call is None:
        return legs
    has_flown = legs and legs[-1].call is None
    if travel.can_wait and (stop.stay or not has_flown):
        leg_type = inner_model(travel.trip_type, "legs")
        return [*legs, leg_type(kind="wait", origin=here, destination=here, minutes=stop.stay, call=stop.call)]
    if not has_flown:
        detail = "The ship is at this call already, and the ruleset has no `wait` leg to make it with. Leave it out."
        raise Refusal("invalidTrip", stop.pointer, detail)
    return [*legs[:-1], legs[-1].model_copy(update={"call": stop.call})]
