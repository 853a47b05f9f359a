"""The first route to each system, from the labelled search with no goal."""

from collections import Counter
from math import inf
from typing import Any

from leygate.engine import tuning
from leygate.engine.search.costs import Cost
from leygate.engine.search.graph import Graph
from leygate.engine.search.labels import Label, LabelSearch
from leygate.engine.search.links import Stage
from leygate.engine.search.paths import Path
from leygate.engine.search.ranking import WEIGHTINGS, Limits, Tiers, rank
from leygate.engine.search.reserve import Reserves
from leygate.engine.search.stops import Stop
from leygate.engine.search.weights import Weights
from leygate.engine.wire.trips import Objective


class ReachSearch:
    def __init__(self, graph: Graph, stage: Stage, start: Path, tiers: Tiers, objective: Objective) -> None:
        self.graph, self.stage, self.start, self.tiers, self.objective = graph, stage, start, tiers, objective
        self._reserves = Reserves(graph.travel, graph.links)
        self.routes: dict[str, Path] = {}
        self.ranks: dict[str, Any] = {}

    def search(self, systems: list[str]) -> None:
        """Tier by tier, for those of the systems that have no route yet."""
        for limits, purse in self.tiers.searches(self.graph.most):
            _Flood(self, limits, purse, self.objective).search([each for each in systems if each not in self.routes])
            if purse < inf:
                # Where labels are few, a slow way that the purse covers may have found no room.
                _Flood(self, limits, purse, "cheapest").search([each for each in systems if each not in self.routes])

    def consider(self, path: Path, purse: float) -> None:
        """A path that has just got to a system."""
        stop = Stop(path.place, "", self.graph.travel.place_of(path.place))
        tiers = self.tiers._replace(reserve=self._reserves.wanted(stop.place))
        for approach in self.graph.approaches(path.state, stop, tiers.reserve, path.last):
            route = path.then(approach)
            ranked = rank(tiers.estimate(route.cost, approach.course.fuel_left), self.objective)
            if route.cost.credits <= purse and ranked <= self.ranks.setdefault(path.place, ranked):
                self.routes[path.place], self.ranks[path.place] = route, ranked


class _Flood(LabelSearch):
    """Labels leave the queue in the order of the ranking itself, since no route ranks better for going further."""

    def __init__(self, reach: ReachSearch, limits: Limits, purse: float, objective: Objective) -> None:
        graph = reach.graph
        super().__init__([reach.stage], [Weights(graph, WEIGHTINGS[objective]._replace(risk_minutes=0), limits)])
        self._reach, self._purse, self._objective = reach, purse, objective
        share = tuning.LABELS_FOR_A_REACH // (len(graph.services) * max(1, len(graph.states)))
        self._room = min(max(1, share), tuning.MOST_LABELS_A_NODE)
        self._taken: Counter[Any] = Counter()

    def search(self, unsettled: list[str]) -> None:
        wanted, ranks = set(unsettled), self._reach.ranks
        for promise, label in self._in_order(self._reach.start):
            while unsettled and unsettled[-1] in ranks and ranks[unsettled[-1]] <= promise:
                unsettled.pop()
            if not unsettled:
                return
            path = label.path
            self._taken[label.state, path.place] += 1
            if self._taken[label.state, path.place] > self._room:
                continue
            if (
                not label.preparation
                and path.place in wanted
                and not (path.place in ranks and ranks[path.place] <= promise)
            ):
                self._reach.consider(path, self._purse)
            # A way made for reaching a stop of the request leads no further.
            if not path.last or path.last.way.serves(self._reach.stage.origin, None):
                self._extend(label)

    def _promise(self, label: Label) -> Any:
        if label.cost.credits > self._purse or self._taken[label.state, label.path.place] >= self._room:
            return None
        return rank(self._reach.tiers.estimate(label.cost), self._objective)

    def _marks(self, weight: int, cost: Cost) -> tuple[Any, ...]:
        credits, risk = cost.credits if self._reach.tiers.purse < inf else 0, cost.risk * (self._objective == "best")
        return weight, credits, risk, cost.check.difficulty if cost.check else 0
