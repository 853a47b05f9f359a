"""A route so far, as a search builds it from its start."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from leygate.engine.rules.moves import Way
from leygate.engine.search.costs import NO_COST, Cost
from leygate.engine.search.edges import Approach, Part, Ride
from leygate.engine.search.links import Where
from leygate.engine.wire.trips import MAX_LEGS


@dataclass(slots=True, eq=False)
class Path:
    state: Any
    """A `ShipState`, or None once the route is whole."""
    place: Where
    stage: int = 0
    cost: Cost = NO_COST
    bought: frozenset[Hashable] = frozenset()
    """What the ways whose fees have been paid sell."""
    turns: tuple[Any, ...] = ()
    """Each way that it takes, and where it leaves it. Paths with the same turns are one route, whatever they buy."""
    systems: tuple[Any, ...] = ()
    """Those that it has been to since the last stop of the trip."""
    doubles_back: bool = False
    """It has come to some system twice between two stops."""
    before: Any = None
    last: Any = None
    """The part that led here from the path before."""

    def then(self, part: Part) -> "Path":
        path = Path(None, self.place, self.stage, self.cost, self.bought, self.turns, (), self.doubles_back, self, part)
        if isinstance(part, Approach):
            path.state = part.onward
            path.stage = self.stage + 1
            path.cost = self.cost.plus(part.cost)
            # The legs up to a call share one check, and those after it another.
            path.cost = path.cost.settled() if part.stop.place else path.cost
            return path
        hop = path.last = part._replace(ride=self.as_offered(part.ride, part.way)) if self.bought else part
        path.state = hop.ride.end
        path.place = hop.end
        path.cost = self.cost.plus(hop.cost)
        if hop.ride.cost.fees:
            path.bought |= {hop.way.sells or hop.way}
        # A longer route is never listed, and to keep all of its past at each hop would fill the memory.
        path.turns = *self.turns[-MAX_LEGS : -1 if hop.way is self.line else None], (hop.way, hop.end)
        path.systems = *self.systems[-MAX_LEGS:-1], *hop.stretch()[0]
        path.doubles_back |= len(set(path.systems)) < len(path.systems)
        return path

    def as_offered(self, ride: Ride, way: Way) -> Any:
        """A fee is paid once."""
        return ride.when_bought if ride.when_bought and (way.sells or way) in self.bought else ride

    @property
    def line(self) -> Way | None:
        """The one that it has just ridden, if any."""
        way = getattr(self.last, "way", None)
        return way if way and len(way.stops) > 2 else None

    def parts(self) -> list[Part]:
        parts = []
        path = self
        while path.before:
            parts.append(path.last)
            path = path.before
        return parts[::-1]
