"""What is still to come from any node of a trip: its sweeps, stage by stage, and how one stage leads to the next."""

from functools import partial

from leygate.engine.rules.moves import Way
from leygate.engine.search.itinerary import Itinerary
from leygate.engine.search.network import Network
from leygate.engine.search.stances import Approach, Ride, Stance
from leygate.engine.search.sweep import Scope, Sweep
from leygate.engine.search.tolls import ANY_CHECK, NEVER, Order, Terms


class Outlook:
    """A sweep is made when it is first needed, and serves every route of the request and every later attempt."""

    def __init__(self, network: Network, itinerary: Itinerary) -> None:
        self.network, self.itinerary = network, itinerary
        self.counts_purchases = len(itinerary.stops) == 1 and not (network.has_purchases and network.links.has_lines)
        self._sweeps: dict[tuple[int, Order, Terms], Sweep] = {}
        self._stances_known = 0

    def refresh(self) -> None:
        """A sweep must hold every stance. Call this after a new start, and before asking for any."""
        network = self.network
        if self._stances_known == len(network.stances):
            return
        while self._stances_known < len(network.stances):
            stance = network.stances[self._stances_known]
            self._stances_known += 1
            for stage in range(len(self.itinerary.stops)):
                self._every_approach(stage, stance, 0)
        self.counts_purchases &= not (network.has_purchases and network.links.has_lines)
        self._sweeps = {}

    def sweep(self, stage: int, order: Order, terms: Terms) -> Sweep:
        key = stage, order, terms
        if key not in self._sweeps:
            origins, stops, avoid = self.itinerary
            scope = Scope(origins[stage], stops[stage].system, avoid, order, terms, self.counts_purchases)
            self._sweeps[key] = Sweep(self.network, scope, partial(self._from_target, stage, order, terms))
        return self._sweeps[key]

    def cost(self, stage: int, order: Order, terms: Terms, stance: Stance, system: str | None) -> int:
        """The least from a node to the end of the trip."""
        if system == self.itinerary.stops[stage].system:
            return self._from_target(stage, order, terms, stance)
        return self.sweep(stage, order, terms).first_hop(stance, system)[0]

    def ceilings(self, order: Order, terms: Terms) -> list[int]:
        """A shared check does not add up hop by hop, so each ceiling on it gets a sweep of its own.

        Where an easier check can only settle a tie, the one sweep that admits them all is bound enough.
        """
        if terms.ceiling != ANY_CHECK or not order.minds_checks:
            return [terms.ceiling]
        ceilings = self.network.checks.ceilings()
        return [ANY_CHECK] if ceilings == [0] else ceilings

    def approaches(
        self, stage: int, stance: Stance, terms: Terms, ride: Ride | None = None, way: Way | None = None
    ) -> list[Approach]:
        """Those that the terms admit, for a ship that has come to the system of a stop by that ride."""
        stop, bought = self.itinerary.stops[stage], (ride, way) if ride and way and ride.price else None
        found = self.network.approaches(stance, stop, self._reserve_at(stage, terms), bought)
        return [approach for approach in found if self._admits(approach, stage, terms)]

    def _reserve_at(self, stage: int, terms: Terms) -> int:
        return terms.reserve if stage + 1 == len(self.itinerary.stops) else 0

    def _admits(self, approach: Approach, stage: int, terms: Terms) -> bool:
        if approach.fuel < self._reserve_at(stage, terms):
            return False
        # A ship on an empty tank may still be sold what its last legs burn.
        admitted = terms._replace(counts_lack=True).admit(approach.toll)
        return admitted and self.network.checks.admits(terms.ceiling, approach.toll.check)

    def _every_approach(self, stage: int, stance: Stance, reserve: int) -> list[Approach]:
        """Without a purchase on the last ride, and with each that there is."""
        network, stop = self.network, self.itinerary.stops[stage]
        if stop.place is None:
            return []
        found = list(network.approaches(stance, stop, reserve))
        for way, _ in network.links.at[stop.system] if found[0].legs else ():
            for ride in stance.rides_in.get(way.kind, ()):
                if ride.price:
                    found += network.approaches(stance, stop, reserve, (ride, way))
        return found

    def _from_target(self, stage: int, order: Order, terms: Terms, stance: Stance) -> int:
        """The least cost to the end of the trip, for a ship in the system of this stage's stop."""
        stop = self.itinerary.stops[stage]
        if stop.place is None:
            return self.cost(stage + 1, order, terms, stance, stop.system)
        costs = [NEVER]
        for approach in self._every_approach(stage, stance, self._reserve_at(stage, terms)):
            if self._admits(approach, stage, terms):
                onward = self._from_call(stage, order, terms, approach.onward) if approach.onward else 0
                costs.append(terms.cost(order, approach.toll) + onward)
        return min(costs)

    def _from_call(self, stage: int, order: Order, terms: Terms, stance: Stance) -> int:
        """The next stretch has a check of its own, whatever the ceiling of this one."""
        costs, terms, system = [], terms._replace(ceiling=ANY_CHECK), self.itinerary.stops[stage].system
        for ceiling in self.ceilings(order, terms):
            cost = self.cost(stage + 1, order, terms._replace(ceiling=ceiling), stance, system)
            costs.append(cost + order.cost(self.network.checks.toll(max(0, ceiling))))
        return min(costs)
