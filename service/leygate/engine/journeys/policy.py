"""Which way a crew takes after a mishap. The roll and the figures both ask here, so they choose alike."""

from typing import Any

from leygate.engine.search.edges import Parts
from leygate.engine.search.links import where
from leygate.engine.search.planner import Planner
from leygate.engine.search.ranking import Tiers


class Policy:
    """The trees know the best way on from everywhere, so a later attempt needs no search."""

    def __init__(self, planner: Planner, tiers: Tiers) -> None:
        self.planner = planner
        self._graph = planner.graph
        self._tiers = tiers
        self._trees = [planner.trees]
        if planner.avoid:
            # A crew gives up `avoid` if nothing else leads on.
            self._trees.append(planner.trees_over(planner.graph.links, {}))

    def way_on(self, place: Any, ship: Any, stage: int) -> Parts:
        """To the next call, or to the destination. Empty if the ship is stranded."""
        ship = self._graph.ship(self.known_of(ship, place.system == self.planner.stops[stage].system))
        state = self._graph.start(self.planner.travel.resume(place, ship))
        for trees in self._trees:
            for limits in trees.searches(self._tiers):
                weighting = limits.weighting("best", self._graph)
                if "lack" in limits.barred and (ways := trees.ways_on(state, where(place), stage, weighting)):
                    return self._tiers.best_way(ways, "best")
        return []

    def known_of(self, ship: Any, is_at_the_stop: bool) -> dict[str, Any]:
        """The fields of a ship that its way on depends on. For all others, it counts as it first set out.

        What the crew has bought counts only in the system of its next stop, where nothing more is sold.
        """
        return self._graph.fittings(ship) | (self._graph.purchases(ship) if is_at_the_stop else {})
