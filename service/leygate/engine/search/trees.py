"""The trees of one trip: one for each stage and weighting."""

from collections.abc import Sequence
from math import inf

from leygate.engine.search.costs import Weighting
from leygate.engine.search.edges import Parts, ShipState, cost_of
from leygate.engine.search.graph import Graph
from leygate.engine.search.links import Stage, Where
from leygate.engine.search.ranking import Limits, Tiers
from leygate.engine.search.tree import RouteTree
from leygate.engine.search.weights import Weights
from leygate.remembering import forget, remembered


class RouteTrees:
    """A tree is made when it is first needed, and then serves every route and every later attempt."""

    def __init__(self, graph: Graph, stages: Sequence[Stage]) -> None:
        self.graph = graph
        self.stages = stages
        self._states = 0
        trip = graph.travel.trip
        self._checks_only_break_ties = trip.objective in ("fastest", "cheapest") and not (trip.carry_on or trip.compare)

    def searches(self, tiers: Tiers) -> list[Limits]:
        """The limits of a search in each tier, best first. Ask this before asking for a tree."""
        self._take_in_new_states()
        return tiers.searches(frozenset(self.graph.measures))

    def _take_in_new_states(self) -> bool:
        """A ship that sets out anew may get into new states. A tree must hold them all, so old trees are dropped."""
        has_new = self._states < len(self.graph.states)
        while self._states < len(self.graph.states):
            for stage in self.stages:
                self.graph.approaches(self.graph.states[self._states], stage.stop)
            self._states += 1
            forget(self)
        return has_new

    @remembered
    def weights(self, weighting: Weighting) -> Weights:
        return Weights(self.graph, weighting)

    @remembered
    def tree(self, stage: int, weighting: Weighting, ceiling: float) -> RouteTree:
        """The ceiling holds until the next call."""
        following = None
        if stage + 1 < len(self.stages):
            following = self.tree(stage + 1, weighting, inf if self.stages[stage].stop.place else ceiling)
        return RouteTree(self.weights(weighting), self.stages[stage], ceiling, following)

    @remembered
    def ways_on(self, state: ShipState, place: Where, stage: int, weighting: Weighting) -> list[Parts]:
        """The lightest way to the next call, then the lightest with an easier shared check than that, and so on.

        A shared check does not add up hop by hop, so no weight can hold it. Each ceiling on it has a tree instead.
        """
        found: list[Parts] = []
        hardest = inf
        for ceiling in self.graph.ceilings():
            if ceiling < hardest or not found:
                if not (way := self.tree(stage, weighting, ceiling).way_on(state, place)):
                    break
                found.append(way)
                hardest = self.graph.hardest(way)
                if self._checks_only_break_ties and cost_of(way).minutes > cost_of(found[0]).minutes:
                    break
        # The ship may have set out anew on the way, from one call to another in the same system.
        return self.ways_on(state, place, stage, weighting) if self._take_in_new_states() else found
