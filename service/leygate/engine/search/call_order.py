"""The best order of a run's calls, from a table of the way from each stop to each other."""

from itertools import permutations
from math import inf
from typing import Any

from leygate.dice.spread import Spread
from leygate.engine import tuning
from leygate.engine.odds.route_odds import RouteOdds
from leygate.engine.rules.schedule import Schedule
from leygate.engine.search.edges import ShipState, cost_of
from leygate.engine.search.links import Stage, Where
from leygate.engine.search.planner import Planner
from leygate.engine.search.ranking import Tiers
from leygate.engine.search.stops import Stop
from leygate.engine.search.trees import RouteTrees
from leygate.remembering import remembered


class CallOrder:
    """A stop is known by its position among the planner's."""

    def __init__(self, planner: Planner, allow_uncharted: bool, cheapest: bool, is_wary: bool) -> None:
        """The ship leaves each call with a full tank. If it `is_wary`, it has what is left, and allows for delays."""
        self._is_wary = is_wary
        self._margin = tuning.WARY_MARGIN if is_wary else 1
        self._planner = planner
        self._graph = planner.graph
        self._trip = planner.travel.trip
        self._tiers = Tiers(allow_uncharted)
        self._cheapest = cheapest
        self._written_minutes = RouteOdds(planner.written.schedule, planner.graph.outset).smooth_minutes

    def best(self) -> list[Stop]:
        """All the trip's stops. Of orders that tie, the one that was given comes first."""
        *stops, destination = self._planner.stops
        order = min(permutations(range(self._planner.stage, len(stops))), key=self._merit)
        stops[self._planner.stage :] = [stops[number] for number in order]
        return [*stops, destination if self._trip.destination else stops[-1].as_destination()]

    def _merit(self, order: tuple[int, ...]) -> tuple[Any, ...]:
        """Less is better: the worst tier, the deadlines missed, any credits, the time, and the want of slack."""
        self._graph.budget.search(3)
        tiers = []
        slacks = []
        credits = 0
        minutes = 0
        elapsed = self._written_minutes
        state = self._planner.start.state
        place = self._planner.start.place
        for number in (*order, -1) if self._trip.destination else order:
            if (entry := self._entry(state, place, number)) is None:
                return (True,)
            cost, state, smooth_minutes = entry
            stop = self._planner.stops[number]
            if state and not self._is_wary:
                state = self._refuelled(number, state.cooldown)
            place = stop.system
            tiers.append(self._tiers.of(cost))
            credits += cost.credits
            minutes += cost.minutes
            elapsed += smooth_minutes * self._margin
            if stop.deadline is not None:
                slacks.append(stop.deadline - elapsed)
            elapsed += stop.stay
        if self._trip.deadline_minutes is not None:
            slacks.append(self._trip.deadline_minutes - elapsed)
        met = [slack for slack in slacks if round(slack, 3) >= 0]
        return False, max(tiers), -len(met), credits * self._cheapest, round(minutes, 3), -sum(met)

    @remembered
    def _entry(self, state: ShipState, place: Where, number: int) -> Any:
        """Of the quickest or cheapest way to a stop: its cost, the ship after it, and its time if all goes well."""
        # The same trees serve every way to a stop, unless some ways lead only out of the stop before.
        trees = self._trees(place if self._graph.links.has_restrictions else None, number)
        for limits in trees.searches(self._tiers):
            weighting = limits.weighting("cheapest" if self._cheapest else "fastest", self._graph)
            if way := trees.tree(0, weighting, inf).way_on(state, place):
                outset = self._graph.outset._replace(cooldown=state.cooldown)
                odds = RouteOdds(Schedule(self._graph.moves(*way)), outset)
                return cost_of(way), way[-1].onward, odds.smooth_minutes
        return None

    @remembered
    def _refuelled(self, number: int, cooldown: Spread) -> ShipState:
        """The ship as it leaves a call."""
        travel = self._graph.travel
        ship = self._planner.written.end.ship
        place = self._planner.stops[number].place
        if hasattr(ship, "fuel_capacity"):
            # Run dry first, since the fuel aboard may be of a worse kind than the ship can buy.
            ship = travel.resume(place, ship.model_copy(update={"fuel": 0})).ship
            ship = ship.model_copy(update={"fuel": ship.fuel_capacity})
        return self._graph.start(travel.resume(place, ship.model_copy(update=travel.at_rest(ship))), cooldown)

    @remembered
    def _trees(self, origin: Any, number: int) -> RouteTrees:
        stage = Stage(self._graph.links, origin, self._planner.avoid, self._planner.stops[number])
        return RouteTrees(self._graph, [stage])
