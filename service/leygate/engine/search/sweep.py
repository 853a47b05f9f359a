"""The least cost from everywhere to one stop, by Dijkstra's algorithm from that end, and only as far as is asked."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from leygate.engine.rules.moves import Way
from leygate.engine.search.network import Network
from leygate.engine.search.stances import Hop, Preparation, Ready, Ride, Stance
from leygate.engine.search.tolls import NEVER, Order, Terms, Toll

_LEAST_BATCH, _MOST_BATCH = 48, 2048
_SCANS_A_STEP = 12
# The hops that a walk along a line takes before it waits its turn.
_STRIDE = 32


class Scope(NamedTuple):
    """What one sweep covers, and how it weighs it."""

    origin: str | None
    target: str
    avoid: Collection[str]
    order: Order
    terms: Terms
    counts_purchases: bool
    """False if a route may ride one way twice, and so may have made its purchase already."""


class _Boarding(NamedTuple):
    """How one ride begins."""

    ride: Ride
    cost: int
    costs: dict[Any, int]
    """By system, of the ships that are ready for it."""
    preparations: dict[int, list[tuple[Preparation, int, dict[Any, int], dict[Any, Any]]]]
    """For each set of services, the best from each stance: with its cost, and that stance's costs and first hops."""


class _Lane(NamedTuple):
    """The rides along one kind of way that end in one stance."""

    rate: int
    """What a hex costs."""
    boardings: list[_Boarding]


