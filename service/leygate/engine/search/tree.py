"""The best way from everywhere to one stop, by Dijkstra's algorithm backward from that stop."""

from collections import defaultdict
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Any

from leygate.engine.search.costs import NEVER, Cost
from leygate.engine.search.edges import Approach, Hop, Part, ReadyShip, Ride, ShipState
from leygate.engine.search.links import Link, Stage, Where
from leygate.engine.search.weights import Weights
from leygate.remembering import remembered

_LEAST_BATCH = 8


@dataclass(slots=True, eq=False)
class WayOn:
    """A route as far as the next call, or the destination. Routes that end alike share their `rest`."""

    part: Part
    rest: Any
    cost: Cost
    difficulty: int
    """Of its hardest ride."""

    def parts(self) -> list[Any]:
        parts, way = [], self
        while way:
            parts.append(way.part)
            way = way.rest
        return parts


class RouteTree:
    """It grows only as far as it is asked. Weights up to its radius are final, and all others are at least that.

    A weight covers all the rest of the trip, since the tree of the `following` stage says what it is worth to get to
    this stop in each state.
    """

    def __init__(self, weights: Weights, stage: Stage, following: "RouteTree | None") -> None:
        self.weights, self.following = weights, following
        self._graph, self._stage, self._stop, self._target = weights.graph, stage, stage.stop, stage.target
        self._known: dict[ShipState | ReadyShip, dict[Where, int]] = defaultdict(dict)
        self._ways: dict[tuple[ShipState, Where], WayOn] = {}
        self._ridden: set[tuple[Ride, Link]] = set()
        self._queue: list[Any] = []
        self._serial, self._batch, self._radius = count(), _LEAST_BATCH, 0
        for state in self._graph.states:
            if (weight := self._ending(state, None)[0]) < NEVER:
                self._known[state][self._target] = weight
                heappush(self._queue, (weight, next(self._serial), state, self._target))

    def weight(self, state: ShipState, place: Where) -> int:
        """The least from a node to the end of the trip."""
        return (self._ending(state, None) if place == self._target else self._first_step(state, place))[0]

    def bound(self, state: Any, place: Where) -> int:
        """No more than that, from what is known so far. The tree does not hold a ship that is setting out."""
        is_held = state in self._graph.preparations_in or getattr(state, "start", state) is None
        return min(self._known[state].get(place, NEVER), self._radius) if is_held else 0

    def way_on(self, state: ShipState, place: Where) -> WayOn | None:
        """Down the tree, hop by hop, until it joins a way that is known. None if there is no way."""
        if self.weight(state, place) >= NEVER:
            return None
        hops = []
        while place != self._target and (state, place) not in self._ways:
            preparation = self._first_step(state, place)[1]
            hops.append(Hop(preparation, *self._best_ride(preparation.ready, place)[1:]))
            state, place = hops[-1].ride.end, hops[-1].end
        way = self._ways.get((state, place)) or self._last_way(self._ending(state, hops[-1] if hops else None)[1])
        for hop in reversed(hops):
            difficulty = max(self._graph.difficulty(hop.ride), way.difficulty)
            way = self._ways[hop.preparation.before, hop.start] = WayOn(hop, way, hop.cost.plus(way.cost), difficulty)
        return way

    def approaches(self, state: ShipState, came_by: Any) -> list[Approach]:
        """Those that the limits admit. The reserve is for the end of the trip."""
        reserve = 0 if self.following else self.weights.limits.reserve
        found = self._graph.approaches(state, self._stop, reserve, came_by)
        return [each for each in found if each.course.fuel_left >= reserve and self.weights.of(each) < NEVER]

    def _ending(self, state: ShipState, came_by: Hop | None) -> tuple[int, Any]:
        """The best approach for a ship that is in the stop's system, with the weight of all the rest."""
        best: tuple[int, Any] = NEVER, None
        for approach in self.approaches(state, came_by):
            rest = self.following.weight(approach.onward, self._target) if self.following else 0
            if self.weights.of(approach) + rest < best[0]:
                best = self.weights.of(approach) + rest, approach
        return best

    @remembered
    def _last_way(self, approach: Approach) -> WayOn:
        """A way goes on past a `via` stop."""
        if self.following and not self._stop.place and (rest := self.following.way_on(approach.onward, self._target)):
            return WayOn(approach, rest, rest.cost, rest.difficulty)
        return WayOn(approach, None, approach.cost, 0)

    @remembered
    def _first_step(self, state: ShipState, place: Where) -> tuple[int, Any]:
        """The weight from a node, and the preparation that its way begins with. The tree grows until that is final."""
        options, links = self.weights.preparations_from(state, place), self._stage.links_from(place)
        # For the tree to find that a ship cannot leave, it would have to grow over the whole map.
        while any(any(self.weights.rides_from(each.ready, links, self._stage)) for _, each in options):
            totals = [weight + self._ready_weight(each.ready, place) for weight, each in options]
            if min(totals) <= self._radius or not self._queue:
                return min(totals), options[totals.index(min(totals))][1]
            self._grow()
        return NEVER, None

    def _ready_weight(self, ready: ReadyShip, place: Where) -> Any:
        if ready in self._graph.preparations_in:
            return self._known[ready].get(place, NEVER)
        return self._best_ride(ready, place)[0]

    def _best_ride(self, ready: ReadyShip, place: Where) -> tuple[Any, ...]:
        """As far as is known: the weight of it and all the rest, and then the fields of its hop."""
        best: tuple[Any, ...] = (NEVER,)
        for weight, ride, link, hexes, ends in self.weights.rides_from(
            ready, self._stage.links_from(place), self._stage
        ):
            known = self._known[ride.end]
            for end in ends:
                if weight + known.get(end, NEVER) < best[0]:
                    best = weight + known[end], ride, link.way, hexes, place, end
        return best

    def _grow(self) -> None:
        """Settle a batch of nodes. Each batch is larger than the last, so that a tree is seldom asked again."""
        queue, links_seen = self._queue, 0
        for _ in range(self._batch):
            if not queue:
                break
            weight, _, state, where, *ride = heappop(queue)
            if ride and (ride[0], where) not in self._ridden:
                self._ridden.add((ride[0], where))
                self._ride_back(weight, where, *ride)
            elif not ride and weight == self._known[state][where]:
                for link in self._stage.links_into(where):
                    links_seen += 4 + len(link.ends)
                    for each, boarding, rate in self.weights.rides_into(state, link.way.kind):
                        self._ride_back(weight + boarding, link, each, boarding, rate)
        self._graph.budget.search(self._batch + links_seen // 16)
        self._batch += self._batch // 8
        self._radius = queue[0][0] if queue else NEVER

    def _ride_back(self, weight: int, link: Link, ride: Ride, boarding: int, rate: int) -> None:
        """Follow a ride back over one link. A ship that is ready there may have a lighter way on than was known.

        Where a line goes on, the ride waits in the queue for its turn. Otherwise a slow line beside a quick one would
        be followed to its end from every stop.
        """
        weight += link.hexes * rate
        known = self._known[ride.ready]
        for system in link.ends:
            if weight < known.get(system, NEVER) and system != self._target:
                known[system] = weight
                for state, more in self.weights.preparations_into(ride.ready, self._graph.services[system]):
                    if weight + more < self._known[state].get(system, NEVER):
                        self._known[state][system] = weight + more
                        heappush(self._queue, (weight + more, next(self._serial), state, system))
        if (
            link.beyond
            and weight - boarding < self._known[ride.end].get(system, NEVER)
            and self._stage.may_ride_past(system)
        ):
            heappush(self._queue, (weight, next(self._serial), None, link.beyond, ride, boarding, rate))
