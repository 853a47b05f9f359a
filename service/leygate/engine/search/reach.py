"""The first route to each system, from the labelled search with no goal."""

from math import inf
from typing import Any

from leygate.engine import tuning
from leygate.engine.search.costs import Cost
from leygate.engine.search.edges import Approach, Preparation
from leygate.engine.search.graph import Graph
from leygate.engine.search.labels import LabelSearch, Marks, Node
from leygate.engine.search.links import Stage
from leygate.engine.search.paths import Path
from leygate.engine.search.ranking import Limits, Tiers, rank
from leygate.engine.search.stops import Stop
from leygate.engine.search.weights import Weights
from leygate.remembering import remembered


class ReachSearch(LabelSearch):
    """Labels leave the queue in the order of the ranking itself, since no route ranks better for going further."""

    def __init__(self, graph: Graph, stage: Stage, tiers: Tiers, limits: Limits, objective: Any) -> None:
        weighting = limits.weighting(objective, graph.most)._replace(risk_minutes=0)
        super().__init__([stage], Weights(graph, weighting), limits.purse)
        self._tiers, self._objective = tiers, objective
        share = tuning.LABELS_FOR_A_REACH // (len(self._graph.services) * max(1, len(self._graph.states)))
        self._room = min(max(1, share), tuning.MOST_LABELS_A_NODE)

    def first_routes(self, start: Path, systems: set[str]) -> dict[str, Path]:
        """To each of these systems that has one."""
        self._unreached, found, routes = systems, dict[str, Path](), self.routes(start)
        while systems and (route := next(routes, None)):
            found.setdefault(route.place, route)
            systems.discard(route.place)
        return found

    def _approaches(self, path: Path) -> list[Approach]:
        # A plan ends the first time that it gets to its destination, even if it could come back with more fuel.
        if path.place not in self._unreached or path.systems.count(path.place) > 1:
            return []
        place = self._graph.travel.place_of(path.place)
        stop = Stop(path.place, "", place, reserve=self._graph.reserves.wanted(place))
        return self._graph.approaches(path.state, stop, path.last)

    def _ride_on(self, so_far: int, path: Path, preparation: Preparation) -> None:
        """A way made for reaching a stop of the request leads no further."""
        if not path.last or path.last.way.serves(self._stages[0].origin, None):
            super()._ride_on(so_far, path, preparation)

    def _is_beaten(self, node: Node, marks: Marks, turns: Any = None) -> bool:
        """Or its node has no more room."""
        return len(self._kept[node]) >= self._room or super()._is_beaten(node, marks, turns)

    def _promise(self, weight: int, cost: Cost, node: Node) -> Any:
        return self._rank(cost)

    @remembered
    def _rank(self, cost: Cost) -> Any:
        return rank(self._tiers.estimate(cost), self._objective)

    def _marks(self, weight: int, cost: Cost) -> Marks:
        credits, risk = cost.credits if self._tiers.purse < inf else 0, cost.risk * (self._objective == "best")
        return weight, credits, risk, cost.check.difficulty if cost.check else 0
