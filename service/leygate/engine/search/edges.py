"""The states and the edges of the graph. A state, a preparation or a ride names no system, so it serves the whole map.

A ship goes round one cycle. It has stopped, in some `ShipState`. A `Preparation`, such as refuelling, makes it a
`ReadyShip`. Then a `Ride` along a way leaves it stopped again.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

from leygate.dice.spread import Spread
from leygate.engine.rules.moves import AnyState, Move, Way, Waypoint
from leygate.engine.search.costs import NO_COST, Cost
from leygate.engine.search.links import Where
from leygate.engine.search.stops import Stop
from leygate.engine.voyages.course import Course


@dataclass(eq=False)
class ShipState:
    """A ship that has stopped, with its stores and its cooldown."""

    ship: Any
    cooldown: Spread
    mode: str = ""
    """Of the way that it came by."""
    start: AnyState | None = None
    """The whole state, for a ship that sets out from the origin, a call or a mishap, and so came by no way."""


@dataclass(eq=False)
class ReadyShip:
    """A ship that is ready for the ways of one mode."""

    state: AnyState
    fittings: dict[str, Any]
    mode: str
    wait: float
    """The mean minutes until its cooldown is over."""


class Service(NamedTuple):
    """What a system offers a ship: the ruleset's `port` there, or one of its `supplies`."""

    key: Hashable
    is_supply: bool = False


@dataclass(eq=False)
class Preparation:
    """One of the runs of legs that the ruleset's `before` or `stopovers` offers. It may have no legs."""

    before: ShipState
    service: Service
    choice: int
    moves: Sequence[Move]
    cost: Cost
    ready: ReadyShip


@dataclass(eq=False)
class Ride:
    """One of the ruleset's `moves` along a kind of way."""

    ready: ReadyShip
    kind: Hashable
    choice: int
    move: Move
    """For the shortest ride."""
    cost: Cost
    """Less what its length adds."""
    minutes_a_hex: float
    end: ShipState
    when_bought: Any = None
    """The ride that takes its place for a crew that has paid the way's fee already."""
    parts: Any = ()
    """Along a long way: the first ride, the next preparation, and one ride for all the rest."""

    def cost_over(self, hexes: int) -> Cost:
        return Cost._make((self.cost.minutes + hexes * self.minutes_a_hex, *self.cost[1:]))


class Hop(NamedTuple):
    """A part of a route: a preparation, and then one unbroken ride."""

    preparation: Preparation
    ride: Ride
    way: Way
    hexes: int
    start: Where
    end: str
    stop: Any
    """The one that it is on its way to."""

    @property
    def cost(self) -> Cost:
        return self.preparation.cost.plus(self.ride.cost_over(self.hexes))

    def stretch(self) -> tuple[Sequence[Any], Sequence[int]]:
        """The `stops` and the `hexes` of the part of its way that it covers, in its own direction."""
        # A ship between two stars of a line is at its stop of None.
        stops = [None if isinstance(self.start, Waypoint) and None in self.way.stops else self.start, self.end]
        hexes = self.way.hexes
        if len(self.way.stops) <= 2:
            return stops, hexes
        first, last = sorted(map(self.way.stops.index, stops))
        step = 1 if self.way.stops[last] == self.end else -1
        return self.way.stops[first : last + 1][::step], hexes[first:last][::step]


@dataclass(eq=False)
class Approach:
    """A part of a route: the legs from a stop's system to its place. A `via` stop has none."""

    stop: Stop
    legs: Sequence[Any]
    course: Course
    cost: Cost
    """With any stay."""
    onward: Any
    """The `ShipState` in which the ship goes on. None at the destination."""
    stay_credits: int = 0


Part = Hop | Approach
Parts = list[Any]


def cost_of(parts: Parts) -> Cost:
    return reduce(Cost.plus, [part.cost for part in parts], NO_COST)
