"""Growing a chain from its first attempts, only as far as the figures need."""

from bisect import bisect_left
from collections.abc import Hashable
from heapq import heappop, heappush
from math import fsum
from typing import Any

from leygate.engine.journeys.chain import Chain
from leygate.engine.journeys.nodes import ARRIVED, Change, Edge, Straying
from leygate.engine.odds.route_odds import Outset

_RAREST_NODE = 1e-4
# The chain grows until no more than this share of the arrivals are at nodes that lead nowhere.
_UNFOLLOWED = 0.0005
# Once it has so many edges, likes stand in for the rarer mishaps, as long as those come to no more than this chance.
_ROOM = 2500
_STOOD_IN_FOR = 0.03
_STEPS_AN_EDGE = 25


class Growth:
    """The likeliest node of the frontier gets its edges first.

    A mishap that is too rare to follow has a *stand-in*: the same mishap, with the same stores and at the same stage,
    on the leg that is most nearly as far from the next stop. Any other node of the frontier counts as arrival.
    """

    def __init__(self, chain: Chain, outset: Outset) -> None:
        self._chain, self._condition, self._budget = chain, outset.condition, outset.sums.budget
        self._followed: dict[Hashable, list[tuple[float, int]]] = {}
        self._shares: dict[Change | None, float] = {None: 1}
        self._room = _ROOM

    def solved(self, starts: list[int]) -> Any:
        """The chain's `Equations`, once it is large enough for the journeys from these nodes.

        Growing misses the chance that comes round again to a node, so the solved visits say where to go on.
        """
        # It imports numpy, which most requests do without.
        from leygate.engine.journeys.equations import Equations

        chain, chances, least = self._chain, dict.fromkeys(starts, 1.0), _RAREST_NODE
        while True:
            self._grow(chances, least)
            stand_ins = self._stand_ins()
            equations = Equations(chain, stand_ins, self._condition, self._budget)
            visits = equations.by_node(equations.visits(starts)) if chain.frontier else []
            chances = {node: visits[node] for node in chain.frontier}
            stood_in_for = fsum([chances[edge.source] for edge in stand_ins])
            if stood_in_for > _STOOD_IN_FOR:
                self._room = len(chain.edges) * 3 // 2
            elif not chances or fsum(chances.values()) - stood_in_for <= _UNFOLLOWED * visits[ARRIVED]:
                return equations
            least /= 3

    def _grow(self, chances: dict[int, float], least: float) -> None:
        chain, queue = self._chain, sorted([(-chance, node) for node, chance in chances.items()])
        while queue and -queue[0][0] >= least:
            number = heappop(queue)[1]
            node = chain.frontier.get(number)
            if isinstance(node, Straying):
                likes = self._followed.setdefault(_likeness(node), [])
                if likes and len(chain.edges) > self._room and not node.step.is_planned:
                    continue
                likes.append((node.step.minutes, number))
            edges = chain.expand(number, chances[number]) if node else []
            self._budget.odds(_STEPS_AN_EDGE * len(edges))
            for edge in edges:
                if edge.target in chain.frontier:
                    more = chances[number] * edge.chance * self._share(edge.change)
                    chances[edge.target] = chances.get(edge.target, 0) + more
                    heappush(queue, (-chances[edge.target], edge.target))

    def _stand_ins(self) -> list[Edge]:
        for likes in self._followed.values():
            likes.sort()
        edges = []
        for number, node in self._chain.frontier.items():
            if isinstance(node, Straying) and self._followed.get(_likeness(node)):
                likes, minutes = self._followed[_likeness(node)], node.step.minutes
                at = bisect_left(likes, (minutes, 0))
                distances = [(abs(other - minutes), like) for other, like in likes[max(0, at - 1) : at + 1]]
                edges.append(Edge(number, min(distances)[1], 1.0))
        return edges

    def _share(self, change: Change | None) -> float:
        """Of the ships that are as they set out."""
        if change and change not in self._shares:
            self._shares[change] = fsum(change.chances(self._condition).values())
        return self._shares[change]


def _likeness(node: Straying) -> Hashable:
    return node.mishap, node.step.stage, node.step.stores or node.step
