"""Proposing routes that are worth ranking: the *leaders*, each of which may win an objective, and runners-up."""

from collections.abc import Sequence
from functools import reduce
from math import inf
from typing import Any

from leygate.engine import tuning
from leygate.engine.search.costs import Weighting
from leygate.engine.search.labels import RouteSearch
from leygate.engine.search.paths import Path
from leygate.engine.search.ranking import Limits, Tiers
from leygate.engine.search.trees import RouteTrees
from leygate.engine.wire.trips import Objective
from leygate.remembering import remembered


class Proposals:
    """The routes from one start, for one crew."""

    def __init__(self, trees: RouteTrees, start: Path, tiers: Tiers) -> None:
        self._trees = trees
        self._graph = trees.graph
        self._start = start
        self._tiers = tiers
        self._steps_to_keep = trees.graph.budget.search_steps - tuning.PRICE_STEPS

    def routes(self, objectives: Sequence[Objective], wanted: int = 1, with_runners_up: int = 1) -> list[Path]:
        """Each objective's leaders in the best tier that has any, in order by their estimates under the first.

        Runners-up bring them to the number `with_runners_up`, and those of lower tiers to the number `wanted`.
        """
        objective = objectives[0]
        found: list[Path] = []
        for limits in self._trees.searches(self._tiers):
            if leaders := self._leaders(objectives, limits):
                found += leaders
                if with_runners_up > 1:
                    weighting = self._weighting(objective, limits, leaders[0])
                    found += self._searches(leaders[0], weighting, limits.purse, with_runners_up)
                if len({path.turns for path in found}) >= wanted:
                    break
        return sorted(found, key=lambda path: self._tiers.estimated_rank(path.cost, objective))

    def _leaders(self, objectives: Sequence[Objective], limits: Limits) -> list[Path]:
        """Those that keep to the limits of one tier."""
        first = self._walk(self._weighting(objectives[0], limits), objectives[0])
        if not first or not ("lack" in limits.barred or "lack" in self._graph.measures):
            return []
        found = [first]
        if first.cost.credits > self._tiers.purse:
            found.append(self._walk(self._weighting("cheapest", limits), "cheapest"))
        for objective in objectives if found[-1].cost.credits <= limits.purse else ():
            # Where every leader so far is free, they are the cheapest too.
            if objective != "cheapest" or any(path.cost.credits for path in found):
                weighting = self._weighting(objective, limits, first)
                found.append(leader := self._walk(weighting, objective))
                # A tree does not know the purse.
                if leader.cost.credits > limits.purse:
                    found += self._searches(leader, weighting, limits.purse, 1)
        return [path for path in found if path.cost.credits <= limits.purse]

    def _weighting(self, objective: Objective, limits: Limits, leader: Path | None = None) -> Weighting:
        weighting = limits.weighting(objective, self._graph)
        if leader and weighting.risk_minutes and not self._graph.travel.trip.carry_on:
            # One attempt that fails loses its own time, and no ship.
            return weighting._replace(risk_minutes=leader.cost.minutes)
        return weighting

    @remembered
    def _walk(self, weighting: Weighting, objective: Objective | None) -> Any:
        """The route down the trees, whatever the purse. None if there is none.

        From each call it takes the way that suits the objective, or without one the lightest.
        """
        rich = Tiers(self._tiers.allow_uncharted)
        path = self._start
        while path.state:
            ways = self._trees.ways_on(path.state, path.place, path.stage, weighting)
            if not ways:
                return None
            path = reduce(Path.then, rich.best_way(ways, objective) if objective else ways[0], path)
        # A ship may double back for fuel, but not if it would still be short of some.
        if path.cost.lack and path.doubles_back and (direct := self._search(weighting, inf, tuning.POOL, inf)):
            return direct[0]
        return path

    def _searches(self, leader: Path, weighting: Weighting, purse: float, wanted: int) -> list[Path]:
        """The weights know nothing of a shared check. So it searches under ever easier ones, down to the leader's."""
        found = []
        ceiling = inf
        easiest = self._graph.hardest(leader.parts())
        while ceiling > easiest and (more := self._search(weighting, purse, wanted, ceiling)):
            found += more
            ceiling = max([self._graph.hardest(path.parts()) for path in more])
        return found

    @remembered
    def _search(self, weighting: Weighting, purse: float, wanted: int, ceiling: float) -> list[Path]:
        """If the purse leaves it too many labels, it starts again with a price on credits."""
        search = RouteSearch(self._trees, weighting, purse, wanted, ceiling)
        found = search.best(self._start)
        if not search.patience and purse < inf:
            thrifty = self._thrifty(weighting, purse)
            found += RouteSearch(self._trees, thrifty, purse, wanted, ceiling).best(self._start)
        return found

    @remembered
    def _thrifty(self, weighting: Weighting, purse: float) -> Weighting:
        """The weighting with a price on credits, about as low as keeps its lightest route within the purse.

        Each round tries the price at which a route that is too dear weighs the same as one that is not.
        """
        thrifty = Limits(weighting.barred, purse).weighting("cheapest", self._graph)
        dear = self._walk(weighting, None).cost
        cheap = self._walk(thrifty, None).cost
        for _ in range(tuning.PRICE_ROUNDS if cheap.credits <= purse < dear.credits else 0):
            if self._graph.budget.search_steps < self._steps_to_keep:
                break
            lost = max(0, weighting.weigh(cheap) - weighting.weigh(dear))
            priced = weighting._replace(a_credit=lost // (dear.credits - cheap.credits))
            cost = self._walk(priced, None).cost
            if cost.credits > purse:
                dear = cost
            else:
                cheap = cost
                thrifty = priced
        return thrifty
