"""The first route to each system, tier by tier, from floods of the map."""

from collections.abc import Collection
from typing import Any, NamedTuple

from leygate.engine.rules.moves import Move, State
from leygate.engine.search.flood import Flood, Totals, Trace
from leygate.engine.search.itinerary import Stop
from leygate.engine.search.network import Network
from leygate.engine.search.reserve import Reserves
from leygate.engine.search.stances import Approach
from leygate.engine.search.tolls import LACKING, ORDERS, Terms, Toll, first_measure, per_arrival, ticks_of


class Standing(NamedTuple):
    """The tiers of a ranking, and then its objective. Less is better."""

    lack: int
    overspent: int
    is_last_resort: bool
    misses_reserve: bool
    score: float
    cost: int


class Found(NamedTuple):
    standing: Standing
    credits: int
    trace: Trace
    approach: Approach | None


class FirstRoutes:
    def __init__(self, network: Network, state: State[Any, Any], avoid: Collection[str], objective: str) -> None:
        self._network, self._avoid, self._objective, self._order = network, avoid, objective, ORDERS[objective]
        self._stance, self._origin = network.start(state, network.outset.cooldown), state.system
        self._purse: int | None = state.ship.credits
        self._reserves = Reserves(network.travel, network.links)
        self._goals: dict[str, tuple[Stop, int]] = {}
        self.found: dict[str, Found] = {}

    def search(self, within_minutes: int | None) -> None:
        every, trip = self._network.all, self._network.travel.trip
        wanted = self._candidates(within_minutes)
        shuns_uncharted = every.uncharted and not trip.allow_uncharted and self._objective != "fastest"
        for uncharted in (False, True) if shuns_uncharted else (True,):
            wanted = [system for system in wanted if system not in self.found]
            for last_resort in (False, True) if every.last_resort else (True,):
                terms = Terms(uncharted, last_resort)
                self._flood(terms, [system for system in wanted if not self._is_flyable(system)])
                # The purse is minded only for the systems whose first route costs too much.
                self._flood(terms, self._too_dear(wanted), purse=self._purse)
                self._flood(terms, self._too_dear(wanted), cheapest_first=True)

    def moves(self, system: str) -> list[Move]:
        _, _, trace, approach = self.found[system]
        return [*trace.moves(self._network), *(approach.moves if approach else ())]

    def _candidates(self, within_minutes: int | None) -> list[str]:
        """The systems that some route could get to in time, with the best of dice."""
        if within_minutes is None:
            systems = self._network.travel.chart.numbers
            return [system for system in systems if system != self._origin and system not in self._avoid]
        flood, near = Flood(self._network, self._avoid, ORDERS["fastest"], Terms(counts_lack=False)), {}
        for trace in flood.traces(self._stance, self._origin):
            if first_measure(trace.totals.cost) * self._network.haste > ticks_of(within_minutes + 1):
                break
            near[trace.where] = True
        return list(near)

    def _is_flyable(self, system: str) -> bool:
        return system in self.found and self.found[system].standing[:2] == (0, 0)

    def _too_dear(self, systems: list[str]) -> list[str]:
        return [system for system in systems if system in self.found and self.found[system].standing.overspent]

    def _flood(self, terms: Terms, wanted: list[str], purse: int | None = None, cheapest_first: bool = False) -> None:
        for ceiling in self._network.checks.ceilings() if wanted else ():
            within = terms._replace(ceiling=ceiling)
            flood = Flood(self._network, self._avoid, self._order, within, purse, cheapest_first)
            is_wanted, unsettled = set(wanted), list(wanted)
            for trace in flood.traces(self._stance, self._origin):
                if trace.where in is_wanted:
                    self._weigh(trace, terms)
                while unsettled and self._is_settled(unsettled[-1], trace.totals, cheapest_first):
                    unsettled.pop()
                if not unsettled:
                    break

    def _is_settled(self, system: str, latest: Totals, cheapest_first: bool) -> bool:
        """Whether no trace that leaves the queue after the latest can do better there."""
        if system not in self.found:
            return False
        lack, standing = latest.cost // LACKING, self.found[system].standing
        if cheapest_first:
            return standing < (lack, self._overspent(latest.credits))
        score = per_arrival(latest.cost, latest.risk) if self._order.per_arrival else 0
        return standing < (lack, 0, False, False, score, latest.cost)

    def _weigh(self, trace: Trace, terms: Terms) -> None:
        system, best = trace.where, self.found.get(trace.where)
        if best and best.standing <= self._found(trace, terms, None).standing:
            return
        if system not in self._goals:
            place = self._network.travel.place_of(system)
            self._goals[system] = Stop(system, "", place), self._reserves.wanted(place)
        for approach in self._network.approaches(trace.node, *self._goals[system]):
            found = self._found(trace, terms, approach)
            if not best or found.standing < best.standing:
                self.found[system] = best = found

    def _found(self, trace: Trace, terms: Terms, approach: Approach | None) -> Found:
        """Without the approach, it is as good as the trace could turn out."""
        checks, toll = self._network.checks, approach.toll if approach else _NO_TOLL
        totals, shared = trace.totals, checks.toll(checks.joined(trace.totals.check, toll.check))
        cost = totals.cost + self._order.cost(toll) + self._order.cost(shared)
        credits, risk = totals.credits + toll.credits, totals.risk + toll.risk + shared.risk
        lack, overspent = cost // LACKING, self._overspent(credits)
        is_last_resort = misses_reserve = False
        if not (lack or overspent):
            is_last_resort = terms.last_resort and self._network.all.last_resort
            misses_reserve = approach is not None and approach.fuel < self._goals[trace.where][1]
        score = per_arrival(cost, risk) if self._order.per_arrival else 0
        return Found(Standing(lack, overspent, is_last_resort, misses_reserve, score, cost), credits, trace, approach)

    def _overspent(self, credits: int) -> int:
        return 0 if self._purse is None else max(0, credits - self._purse)


_NO_TOLL = Toll()
