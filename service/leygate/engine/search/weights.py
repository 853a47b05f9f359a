"""The graph as one search sees it: the edges that it may use, with their weights."""

from collections.abc import Hashable
from typing import Any

from leygate.engine.search.costs import NEVER, PARTS, Cost, Weighting
from leygate.engine.search.edges import Approach, Preparation, ReadyShip, Ride, ShipState
from leygate.engine.search.graph import Graph
from leygate.engine.search.links import Where
from leygate.engine.search.stops import Stop
from leygate.remembering import remembered


class Weights:
    def __init__(self, graph: Graph, weighting: Weighting) -> None:
        self.graph, self.weighting = graph, weighting
        self._a_part = weighting.weigh(Cost(minutes=1)) // PARTS

    @remembered
    def of(self, edge: Preparation | Ride | Approach) -> int:
        """NEVER for one that is barred. That of a ride leaves out its length."""
        difficulty = self.graph.difficulty(edge) if isinstance(edge, Ride) else 0
        return self.weighting.weigh(edge.cost) if self.weighting.admits(edge.cost, difficulty) else NEVER

    @remembered
    def along(self, ride: Ride, hexes: int) -> int:
        return self.of(ride) + hexes * self._a_part * round(ride.minutes_a_hex * PARTS)

    def preparations_from(self, state: ShipState, place: Where) -> list[tuple[int, Preparation]]:
        return [(self.of(each), each) for each in self.graph.preparations(state, place) if self.of(each) < NEVER]

    def approaches(self, state: ShipState, stop: Stop, came_by: Any) -> list[Approach]:
        return [each for each in self.graph.approaches(state, stop, came_by) if self.of(each) < NEVER]

    @remembered
    def rides_into(self, state: ShipState, kind: Hashable) -> list[Any]:
        """Each with its weight, and that of a hex."""
        rides = [ride for ride in self.graph.rides_into[state][kind] if self.of(ride) < NEVER]
        return [(ride, self.of(ride), self.along(ride, 1) - self.of(ride)) for ride in rides]

    @remembered
    def preparations_into(self, ready: ReadyShip, services: Any) -> Any:
        """The least weight from each state."""
        least: dict[ShipState, int] = {}
        for service in services:
            for each in self.graph.preparations_into[ready][service]:
                least[each.before] = min(self.of(each), least.get(each.before, NEVER))
        return least.items()
