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
    before: Any = None
    last: Any = None
    """The part that led here from the path before."""

    def then(self, part: Part) -> "Path":
        if isinstance(part, Approach):
            # The legs up to a call share one check, and those after it another.
            cost = self.cost.plus(part.cost)
            cost = cost.settled() if part.stop.place else cost
            return Path(part.onward, self.place, self.stage + 1, cost, self.bought, self.turns, self, part)
        hop = part._replace(ride=self.as_offered(part.ride, part.way)) if self.bought else part
        bought = self.bought | {hop.way.sells or hop.way} if hop.ride.cost.fees else self.bought
        # A longer route is never listed, and to keep all its turns at each hop would fill the memory.
        turns = *self.turns[-MAX_LEGS : -1 if hop.way is self.line else None], (hop.way, hop.end)
        return Path(hop.ride.end, hop.end, self.stage, self.cost.plus(hop.cost), bought, turns, self, hop)

    def as_offered(self, ride: Ride, way: Way) -> Any:
        """A fee is paid once."""
        return ride.when_bought if ride.when_bought and (way.sells or way) in self.bought else ride

    @property
    def line(self) -> Way | None:
        """The one that it has just ridden, if any."""
        way = getattr(self.last, "way", None)
        return way if way and len(way.stops) > 2 else None

    def doubles_back(self) -> bool:
        """It comes to some system twice between two stops of the trip."""
        passed: set[str] = set()
        for part in self.parts():
            if isinstance(part, Approach):
                passed.clear()
                continue
            first, *others = part.stretch().stops
            if passed.intersection(others):
                return True
            passed.update([first, *others])
        return False

    def parts(self) -> list[Part]:
        parts, path = [], self
        while path.before:
            parts.append(path.last)
            path = path.before
        return parts[::-1]
