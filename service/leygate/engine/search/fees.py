"""A lower bound on what a path has still to buy."""

from heapq import heappop, heappush
from typing import Any

from leygate.engine.rules.moves import Way
from leygate.engine.search.ceilings import Ceiling
from leygate.engine.search.labels import Label
from leygate.engine.search.network import Network


class Fees:
    """The least that purchases come to on the way to a stage's end, by Dijkstra's algorithm over whole ways.

    The other bounds count purchases as free, since a path may have made them already. But a path gains from what it
    has bought only by riding such a way again, and after the last of those it pays for each way that it boards.
    """

    def __init__(self, network: Network, ceiling: Ceiling, target: Any) -> None:
        prices: dict[Any, int] = {}
        for stance in network.stances.values():
            for kind, boardings in stance.arrivals.items():
                for boarding in boardings:
                    if ceiling.admits(boarding.toll):
                        prices[kind] = min(boarding.price, prices.get(kind, boarding.price))
        self._at_system: dict[Any, int] = {}
        self._aboard: dict[Way, int] = {}
        queue = [(0, target)]
        while queue:
            credits, system = heappop(queue)
            if system in self._at_system:
                continue
            self._at_system[system] = credits
            for way, _ in network.calls[system]:
                if way in self._aboard:
                    continue
                self._aboard[way] = credits
                network.budget.search(len(way.stops))
                if way.kind in prices:
                    for stop in filter(None, way.stops):
                        heappush(queue, (credits + prices[way.kind], stop))

    def to_go(self, label: Label) -> int:
        assert label.run
        known = [self._aboard.get(way) for way in (label.run.way, *label.run.bought)]
        known.append(self._at_system.get(label.system))
        return min([credits for credits in known if credits is not None], default=0)
