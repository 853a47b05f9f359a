"""A lower bound on what a path has still to buy."""

from collections.abc import Iterable
from heapq import heappop, heappush
from typing import Any

from leygate.engine.rules.moves import Way
from leygate.engine.search.network import Network
from leygate.engine.search.tolls import Terms


class Fees:
    """The least that purchases come to on the way to a stage's end, by Dijkstra's algorithm over whole ways.

    A sweep counts purchases as free, since a path may have made them already. But a path gains from what it has
    bought only by riding such a way again, and after the last of those it pays for each way that it boards.
    """

    def __init__(self, network: Network, terms: Terms, target: str) -> None:
        prices: dict[Any, int] = {}
        for stance in network.stances:
            for kind, rides in stance.rides_in.items():
                for ride in rides:
                    if terms.admit(ride.toll):
                        prices[kind] = min(ride.price, prices.get(kind, ride.price))
        self._at_system: dict[Any, int] = {}
        self._aboard: dict[Way, int] = {}
        # An open way could get round any fee.
        queue = [] if any(way.kind in prices for way in network.links.open) else [(0, target)]
        while queue:
            credits, system = heappop(queue)
            if system in self._at_system:
                continue
            self._at_system[system] = credits
            for way, _ in network.links.at[system]:
                if way not in self._aboard:
                    self._aboard[way] = credits
                    for stop in filter(None, way.stops) if way.kind in prices else ():
                        heappush(queue, (credits + prices[way.kind], stop))
        network.budget.search(len(self._aboard))

    def to_go(self, system: str | None, paid_for: Iterable[Way]) -> int:
        known = [self._at_system.get(system), *[self._aboard.get(way) for way in paid_for]]
        return min([credits for credits in known if credits is not None], default=0)
