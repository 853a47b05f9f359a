"""The graph as one search sees it: the edges that it may use, with their weights."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any

from leygate.engine.search.costs import NEVER, PARTS, Cost, Weighting
from leygate.engine.search.edges import Approach, Preparation, ReadyShip, Ride, ShipState
from leygate.engine.search.graph import Graph
from leygate.remembering import remembered


class Weights:
    def __init__(self, graph: Graph, weighting: Weighting) -> None:
        self.graph = graph
        self.weighting = weighting
        self._a_part = weighting.weigh(Cost(minutes=1)) // PARTS
        self.rides_into: dict[Hashable, Any] = {}
        """For each kind of way and each state: each ride after its difficulty, as a tree follows it backward."""

    @remembered
    def of(self, edge: Preparation | Ride | Approach) -> int:
        """NEVER for one that is barred. That of a ride leaves out its length."""
        return self.weighting.weigh(edge.cost) if self.weighting.admits(edge.cost) else NEVER

    def admitted(self, edges: Iterable[Any]) -> list[Any]:
        """Each after its weight."""
        return [(weight, edge) for edge in edges if (weight := self.of(edge)) < NEVER]

    @remembered
    def rides(self, ready: ReadyShip, kind: Hashable) -> list[Any]:
        """Each that is admitted, with its difficulty, its weight and that of a hex."""
        found = []
        for weight, ride in self.admitted(self.graph.rides(ready, kind)):
            found.append((ride, self.graph.difficulty(ride), weight, self._a_part * round(ride.minutes_a_hex * PARTS)))
        return found

    def rides_from(self, ready: ReadyShip, ways: Iterable[Any], ceiling: float) -> list[Any]:
        """For each of a stage's `ways_from`, each ride along it: its weight, the ride, and then the same fields."""
        found = []
        for way, hexes, ends in ways:
            for ride, difficulty, boarding, a_hex in self.rides(ready, way.kind):
                if difficulty <= ceiling:
                    found.append((boarding + hexes * a_hex, ride, way, hexes, ends))
        return found

    def add_rides_into(self, kind: Hashable) -> None:
        found = self.rides_into[kind] = defaultdict(list)
        for ready in self.graph.preparations_into:
            preparations = self._preparations_into(ready)
            for ride, difficulty, boarding, a_hex in self.rides(ready, kind):
                found[ride.end].append((difficulty, (ride, boarding, a_hex, preparations)))

    @remembered
    def _preparations_into(self, ready: ReadyShip) -> Any:
        """For each system that stands in for others: the least weight from each state."""
        found = {}
        for system, services in self.graph.services.items():
            least: dict[ShipState, int] = {}
            for service in services:
                for each in self.graph.preparations_into[ready][service]:
                    least[each.before] = min(self.of(each), least.get(each.before, NEVER))
            found[system] = list(least.items())
        return found
