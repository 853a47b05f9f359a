"""Proposing routes that are worth ranking: the leaders that the trees give, and runners-up."""

from collections.abc import Sequence
from functools import reduce
from itertools import count
from math import inf
from typing import Any

from leygate.engine.search.costs import Weighting
from leygate.engine.search.labels import RouteSearch
from leygate.engine.search.paths import Path
from leygate.engine.search.ranking import WEIGHTINGS, Limits, Tiers, rank
from leygate.engine.search.tree import WayOn
from leygate.engine.search.trees import RouteTrees
from leygate.engine.wire.trips import Objective
from leygate.remembering import remembered

Leaders = dict[Path, tuple[Weighting, Limits]]
"""Each with how it was found."""


class Proposals:
    """The routes from one start, for one crew."""

    def __init__(self, trees: RouteTrees, start: Path, tiers: Tiers) -> None:
        self._trees, self._start, self._tiers = trees, start, tiers

    def routes(self, objectives: Sequence[Objective], wanted: int = 1, with_runners_up: int = 1) -> list[Path]:
        """Each objective's leaders in the best tier that has any, in order by their estimates under the first.

        Runners-up bring them to the number `with_runners_up`, and those of lower tiers to the number `wanted`.
        """

        def order(path: Path) -> Any:
            return rank(self._tiers.estimate(path.cost, path.last.course.fuel_left), objectives[0])

        found: list[Path] = []
        for limits, purse in self._trees.searches(self._tiers):
            if limits.lacks_stores and not self._trees.graph.most.lack:
                continue
            leaders = self._leaders(objectives, limits, purse)
            found += leaders
            if leaders and with_runners_up > 1:
                weighting, as_safe = leaders[min(leaders, key=order)]
                found += self._search(weighting, as_safe, purse, with_runners_up)
                if len(objectives) == 1 or _distinct(found) < with_runners_up:
                    found += self._search(weighting, limits, purse, with_runners_up)
            if _distinct(found) >= wanted:
                break
        return sorted(found, key=order)

    def _leaders(self, objectives: Sequence[Objective], limits: Limits, purse: float) -> Leaders:
        most, found = self._trees.graph.most, Leaders()
        for objective in objectives:
            # Where every leader so far is free, they are the cheapest too.
            if objective != "cheapest" or not found or any(path.cost.credits for path in found):
                found |= self._leaders_by(WEIGHTINGS[objective].within(most), limits, purse)
            if not found:
                return found
        if "best" in objectives and not self._trees.graph.travel.trip.carry_on:
            # One attempt that fails loses its own time, and no ship.
            weighting = WEIGHTINGS["best"]._replace(risk_minutes=next(iter(found)).cost.minutes)
            found |= self._leaders_by(weighting.within(most), limits, purse)
        if any(path.cost.credits > self._tiers.purse for path in found):
            found |= self._leaders_by(WEIGHTINGS["cheapest"].within(most), limits, purse)
        return {path: search for path, search in found.items() if path.cost.credits <= purse}

    @remembered
    def _leaders_by(self, weighting: Weighting, limits: Limits, purse: float) -> Leaders:
        """The walks down the trees, and a search beside each that they could not judge, for its purse or its fees."""
        found = Leaders()
        for ways in self._walks(weighting, limits):
            search = weighting, limits._replace(ceilings=tuple([way.difficulty for way in ways]))
            path = reduce(Path.then, [part for way in ways for part in way.parts()], self._start)
            found[path] = search
            if path.cost.credits > purse or (path.cost.fees and weighting.measures[0] == "credits"):
                found |= dict.fromkeys(RouteSearch(self._trees, self._start, *search, purse, 1).routes(), search)
        return found

    def _walks(self, weighting: Weighting, limits: Limits) -> list[tuple[WayOn, ...]]:
        """From each call the ship may take the lightest way, or one of a few with ever easier checks.

        One route takes the first of those each time, another the second, and so on. One more takes the best each time.
        """
        found = [self._walk(weighting, limits, None)] if len(self._trees.stops) > 1 else []
        for number in count():
            found.append(self._walk(weighting, limits, number))
            if not found[-1] or (number and found[-1] == found[-2]):
                break
        return list(dict.fromkeys(filter(None, found)))

    def _walk(self, weighting: Weighting, limits: Limits, number: int | None) -> tuple[WayOn, ...]:
        """One way from each call to the next. There are none if the ship cannot get through."""
        state, place, ways = self._start.state, self._start.place, list[WayOn]()
        while state:
            options = self._trees.ways_on(state, place, self._start.stage + len(ways), weighting, limits)
            if not options:
                return ()
            ways.append(best_way(self._tiers, options) if number is None else options[min(number, len(options) - 1)])
            approach = ways[-1].parts()[-1]
            state, place = approach.onward, approach.stop.system
        return tuple(ways)

    @remembered
    def _search(self, weighting: Weighting, limits: Limits, purse: float, wanted: int) -> list[Path]:
        """The purse makes far more labels, so it is minded only if a route overdraws it."""
        if purse < inf and all(path.cost.credits <= purse for path in self._search(weighting, limits, inf, wanted)):
            return self._search(weighting, limits, inf, wanted)
        return RouteSearch(self._trees, self._start, weighting, limits, purse, wanted).routes()


def best_way(tiers: Tiers, ways: list[WayOn]) -> WayOn:
    return min(ways, key=lambda way: rank(tiers.estimate(way.cost), "best"))


def _distinct(paths: list[Path]) -> int:
    return len({path.turns for path in paths})
