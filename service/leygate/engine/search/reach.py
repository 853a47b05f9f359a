"""The first route to each system, from the labelled search with no goal."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice, product
from math import inf
from typing import Any

from leygate.engine import tuning
from leygate.engine.odds.counts import count_passing
from leygate.engine.search.costs import Cost
from leygate.engine.search.edges import Approach, Preparation
from leygate.engine.search.graph import Graph
from leygate.engine.search.labels import LabelSearch, Marks, Node
from leygate.engine.search.links import Link, Stage
from leygate.engine.search.nearest import Trail, nearest_first
from leygate.engine.search.paths import Path
from leygate.engine.search.ranking import Limits, Tiers
from leygate.engine.search.stops import Stop
from leygate.engine.search.weights import Weights
from leygate.remembering import remembered


class ReachSearch(LabelSearch):
    """Labels leave the queue in the order of the ranking itself, since no route ranks better for going further."""

    def __init__(self, graph: Graph, stage: Stage, tiers: Tiers, limits: Limits, objective: Any) -> None:
        weighting = limits.weighting(objective, graph)._replace(risk_minutes=0)
        super().__init__([stage], Weights(graph, weighting), limits.purse)
        self._stage = stage
        self._tiers = tiers
        self._objective = objective
        share = tuning.LABELS_FOR_A_REACH // (len(graph.stand_ins) * len(graph.states) or 1)
        self.room = min(max(1, share), tuning.MOST_LABELS_A_NODE)

    def first_routes(self, start: Path, systems: set[str]) -> dict[str, Path]:
        """To each of these systems that has one."""
        # To find that no link leads to a system, it would have to search all the others, in every state.
        linked = (trail.place for trail in self.soonest_first(start) if trail.place in systems)
        self._unreached = set(islice(linked, len(systems)))
        found = dict[str, Path]()
        routes = self.routes(start)
        while self._unreached and (route := next(routes, None)):
            found.setdefault(route.place, route)
            self._unreached.discard(route.place)
        return found

    def soonest_first(self, start: Path) -> Iterator[Trail]:
        """Each system, with the least time that a route to it could take: with the best of dice, and no stop."""
        least: dict[Hashable, float] = defaultdict(lambda: inf)
        ready_at_first = [each.ready for each in self._graph.preparations(start.state, start.place)]
        for ready, kind in product([*ready_at_first, *self._graph.preparations_into], self._graph.links.longest):
            for ride, *_ in self._weights.rides(ready, kind):
                time = count_passing(ride.move).time
                is_a_line = self._graph.links.longest[kind].hexes
                least[kind] = min(least[kind], ride.minutes_a_hex * time.least / time.mean if is_a_line else time.least)

        def length(link: Link, end: str) -> float:
            is_barred = link.is_wrong_way or end in self._stage.avoid
            return inf if is_barred else sum(map(least.__getitem__, link.way.kinds)) * (link.hexes or 1)

        return nearest_first(self._graph.links, start.place, length)

    def _approaches(self, path: Path) -> list[Approach]:
        # A plan ends the first time that it gets to its destination, even if it could come back with more fuel.
        if path.place not in self._unreached or path.systems.count(path.place) > 1:
            return []
        return self._graph.approaches(path.state, self._stop_at(path.place), path.last)

    @remembered
    def _stop_at(self, system: str) -> Stop:
        place = self._graph.travel.place_of(system)
        return Stop(system, "", place, reserve=self._graph.reserves.wanted(place))

    def _ride_on(self, so_far: int, path: Path, preparation: Preparation) -> None:
        """A way made for reaching a stop of the request leads no further."""
        if not path.last or path.last.way.serves(self._stage.origin, None):
            super()._ride_on(so_far, path, preparation)

    def _promise(self, weight: int, cost: Cost, node: Node) -> Any:
        return self._rank(cost)

    @remembered
    def _rank(self, cost: Cost) -> Any:
        return self._tiers.estimated_rank(cost, self._objective)

    def _marks(self, weight: int, cost: Cost) -> Marks:
        credits = cost.credits if self._tiers.purse < inf else 0
        risk = cost.risk * (self._objective == "best")
        return weight, credits, risk, cost.misses_reserve, cost.check.difficulty if cost.check else 0
