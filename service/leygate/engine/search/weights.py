"""The graph as one search sees it: the edges that its limits admit, with their weights."""

from collections.abc import Hashable, Iterable
from typing import Any

from leygate.engine.search.costs import NEVER, PARTS, Cost, Weighting
from leygate.engine.search.edges import Approach, Preparation, ReadyShip, Ride, ShipState
from leygate.engine.search.graph import Graph
from leygate.engine.search.links import Where
from leygate.engine.search.ranking import Limits
from leygate.remembering import remembered


class Weights:
    def __init__(self, graph: Graph, weighting: Weighting, limits: Limits) -> None:
        self.graph, self.limits, self._weighting = graph, limits, weighting
        self._a_part = weighting.weigh(Cost(minutes=1)) // PARTS

    @remembered
    def of(self, edge: Preparation | Ride | Approach) -> int:
        """NEVER for one that the limits bar. That of a ride leaves out its length."""
        is_too_hard = isinstance(edge, Ride) and self.graph.difficulty(edge) > self.limits.ceiling
        return self._weighting.weigh(edge.cost) if not is_too_hard and self.limits.admit(edge.cost) else NEVER

    def preparations_from(self, state: ShipState, place: Where) -> list[tuple[int, Preparation]]:
        return [(self.of(each), each) for each in self.graph.preparations(state, place) if self.of(each) < NEVER]

    def rides_from(self, ready: ReadyShip, ways: Iterable[Any]) -> list[Any]:
        """For each of a stage's `ways_from`, each ride along it: its weight, the ride, and then the same fields."""
        found = []
        for way, hexes, ends in ways:
            for ride, boarding, rate in self._rides(ready, way.kind):
                found.append((boarding + hexes * rate, ride, way, hexes, ends))
        return found

    @remembered
    def rides_into(self, state: ShipState, kind: Hashable) -> list[Any]:
        return self._weighed(self.graph.rides_into[state][kind])

    @remembered
    def preparations_into(self, ready: ReadyShip, services: Any) -> Any:
        """The least weight from each state."""
        least: dict[ShipState, int] = {}
        for service in services:
            for each in self.graph.preparations_into[ready][service]:
                least[each.before] = min(self.of(each), least.get(each.before, NEVER))
        return least.items()

    @remembered
    def _rides(self, ready: ReadyShip, kind: Hashable) -> list[Any]:
        return self._weighed(self.graph.rides(ready, kind))

    def _weighed(self, rides: list[Ride]) -> list[Any]:
        """Each that is admitted, with its weight and that of a hex."""
        return [
            (ride, self.of(ride), self._a_part * round(ride.minutes_a_hex * PARTS))
            for ride in rides
            if self.of(ride) < NEVER
        ]
