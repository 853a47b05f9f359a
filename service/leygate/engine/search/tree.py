"""The best way from everywhere to one stop, by Dijkstra's algorithm backward from that stop."""

from collections import defaultdict
from heapq import heappop, heappush
from typing import Any

from leygate.engine.search.costs import NEVER
from leygate.engine.search.edges import Hop, ReadyShip, ShipState
from leygate.engine.search.links import Link, Stage, Where
from leygate.engine.search.weights import Weights
from leygate.remembering import remembered

# A tree grows by at least so many nodes at a time.
_BATCH = 24
# A ride is followed over so many links of a line before it goes back into the queue.
_STRIDE = range(12)
# To look at so many ends of links is as much work as to take one node from the queue.
_ENDS_A_STEP = 16


class RouteTree:
    """It grows only as far as it is asked. Weights up to its radius are final, and all others are at least that.

    A weight covers all the rest of the trip, since the tree of the `following` stage says what it is worth to get to
    this stop in each state.
    """

    def __init__(self, weights: Weights, stage: Stage, ceiling: float, following: Any) -> None:
        """The `ceiling` is the difficulty of the hardest shared check that a ride may have."""
        self._ceiling = ceiling
        self._weights = weights
        self._graph = weights.graph
        self._stage = stage
        self._following = following
        self._known: dict[Any, dict[Where, int]] = defaultdict(dict)
        """The least weight so far, for each stopped or ready ship and each system."""
        # No ship sets out from the stop itself.
        self._known |= {ready: {stage.target: 0} for ready in self._graph.preparations_into}
        self._waiting: dict[int, list[Any]] = {}
        """By weight: nodes, each with the link and the ride that it goes on by. One with no state is a ride."""
        self._queue: list[int] = []
        """Those weights. On a large map many nodes weigh the same."""
        self._batch = _BATCH
        self._radius = 0
        for state in self._graph.states:
            weight = self._known[state][stage.target] = self._ending(state)[0]
            self._wait(weight, (state, stage.target, None, None))

    def weight(self, state: ShipState, place: Where) -> int:
        """The least from a node to the end of the trip."""
        return (self._ending(state) if place == self._stage.target else self._first_step(state, place))[0]

    def bound(self, state: Any, place: Where) -> int:
        """No more than that, from what is known so far."""
        return min(self._known[state].get(place, NEVER), self._radius) if state in self._known else 0

    def way_on(self, state: ShipState, place: Where) -> list[Any]:
        """The parts of the way down the tree, as far as the next call or the destination. Empty if there is none."""
        if self.weight(state, place) >= NEVER:
            return []
        hops: list[Hop] = []
        while place != self._stage.target:
            hops += self._hops(state, place)
            state = hops[-1].ride.end
            place = hops[-1].end
        approach = self._ending(state, *hops[-1:])[1]
        # A way goes on past a `via` stop.
        return [*hops, approach, *(() if approach.stop.place else self._following.way_on(approach.onward, place))]

    @remembered
    def _hops(self, state: ShipState, place: Where) -> list[Hop]:
        preparation = self._first_step(state, place)[1]
        _, ride, way, hexes, end = self._best_ride(preparation.ready, place)
        return self._graph.hops(Hop(preparation, ride, way, hexes, place, end, self._stage.stop))

    def _ending(self, state: ShipState, came_by: Any = None) -> Any:
        """The best approach for a ship that is in the stop's system, after the weight of it and all the rest."""
        best: Any = NEVER, None
        for weight, approach in self._weights.admitted(self._graph.approaches(state, self._stage.stop, came_by)):
            if self._following:
                weight += self._following.weight(approach.onward, self._stage.target)
            if weight < best[0]:
                best = weight, approach
        return best

    @remembered
    def _first_step(self, state: ShipState, place: Where) -> tuple[int, Any]:
        """The weight from a node, and the preparation that its way begins with. The tree grows until that is final."""
        options = self._weights.admitted(self._graph.preparations(state, place))
        while options:
            totals = [weight + self._weight_when_ready(each.ready, place) for weight, each in options]
            if min(totals) <= self._radius or not self._queue:
                return min(totals), options[totals.index(min(totals))][1]
            if self._is_trapped(state, place):
                break
            self._grow()
        return NEVER, None

    def _is_trapped(self, state: ShipState, place: Where) -> bool:
        """Whether a ship can get to only a few nodes. To find that backward, the tree would have to cover the map."""
        found = {(state, place)}
        waiting = [*found]
        for stopped, here in waiting:
            for _, each in self._weights.admitted(self._graph.preparations(stopped, here)):
                for _, ride, _, _, ends in self._rides_from(each.ready, here):
                    waiting += [(ride.end, end) for end in ends if (ride.end, end) not in found]
                    found.update(waiting[len(found) :])
                    if self._stage.target in ends or len(found) * _BATCH > self._batch:
                        return False
        return True

    def _weight_when_ready(self, ready: ReadyShip, place: Where) -> Any:
        """The tree does not hold a ship that is ready only at the start of a trip."""
        return self._known[ready].get(place, NEVER) if ready in self._known else self._best_ride(ready, place)[0]

    def _best_ride(self, ready: ReadyShip, place: Where) -> Any:
        """As far as is known: the weight of it and all the rest, and then its ride, way, hexes and end."""
        best: Any = (NEVER,)
        for weight, ride, way, hexes, ends in self._rides_from(ready, place):
            known = self._known[ride.end]
            for end in ends:
                if end in known and weight + known[end] < best[0]:
                    best = weight + known[end], ride, way, hexes, end
        return best

    @remembered
    def _rides_from(self, ready: ReadyShip, place: Where) -> list[Any]:
        return self._weights.rides_from(ready, self._stage.ways_from(place), self._ceiling)

    def _grow(self) -> None:
        """Settle a batch of nodes. Each batch is larger than the last, so that a tree is seldom asked again."""
        taken = 0
        while self._queue and taken < self._batch:
            weight = heappop(self._queue)
            for state, system, link, weighed in self._waiting.pop(weight):
                taken += 1
                if state is None:
                    self._graph.budget.search(1)
                    self._ride_back(weight, link, weighed)
                elif weight == self._known[state][system]:
                    self._settle(weight, state, system, link and link.way, weighed)
        self._batch += self._batch // 8
        self._radius = self._queue[0] if self._queue else NEVER

    def _settle(self, weight: int, state: ShipState, system: Where, way: Any, goes_on_by: Any) -> None:
        """Follow back each ride into a node, which goes on along some `way` by one of those."""
        rides = self._weights.rides_into
        ends = 0
        for link in self._stage.links_into(system):
            if (kind := link.way.kind) not in rides:
                self._weights.add_rides_into(kind)
            for difficulty, each in rides[kind][state]:
                # To ride a line here and board it again is never better than to stay aboard.
                if difficulty <= self._ceiling and not (each is goes_on_by and link.way is way and way.stops):
                    ends += 4 + len(link.ends)
                    self._ride_back(weight, link, each)
        self._graph.budget.search(1 + ends // _ENDS_A_STEP)

    def _wait(self, weight: int, entry: Any) -> None:
        if not (alike := self._waiting.setdefault(weight, [])):
            heappush(self._queue, weight)
        alike.append(entry)

    def _ride_back(self, aboard: int, link: Link, weighed: Any) -> None:
        """Follow one of the weights' `rides_into` back along a link, given the weight of a ship that is `aboard`.

        A line is followed until a stop from which a ship has as light a way on already. A long one waits in the queue
        now and then, or a slow line beside a quick one would be followed to its end from every stop.
        """
        ride, boarding, a_hex, preparations = weighed
        known = self._known
        ready = known[ride.ready]
        for _ in _STRIDE:
            aboard += link.hexes * a_hex
            weight = aboard + boarding
            for system in link.ends:
                if weight < ready.get(system, NEVER):
                    ready[system] = weight
                    for state, more in preparations[self._graph.stand_ins.get(system)]:
                        total = weight + more
                        if total < known[state].get(system, NEVER):
                            known[state][system] = total
                            self._wait(total, (state, system, link, weighed))
            link = link.beyond
            if not link or aboard >= known[ride.end].get(system, NEVER) or system in self._stage.dead_ends:
                return
        self._wait(aboard, (None, None, link, weighed))
