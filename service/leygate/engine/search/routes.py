"""Proposing routes that are worth ranking: the *leaders*, each of which may win an objective, and runners-up."""

from collections.abc import Sequence
from functools import reduce
from math import inf
from typing import Any

from leygate.engine import tuning
from leygate.engine.search.costs import Cost, Weighting
from leygate.engine.search.edges import Part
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

        def order(path: Path) -> Any:
            return self._tiers.estimated_rank(path.cost, objectives[0])

        found: list[Path] = []
        for limits in self._trees.searches(self._tiers):
            if leaders := self._leaders(objectives, limits):
                found += leaders
                if with_runners_up > 1:
                    weighting = self._weighting(objectives[0], limits, leaders[0])
                    found += self._search(weighting, limits.purse, with_runners_up)
                    # The weights know nothing of a shared check, so a second search keeps to the winner's.
                    ceiling = self._graph.hardest(min(leaders, key=order).parts())
                    if wanted > 1 and any(self._graph.hardest(path.parts()) > ceiling for path in found):
                        found += self._search(weighting, limits.purse, with_runners_up, ceiling)
                if len({path.turns for path in found}) >= wanted:
                    break
        return sorted(found, key=order)

    def _leaders(self, objectives: Sequence[Objective], limits: Limits) -> list[Path]:
        found = list(self._leaders_by(objectives[0], self._weighting(objectives[0], limits), inf))
        if not found or not ("lack" in limits.barred or "lack" in self._graph.measures):
            return []
        if found[0].cost.credits > self._tiers.purse:
            found += self._leaders_by("cheapest", self._weighting("cheapest", limits), inf)
        for objective in objectives if any(path.cost.credits <= limits.purse for path in found) else ():
            # Where every leader so far is free, they are the cheapest too.
            if objective != "cheapest" or any(path.cost.credits for path in found):
                found += self._leaders_by(objective, self._weighting(objective, limits, found[0]), limits.purse)
        return [path for path in dict.fromkeys(found) if path.cost.credits <= limits.purse]

    def _weighting(self, objective: Objective, limits: Limits, leader: Path | None = None) -> Weighting:
        weighting = limits.weighting(objective, self._graph)
        if leader and weighting.risk_minutes and not self._graph.travel.trip.carry_on:
            # One attempt that fails loses its own time, and no ship.
            return weighting._replace(risk_minutes=leader.cost.minutes)
        return weighting

    @remembered
    def _leaders_by(self, objective: Objective, weighting: Weighting, purse: float) -> list[Path]:
        """From each call the ship may take the lightest way, or one of a few with ever easier checks.

        One route takes the first of those each time, another the second, and so on. On a run, one more takes the way
        that suits the objective each time.
        """
        picks: list[Any] = list(range(len(self._graph.ceilings())))
        if len(self._trees.stages) > 1:
            picks.append(objective)
        walks = dict.fromkeys([self._walk(weighting, pick) for pick in picks])
        found = [self._along(parts) for parts in walks if parts]
        if not found:
            return []
        lightest = found[0]
        # A ship may double back for fuel, but not if it would still be short of some.
        if lightest.cost.lack and lightest.doubles_back:
            return self._search(weighting, purse, tuning.POOL) or found
        # A tree knows neither the purse, nor that a fee is paid only once.
        if any(path.cost.credits > purse for path in found):
            for ceiling in self._graph.ceilings():
                found += self._search(weighting, purse, 1, ceiling)
        elif lightest.cost.fees and objective == "cheapest":
            found += self._search(weighting, purse, 1)
        return found

    def _walk(self, weighting: Weighting, pick: int | Objective) -> Sequence[Part]:
        """From each call to the next, the way with a number or the best by an objective. Empty if none gets through."""
        state = self._start.state
        place = self._start.place
        parts = []
        for stage in range(self._start.stage, len(self._trees.stages)):
            ways = self._trees.ways_on(state, place, stage, weighting)
            if not ways:
                return ()
            if isinstance(pick, int):
                parts += ways[min(pick, len(ways) - 1)]
            else:
                parts += self._tiers.in_order(ways, pick)[0]
            state = parts[-1].onward
            place = parts[-1].stop.system
            if not state:
                break
        return tuple(parts)

    @remembered
    def _search(self, weighting: Weighting, purse: float, wanted: int, ceiling: float = inf) -> list[Path]:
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
        thrifty = self._weighting("cheapest", Limits(weighting.barred, purse))
        dear = self._lightest(weighting)
        cheap = self._lightest(thrifty)
        for _ in range(tuning.PRICE_ROUNDS if cheap.credits <= purse < dear.credits else 0):
            if self._graph.budget.search_steps < self._steps_to_keep:
                break
            lost = max(0, weighting.weigh(cheap) - weighting.weigh(dear))
            priced = weighting._replace(a_credit=lost // (dear.credits - cheap.credits))
            cost = self._lightest(priced)
            if cost.credits > purse:
                dear = cost
            else:
                cheap = cost
                thrifty = priced
        return thrifty

    def _lightest(self, weighting: Weighting) -> Cost:
        return self._along(self._walk(weighting, 0)).cost

    @remembered
    def _along(self, parts: Sequence[Part]) -> Path:
        return reduce(Path.then, parts, self._start)