class Sweep:
    """Its costs are lower bounds for a route, since they let a ship pass a system twice.

    Lines are walked, not queued: on settling a stop, the sweep walks back along each line through it. A
    cost is final once it is within the `radius`, and all others are at least that.
    """

    def __init__(self, network: Network, scope: Scope, at_target: Callable[[Stance], int]) -> None:
        self._network, self._scope = network, scope
        self._target, self._avoid, self._services = scope.target, scope.avoid, network.services
        self._costs: dict[Stance | Ready, dict[Any, int]] = defaultdict(dict)
        self._aboard: dict[tuple[Stance, Way], list[int]] = {}
        self._hops: dict[Stance, dict[Any, tuple[Any, ...]]] = defaultdict(dict)
        self._lanes: dict[Stance, dict[Hashable, _Lane]] = defaultdict(dict)
        self._preparations: dict[Ready, dict[int, Any]] = defaultdict(dict)
        self._settings_out: dict[tuple[Stance, Any], tuple[int, Hop | None]] = {}
        self._weights: dict[Toll, int] = {}
        self._queue: list[tuple[int, int, Stance, Any, Any]] = []
        self._serial = count()
        self._settled = 0
        for stance in network.stances:
            if self._follows(stance.ship) and (cost := at_target(stance)) < NEVER:
                self._costs[stance][scope.target] = cost
                heappush(self._queue, (cost, next(self._serial), stance, scope.target, None))
        self.radius = self._queue[0][0] if self._queue else NEVER
        self._has_open_ways = any(self._admits_some(way) for way in network.links.open)

    def known(self, node: Stance | Ready, system: Any) -> int:
        """The least cost found so far."""
        return self._costs[node].get(system, NEVER)

    def known_aboard(self, stance: Stance, way: Way, position: int) -> int:
        """Likewise, for a ship that may ride on."""
        if not stance.rides_in.get(way.kind):
            # Only a ship that sets out is aboard like this, so no cost has been walked back for it.
            return 0
        costs = self._aboard.get((stance, way))
        return costs[position] if costs else self.known(stance, way.stops[position])

    def advance(self) -> None:
        """Settle a quarter as many nodes again."""
        queue, batch, scans = self._queue, min(max(_LEAST_BATCH, self._settled // 4), _MOST_BATCH), 0
        for _ in range(batch):
            if not queue:
                break
            cost, _, stance, system, riding = heappop(queue)
            if riding:
                scans += self._walk(cost, stance, *riding)
            elif cost == self._costs[stance][system]:
                scans += 2 * _SCANS_A_STEP + self._look_back(cost, stance, system)
        self._settled += batch
        self.radius = queue[0][0] if queue else NEVER
        self._network.budget.search(scans // _SCANS_A_STEP)

    def first_hop(self, stance: Stance, system: Any) -> tuple[int, Hop | None]:
        """The final cost from a node outside the target, and how the best way from there begins."""
        if stance.start is None and self.known(stance, system) > self.radius and not self._can_leave(stance, system):
            return NEVER, None
        if stance.start is None:
            while self.known(stance, system) > self.radius:
                self.advance()
            hop = self._hops[stance].get(system)
            return self.known(stance, system), Hop(*hop) if hop else None
        if (stance, system) not in self._settings_out:
            self._settings_out[stance, system] = self._set_out(stance, system)
        return self._settings_out[stance, system]

    def _set_out(self, stance: Stance, system: Any) -> tuple[int, Hop | None]:
        """No ride leads to such a stance, so its hops are weighed one by one."""
        hops = list(self._hops_from(stance, system))
        while hops:
            self._network.budget.search(len(hops) // 2)
            radius, costs = self.radius, self._costs
            totals = [cost + min(costs[ride.end].get(end, NEVER), radius) for cost, _, ride, _, end, _ in hops]
            _, preparation, ride, way, end, hexes = hops[totals.index(min(totals))]
            if self.known(ride.end, end) > radius:
                self.advance()
            elif min(totals) < NEVER:
                return min(totals), Hop(preparation, ride, way, system, end, hexes)
            else:
                break
        return NEVER, None

    def weigh(self, toll: Toll) -> int:
        """NEVER for what this sweep does not admit."""
        if toll not in self._weights:
            self._weights[toll] = self._network.weigh(toll, self._scope.order, self._scope.terms)
        return self._weights[toll]

    def _look_back(self, cost: int, stance: Stance, system: str) -> int:
        """Relax every ride that ends at a node. Returns how many it looked at."""
        if system in self._avoid and system != self._target:
            return 0
        links, lanes, scans = self._network.links, self._lanes[stance], 0
        for way, position in links.at[system]:
            rate, boardings = lane = lanes.get(way.kind) or self._lane(stance, way)
            if not boardings or ((way.from_stop or way.to_stop) and not way.serves(self._scope.origin, self._target)):
                continue
            scans += 4
            if len(way.stops) > 2:
                scans += self._alight(cost, stance, lane, way, position)
            elif position or not way.one_way:
                other, hexes = way.stops[1 - position], way.hexes[0] if way.hexes else 0
                ridden = cost + hexes * rate if hexes else cost
                for boarding in boardings:
                    if (total := ridden + boarding.cost) < boarding.costs.get(other, NEVER):
                        scans += self._board(total, boarding, way, other, system, hexes)
        for way, others in links.neighbours(system).items() if self._has_open_ways else ():
            for boarding in (lanes.get(way.kind) or self._lane(stance, way)).boardings:
                total, known = cost + boarding.cost, boarding.costs.get
                scans += len(others)
                for other in others:
                    if total < known(other, NEVER):
                        scans += self._board(total, boarding, way, other, system, 0)
        return scans

    def _alight(self, cost: int, stance: Stance, lane: _Lane, way: Way, position: int) -> int:
        """Relax the rides along a line that end at this stop, unless to ride on from there is cheaper."""
        stops = way.stops
        aboard = self._aboard.get((stance, way)) or self._aboard.setdefault((stance, way), [NEVER] * len(stops))
        if aboard[position] <= cost:
            return 0
        aboard[position], scans = cost, 0
        if position:
            scans += self._walk(cost, stance, lane, aboard, way, position, -1, stops[position], 0)
        if position + 1 < len(stops) and not way.one_way:
            scans += self._walk(cost, stance, lane, aboard, way, position, 1, stops[position], 0)
        return scans

    def _walk(
        self,
        cost: int,
        stance: Stance,
        lane: _Lane,
        aboard: list[int],
        way: Way,
        at: int,
        heading: int,
        end: str,
        hexes: int,
    ) -> int:
        """Back along a line from a position, for a ship that has so many hexes to ride from there to its end.

        A stop that is served as cheaply already ends the walk, as a hex costs the same either way. A long walk pauses
        in the queue, or a slow line beside a quick one would be walked to its end from every stop.
        """
        rate, boardings = lane
        stops, hops, scans = way.stops, way.hexes, 0
        last, pause = len(stops) - 1 if heading > 0 else 0, at + heading * _STRIDE
        while at != last:
            at += heading
            hop, system = hops[at if heading < 0 else at - 1] if hops else 0, stops[at]
            cost, hexes, scans = cost + hop * rate, hexes + hop, scans + 6
            if cost >= aboard[at] or system == self._target:
                break
            aboard[at] = cost
            for boarding in boardings:
                if (total := cost + boarding.cost) < boarding.costs.get(system, NEVER):
                    scans += self._board(total, boarding, way, system, end, hexes)
            if system in self._avoid:
                break
            if at == pause:
                rest = lane, aboard, way, at, heading, end, hexes
                heappush(self._queue, (cost, next(self._serial), stance, None, rest))
                break
        return scans

    def _board(self, cost: int, boarding: _Boarding, way: Way, system: Any, end: str, hexes: int) -> int:
        """A ship that is ready at a system has a cheaper way on, and so may each ship that can get ready there."""
        if system is None or system == self._target:
            return 0
        ride, _, ready_costs, by_services = boarding
        ready_costs[system] = cost
        services = self._services[system]
        preparations = by_services.get(id(services))
        if preparations is None:
            preparations = by_services[id(services)] = self._ways_to_get(ride.ready, services)
        for preparation, weight, costs, hops in preparations:
            if (total := cost + weight) < costs.get(system, NEVER):
                costs[system] = total
                hops[system] = preparation, ride, way, system, end, hexes
                heappush(self._queue, (total, next(self._serial), preparation.stance, system, None))
        return 8 + 4 * len(preparations)

    def _ways_to_get(self, ready: Ready, services: tuple[Hashable, ...]) -> list[Any]:
        best: dict[Stance, tuple[int, Preparation]] = {}
        for service in services:
            for each in ready.preparations_in.get(service, ()):
                if (weight := self.weigh(each.toll)) < best.get(each.stance, (NEVER,))[0]:
                    best[each.stance] = weight, each
        return [(each, weight, self._costs[stance], self._hops[stance]) for stance, (weight, each) in best.items()]

    def _lane(self, stance: Stance, way: Way) -> _Lane:
        boardings = []
        for ride in stance.rides_in.get(way.kind, ()):
            if self.weigh(ride.toll) < NEVER and self._follows(ride.ready.state.ship):
                ready = ride.ready
                boardings.append(
                    _Boarding(ride, self._least_cost(ride, way), self._costs[ready], self._preparations[ready])
                )
        rate = min([each.ride.rate for each in boardings], default=0) * self._scope.order.ticks
        lane = self._lanes[stance][way.kind] = _Lane(rate, boardings)
        return lane

    def _follows(self, ship: Any) -> bool:
        """Where stores are no object the ship sets out with none, so the sweep can leave out every other."""
        return self._scope.terms.counts_lack or not any(getattr(ship, store) for store in self._network.travel.stores)

    def _least_cost(self, ride: Ride, way: Way) -> int:
        return self.weigh(ride.toll) - (0 if self._scope.counts_purchases else ride.price * self._scope.order.credits)

    def _admits_some(self, way: Way) -> bool:
        rides = [ride for stance in self._network.stances for ride in stance.rides_in.get(way.kind, ())]
        return any(self.weigh(ride.toll) < NEVER for ride in rides)

    def _can_leave(self, stance: Stance, system: Any) -> bool:
        """Asked first, since to find that a ship has no way on at all takes a sweep of the whole map."""
        return any(self._hops_from(stance, system))

    def _hops_from(self, stance: Stance, system: Any) -> Iterator[tuple[int, Preparation, Ride, Way, str, int]]:
        """Each with its cost first, and its end and its hexes last."""
        network, (origin, target, avoid, order, *_) = self._network, self._scope
        spot = system or stance.place
        for preparation in network.preparations(stance, system):
            if (before := self.weigh(preparation.toll)) == NEVER:
                continue
            for way, ends in network.links.rides_from(spot, avoid, target):
                for ride in network.rides(preparation.ready, way) if way.serves(origin, target) else ():
                    if self.weigh(ride.toll) < NEVER:
                        cost, rate = before + self._least_cost(ride, way), ride.rate * order.ticks
                        yield from [(cost + hexes * rate, preparation, ride, way, end, hexes) for end, hexes in ends]
