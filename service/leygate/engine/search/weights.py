"""The graph as one search sees it: the edges that its limits admit, with their weights."""

from collections.abc import Collection, Hashable, Iterator
from math import inf
from typing import Any

from leygate.engine.search.costs import NEVER, PARTS, Cost, Weighting
from leygate.engine.search.edges import Approach, Preparation, ReadyShip, Ride, ShipState
from leygate.engine.search.graph import Graph
from leygate.engine.search.links import Link, Stage, Where
from leygate.engine.search.ranking import Limits
from leygate.remembering import remembered

_ENDS_A_STEP = 8


class Weights:
    def __init__(self, graph: Graph, weighting: Weighting, limits: Limits) -> None:
        self.graph, self.limits, self._weighting = graph, limits, weighting
        self._ceiling = limits.ceilings[0] if limits.ceilings else inf
        self._a_part = weighting.weigh(Cost(minutes=1)) // PARTS

    @remembered
    def of(self, edge: Preparation | Ride | Approach) -> int:
        """NEVER for one that the limits bar. That of a ride leaves out its length."""
        is_too_hard = isinstance(edge, Ride) and self.graph.difficulty(edge) > self._ceiling
        return self._weighting.weigh(edge.cost) if self.limits.admit(edge.cost) and not is_too_hard else NEVER

    def of_a_hex(self, ride: Ride) -> int:
        return self._a_part * round(ride.minutes_a_hex * PARTS)

    @remembered
    def preparations_from(self, state: ShipState, place: Where) -> list[tuple[int, Preparation]]:
        return [(self.of(each), each) for each in self.graph.preparations(state, place) if self.of(each) < NEVER]

    def rides_from(
        self, ready: ReadyShip, links: list[Link], stage: Stage, passed: Collection[str] = ()
    ) -> Iterator[tuple[int, Ride, Link, int, list[str]]]:
        """Each that begins with one of these links: with its weight, its hexes, and the systems where it may end."""
        for link in links:
            for ride in self.graph.rides(ready, link.way.kind):
                if (weight := self.of(ride)) < NEVER:
                    for hexes, ends in stage.rides_along(link, passed):
                        yield weight + (hexes and hexes * self.of_a_hex(ride)), ride, link, hexes, ends

    @remembered
    def rides_into(self, state: ShipState, kind: Hashable) -> list[tuple[Ride, int, int]]:
        """Each with its weight, and that of a hex."""
        rides = self.graph.rides_in[state, kind]
        return [(ride, self.of(ride), self.of_a_hex(ride)) for ride in rides if self.of(ride) < NEVER]

    @remembered
    def preparations_into(self, ready: ReadyShip, services: Any) -> list[tuple[ShipState, int]]:
        """The least weight from each state."""
        least: dict[ShipState, int] = {}
        for service in services:
            for each in self.graph.preparations_in[ready][service]:
                if self.of(each) < least.get(each.before, NEVER):
                    least[each.before] = self.of(each)
        return list(least.items())
