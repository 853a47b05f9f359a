"""The first route to each system, from the labelled search with no goal."""

from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import Any

from leygate.engine import tuning
from leygate.engine.search.costs import NEVER, Cost
from leygate.engine.search.labels import Label, LabelSearch
from leygate.engine.search.links import Stage
from leygate.engine.search.paths import Path
from leygate.engine.search.ranking import Tiers, rank
from leygate.engine.search.reserve import Reserves
from leygate.engine.search.stops import Stop
from leygate.engine.search.weights import Weights
from leygate.engine.wire.trips import Objective

_WORST: Any = ((inf,),)


class ReachSearch(LabelSearch):
    """Labels leave the queue in the order of the ranking itself, since no route ranks better for going further."""

    def __init__(self, stage: Stage, weights: Weights, tiers: Tiers, purse: float, objective: Objective) -> None:
        super().__init__([stage], weights)
        self._graph, self._tiers, self._purse, self._objective = weights.graph, tiers, purse, objective
        self._reserves = Reserves(self._graph.travel, stage.links)
        share = tuning.LABELS_FOR_A_REACH // (len(self._graph.services) * max(1, len(self._graph.states)))
        self._room = min(max(1, share), tuning.MOST_LABELS_A_NODE)
        self._taken: Counter[Any] = Counter()

    def routes(self, start: Path, systems: list[str]) -> dict[str, Path]:
        """To each of these systems that has one."""
        unsettled, ranks, found = list(systems), dict.fromkeys(systems, _WORST), {}
        for promise, label in self._in_order(start):
            while unsettled and ranks[unsettled[-1]] <= promise:
                unsettled.pop()
            if not unsettled:
                break
            path = label.path
            self._taken[0, label.state, path.place] += 1
            may_win = not label.preparation and promise < ranks.get(path.place, promise)
            # A plan ends the first time that it gets to its destination, even if it could come back with more fuel.
            if may_win and not (path.place in found and _has_come_back(path)):
                for ranked, route in self._endings(path):
                    if ranked < ranks[path.place]:
                        ranks[path.place], found[path.place] = ranked, route
            # A way made for reaching a stop of the request leads no further.
            if not path.last or path.last.way.serves(self._stages[0].origin, None):
                self._extend(label)
        return found

    def _endings(self, path: Path) -> Iterator[tuple[Any, Path]]:
        """Each whole route that ends where a path has got to, with its rank."""
        stop = Stop(path.place, "", self._graph.travel.place_of(path.place))
        tiers = self._tiers._replace(reserve=self._reserves.wanted(stop.place))
        for approach in self._graph.approaches(path.state, stop, tiers.reserve, path.last):
            route = path.then(approach)
            if route.cost.credits <= self._purse and self._weights.of(approach) < NEVER:
                yield rank(tiers.estimate(route.cost, approach.course.fuel_left), self._objective), route

    def _is_beaten(self, node: Any, marks: tuple[Any, ...], label: Label | None = None) -> bool:
        """Or its node has no more room."""
        return self._taken.get(node, 0) >= self._room or super()._is_beaten(node, marks, label)

    def _promise(self, label: Label) -> Any:
        if label.cost.credits > self._purse:
            return None
        return rank(self._tiers.estimate(label.cost), self._objective)

    def _marks(self, weight: int, cost: Cost) -> tuple[Any, ...]:
        credits, risk = cost.credits if self._tiers.purse < inf else 0, cost.risk * (self._objective == "best")
        return weight, credits, risk, cost.check.difficulty if cost.check else 0


def _has_come_back(path: Path) -> bool:
    hops: list[Any] = path.parts()
    return any(path.place in hop.stretch().stops for hop in hops[:-1])
