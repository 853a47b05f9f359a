"""The best order of a run's calls, from a table of the way from each stop to each other."""

from itertools import permutations
from typing import Any

from leygate.dice.spread import Spread
from leygate.engine.odds.route_odds import RouteOdds
from leygate.engine.rules.schedule import Schedule
from leygate.engine.search.planner import Planner
from leygate.engine.search.ranking import WEIGHTINGS, Tiers
from leygate.engine.search.stops import Itinerary, Stop
from leygate.engine.search.trees import RouteTrees
from leygate.remembering import remembered


class CallOrder:
    """A stop is known by its position among those still to make."""

    def __init__(self, planner: Planner, allow_uncharted: bool, cheapest: bool) -> None:
        self._planner, self._graph, self._trip = planner, planner.graph, planner.travel.trip
        self._tiers, self._cheapest = Tiers(allow_uncharted), cheapest
        self._stops = planner.itinerary.stops[planner.stage :]
        self._deadlines = [self._trip.calls[stop.call].deadline_minutes for stop in self._stops[:-1]]
        self._written_minutes = RouteOdds(planner.written.schedule, planner.outset).smooth_minutes

    def best(self) -> list[Stop]:
        """All the trip's stops. Of orders that tie, the one that was given comes first."""
        *stops, destination = self._planner.itinerary.stops
        order = min(permutations(range(len(self._deadlines))), key=self._merit)
        stops[self._planner.stage :] = [self._stops[number] for number in order]
        return [*stops, destination if self._trip.destination else stops[-1].as_destination()]

    def _merit(self, order: tuple[int, ...]) -> tuple[Any, ...]:
        """Less is better: the worst tier, the deadlines missed, any credits, the time, and the want of slack."""
        self._graph.budget.search(3)
        tiers, slacks, credits, minutes, elapsed = [], [], 0, 0, self._written_minutes
        at, cooldown = None, self._planner.start.state.cooldown
        for number in (*order, -1) if self._trip.destination else order:
            entry = self._entry(at, number, cooldown)
            if entry is None:
                return (True,)
            tier, cost, smooth_minutes, cooldown = entry
            tiers.append(tier)
            at = number
            credits += cost.credits
            minutes += cost.minutes
            elapsed += smooth_minutes
            if number >= 0 and self._deadlines[number] is not None:
                slacks.append(self._deadlines[number] - elapsed)
            elapsed += self._stops[number].stay
        if self._trip.deadline_minutes is not None:
            slacks.append(self._trip.deadline_minutes - elapsed)
        met = [slack for slack in slacks if round(slack, 3) >= 0]
        return False, max(tiers), -len(met), credits * self._cheapest, round(minutes, 3), -sum(met)

    @remembered
    def _entry(self, first: int | None, last: int, cooldown: Spread) -> Any:
        """Of the quickest way, or the cheapest: its tier, its cost, its time if all goes well, and any cooldown."""
        state, place = self._planner.start.state, self._planner.start.place
        if first is not None:
            state, place = self._graph.start(self._refuelled(self._stops[first]), cooldown), self._stops[first].system
        # The same trees serve every way to a stop, unless some ways lead only out of the stop before.
        trees = self._trees(place if self._graph.links.has_restrictions else None, last)
        for limits, _ in trees.searches(self._tiers):
            weighting = WEIGHTINGS["cheapest" if self._cheapest else "fastest"].within(self._graph.most)
            if way := trees.tree(0, weighting, limits).way_on(state, place):
                schedule = Schedule(self._graph.moves(*way.parts()))
                odds = RouteOdds(schedule, self._graph.outset._replace(cooldown=cooldown))
                onward = way.parts()[-1].onward or state
                return self._tiers.of(way.cost), way.cost, odds.smooth_minutes, onward.cooldown
        return None

    def _refuelled(self, stop: Stop) -> Any:
        travel, ship = self._graph.travel, self._planner.written.end.ship
        if hasattr(ship, "fuel_capacity"):
            # Run dry first, since the fuel aboard may be of a worse kind than the ship can buy.
            ship = travel.resume(stop.place, ship.model_copy(update={"fuel": 0})).ship
            ship = ship.model_copy(update={"fuel": ship.fuel_capacity})
        return travel.resume(stop.place, ship.model_copy(update=travel.at_rest(ship)))

    @remembered
    def _trees(self, origin: Any, last: int) -> RouteTrees:
        itinerary = Itinerary([origin], [self._stops[last]], self._planner.itinerary.avoid)
        return RouteTrees(self._graph, self._graph.links, itinerary)
