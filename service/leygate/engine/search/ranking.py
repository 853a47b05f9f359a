"""The best paths under an objective, whatever they demand and whatever the ship can pay."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from leygate.dice.spread import Spread
from leygate.engine.rules.moves import State
from leygate.engine.search.astar import Guide, Search
from leygate.engine.search.bounds import UNREACHED, AtStops, Extent, Itinerary, Stage, bounds_of
from leygate.engine.search.ceilings import Ceiling, ceilings_of
from leygate.engine.search.fees import Fees
from leygate.engine.search.labels import Label, Start
from leygate.engine.search.network import Network, Ride, Stance
from leygate.engine.search.paths import Path, path_of, topped_up
from leygate.engine.search.tolls import BY_CREDITS, BY_RISK, ORDERS, Cost, Order, Toll

_ANY = UNREACHED[0]


class Tier(NamedTuple):
    uncharted: bool
    """Uncharted moves are allowed."""
    in_stock: bool
    """Only moves that the ship has the stores for are."""


class _Legacy(NamedTuple):
    """What a search leaves to those under narrower ceilings. It is far smaller than all its bounds."""

    bounds: list[AtStops]
    floor: int


class Ranking:
    """A shared check does not add up hop by hop, so each ceiling on it gets a search of its own.

    Take a route among the best few overall, and the ceiling that is exactly its demand. Every path that the search
    under that ceiling puts ahead of it costs no more and is no less likely to arrive, so it is ahead overall too.
    The route is therefore among the first few of that search, and merging those of all the searches misses none.
    """

    def __init__(self, network: Network, itinerary: Itinerary, allow_uncharted: bool) -> None:
        self.network, self.itinerary, self._allow_uncharted = network, itinerary, allow_uncharted
        self._finishes: list[tuple[Stance, Toll]] = []
        self._bounds: dict[tuple[Order, Ceiling], list[Stage]] = {}
        self._fees: dict[Ceiling, list[Fees]] = {}
        self._stances_known = 0

    def best(self, start: Start, objective: str, wanted: int) -> list[Path]:
        """Best first, tier by tier."""
        found: list[Path] = []
        for tier in self.tiers(objective):
            if len(found) == wanted:
                break
            paths = self._merged(start._replace(credits=None), objective, wanted, tier)
            if _minds_purse(start, tier, paths):
                paths = topped_up(self._merged(start, objective, wanted, tier), paths, wanted)
            found = topped_up(found, paths, wanted)
        return found

    def sensible(self, start: Start, needs_stores: bool) -> list[Path]:
        """The paths of the first tier that no other beats in both time and chance of arriving, quickest first.

        Of paths that are equal in both, only the best stands.
        """
        for tier in self.tiers("best"):
            if needs_stores and not tier.in_stock:
                continue
            paths = self._front(start._replace(credits=None), tier)
            if _minds_purse(start, tier, paths):
                paths = self._front(start, tier) or paths
            if paths:
                return paths
        return []

    def everywhere(self, start: Start, objective: str) -> dict[str, Path]:
        """The best path to each other system. The itinerary has no goal."""
        found: dict[str, Path] = {}
        for tier in self.tiers(objective):
            if len(found) == len(self.network.travel.chart.numbers.keys() - {start.system}):
                break
            paths = self._everywhere(start._replace(credits=None), objective, tier)
            if _minds_purse(start, tier, paths.values()):
                paths |= self._everywhere(start, objective, tier)
            found = paths | found
        return found

    def tiers(self, objective: str) -> list[Tier]:
        """Charted routes come before uncharted ones, and in each, those that the ship has the stores for."""
        charting = [True]
        has_uncharted = any(demand.uncharted for demand in self.network.demands)
        if has_uncharted and objective != "fastest" and not self._allow_uncharted:
            charting = [False, True]
        stocks = [True, False] if self.network.has_shortages else [True]
        return [Tier(uncharted, in_stock) for uncharted in charting for in_stock in stocks]

    def ceilings(self, start: Start, tier: Tier) -> list[Ceiling]:
        """Those under which the ship can set out."""
        firsts = [boarding.toll for boardings in start.stance.boardings.values() for boarding in boardings]
        # What the crew has bought already may have cost more than is left.
        found, purse = [], None if start.bought else start.credits
        for ceiling in ceilings_of(tuple(self.network.demands), tier.uncharted):
            ceiling = Ceiling(ceiling.check, ceiling.admitted, tier.in_stock, purse)
            if any(map(ceiling.admits, firsts)):
                found.append(ceiling)
        return found

    def start(self, state: State[Any, Any], cooldown: Spread, stage: int = 0) -> Start:
        network = self.network
        stance = network.start(state, cooldown)
        if self._stances_known != len(network.stances):
            self._stances_known, self._finishes = len(network.stances), self._all_finishes()
            self._bounds, self._fees = {}, {}
        assert state.place
        return Start(stance, state.place.system, stage, state.ship.credits)

    def _merged(self, start: Start, objective: str, wanted: int, tier: Tier) -> list[Path]:
        odds = self.network.shared_odds
        per_arrival = objective == "best" and self.network.has_risks
        ceilings = self.ceilings(start, tier)
        if objective == "safest":
            ceilings.sort(key=lambda ceiling: -odds(ceiling.check)[1])
        best: list[Path] = []
        first: _Legacy | None = None
        searched: list[tuple[Ceiling, frozenset[int]]] = []
        for ceiling in ceilings:
            limit = self._limit(best[-1], ceiling, objective) if len(best) == wanted else UNREACHED
            if limit is None or any(self._stands_in(wider, used, ceiling) for wider, used in searched):
                continue
            # One path needs only loose bounds. Many need tight ones, or every fork would wander.
            extent = Extent(wanted > 1 or per_arrival or start.credits is not None, limit)
            if first and ceiling.admitted <= searched[0][0].admitted:
                extent = extent._replace(wider=first.bounds, slack=limit[0] - first.floor)
            paths, legacy = self._search(start, objective, wanted, ceiling, extent)
            first = first or legacy
            used = frozenset().union(*[path.demands for path in paths])
            if len(paths) < wanted and limit is not UNREACHED:
                # A safer path may cost more than this search was allowed to look at.
                used = ceiling.admitted
            searched.append((ceiling, used))
            if best:
                paths = topped_up([], sorted(best + paths, key=lambda path: path.rank(objective)), wanted)
            elif len(paths) > 1:
                paths.sort(key=lambda path: path.rank(objective))
            best = paths
        return best

    def _search(
        self, start: Start, objective: str, wanted: int, ceiling: Ceiling, extent: Extent
    ) -> tuple[list[Path], _Legacy]:
        order, per_arrival = ORDERS[objective], objective == "best" and self.network.has_risks
        cost = bounds_of(self.network, self.itinerary, self._finishes, order, ceiling, extent)
        guide = self._guide(cost, order, ceiling, start, per_arrival)._replace(limit=extent.limit)
        search = Search(self.network, self.itinerary, order, ceiling, guide, start)
        paths = self._paths(list(search.best_first(wanted, per_arrival)))
        return paths, _Legacy([stage.at_stops for stage in cost], search.floor())

    def _front(self, start: Start, tier: Tier) -> list[Path]:
        order, paths = ORDERS["best"], []
        searched: list[tuple[Ceiling, frozenset[int]]] = []
        for ceiling in self.ceilings(start, tier):
            if any(self._stands_in(wider, used, ceiling) for wider, used in searched):
                continue
            guide = self._guide(self._whole_bounds(order, ceiling), order, ceiling, start, self.network.has_risks)
            found = self._paths(list(Search(self.network, self.itinerary, order, ceiling, guide, start).front()))
            searched.append((ceiling, frozenset().union(*[path.demands for path in found])))
            paths += found
        front: list[Path] = []
        if len(paths) > 1:
            paths.sort(key=lambda path: (path.ticks, -path.arrival, path.rank("best")))
        for path in paths:
            if not front or path.arrival > front[-1].arrival:
                front.append(path)
        return front

    def _everywhere(self, start: Start, objective: str, tier: Tier) -> dict[str, Path]:
        network, minds_risk = self.network, objective == "best" and self.network.has_risks
        best: dict[str, tuple[Any, Path]] = {}
        place_of = cache(network.travel.place_of)
        for ceiling in self.ceilings(start, tier):
            search = Search(network, self.itinerary, ORDERS[objective], ceiling, Guide(), start)
            for label in search.everywhere(minds_risk):
                finish = network.finish(label.stance, place_of(label.system))
                path = None if finish.short and tier.in_stock else path_of(self.network, label, finish)
                if path is None or (start.credits is not None and path.credits > start.credits):
                    continue
                rank = path.rank(objective)
                if label.system not in best or rank < best[label.system][0]:
                    best[label.system] = rank, path
        return {system: path for system, (_, path) in best.items()}

    def _stands_in(self, wider: Ceiling, used: frozenset[int], ceiling: Ceiling) -> bool:
        """A wider search makes this one needless if it was no riskier, or found nothing that this one forbids."""
        if not ceiling.admitted <= wider.admitted:
            return False
        odds = self.network.shared_odds
        return used <= ceiling.admitted or odds(wider.check) == odds(ceiling.check)

    def _limit(self, last: Path, ceiling: Ceiling, objective: str) -> Cost | None:
        """The cost past which no path with this very demand can displace the last in the list. None if none can."""
        arrival, safe = self.network.shared_odds(ceiling.check)
        match objective:
            case "best":
                return int(last.ticks * arrival / last.arrival), _ANY, 0, 0
            case "fastest":
                return last.ticks, _ANY, 0, 0
            case "cheapest":
                return last.credits, last.ticks, _ANY, 0
            case _:
                return UNREACHED if safe >= last.safe_arrival else None

    def _guide(self, cost: list[Stage], order: Order, ceiling: Ceiling, start: Start, minds_risk: bool) -> Guide:
        credits = None if start.credits is None else self._whole_bounds(BY_CREDITS, ceiling)
        risk = self._whole_bounds(BY_RISK, ceiling) if minds_risk else None
        if not self.network.has_purchases or (credits is None and order.credits_at != 0):
            return Guide(cost, credits, risk)
        if ceiling not in self._fees:
            self._fees[ceiling] = [Fees(self.network, ceiling, stop) for stop in self.itinerary.stops[1:]]
        return Guide(cost, credits, risk, self._fees[ceiling])

    def _whole_bounds(self, order: Order, ceiling: Ceiling) -> list[Stage]:
        key = order, ceiling
        if key not in self._bounds:
            self._bounds[key] = bounds_of(self.network, self.itinerary, self._finishes, order, ceiling, Extent())
        return self._bounds[key]

    def _paths(self, labels: Sequence[Label]) -> list[Path]:
        paths = [path_of(self.network, label, label.finish) for label in labels if label.finish]
        return [path for path in paths if path]

    def _all_finishes(self) -> list[tuple[Stance, Toll]]:
        network, goal = self.network, self.itinerary.goal
        if goal is None:
            return []
        stances = list(network.stances.values())
        finishes = [(stance, network.finish(stance, goal)) for stance in stances]
        for way, position in network.calls[goal.system]:
            # Any ride to the goal will do, as a purchase serves the whole way.
            beside = next(at for at, stop in enumerate(way.stops) if stop and at != position)
            for stance in stances:
                for boarding in network.boardings(stance, way.stops[beside], way):
                    if boarding.price:
                        purchase = Ride(boarding, way, beside, position)
                        finishes.append((boarding.end, network.finish(boarding.end, goal, purchase)))
        return finishes


def _minds_purse(start: Start, tier: Tier, winners: Iterable[Path]) -> bool:
    """A search within the purse is needed only where one without it has found a path that costs too much."""
    return tier.in_stock and start.credits is not None and any(path.credits > start.credits for path in winners)
