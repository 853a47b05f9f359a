"""A lower bound on the cost still to go from every node, by Dijkstra's algorithm from the far end."""

from collections.abc import Collection, Hashable, Sequence
from heapq import heappop, heappush
from typing import Any, NamedTuple

from leygate.engine.rules.moves import Way
from leygate.engine.search.ceilings import Ceiling
from leygate.engine.search.network import Network, Stance
from leygate.engine.search.tolls import Cost, Order, Toll

UNREACHED: Cost = (1 << 200, 0, 0, 0)
# The hops that a walk along a line takes before it waits its turn.
_STRIDE = 32
# In the queue, in place of the number of the call at which a walk has paused.
_STOPPED = -1
AtStops = dict[Stance, dict[Any, Cost]]


class Itinerary(NamedTuple):
    """Where a route must go. A *stage* runs from one of its stops to the next."""

    stops: Sequence[Any]
    """The systems of the origin, of `via` and of the destination."""
    goal: Any
    avoid: Collection[str]


class _Lane(NamedTuple):
    """The boardings of one kind of way that end in one stance."""

    first_rate: int
    second_rate: int
    """What a hex adds to the first and to the second part of a cost."""
    by_port: dict[Hashable, list[tuple[dict[Any, Cost], int, Cost]]]
    """For each: the costs of the stance that it starts in, that stance's number, and its own cost."""


class Extent(NamedTuple):
    """How far the sweeps must go."""

    whole: bool = True
    """On past each stage's start."""
    limit: Cost = UNREACHED
    wider: Sequence[AtStops] | None = None
    """The bounds under a wider ceiling."""
    slack: int = 0
    """From the least cost of a whole path by those bounds to the limit, in the first part of a cost."""


class Stage:
    """The bounds of one stage. They ignore the rule against passing a system twice, and count purchases as free."""

    def __init__(self, network: Network, order: Order, ceiling: Ceiling) -> None:
        self._network, self._order, self._ceiling = network, order, ceiling
        self._stances = list(network.stances.values())
        self.at_stops: AtStops = {stance: {} for stance in self._stances}
        """From each system, for a ship that has stopped there."""
        self._aboard: dict[Stance, dict[Way, list[Cost]]] = {stance: {} for stance in self._stances}
        """From each stop of a line, for a ship that may ride on."""
        self._radius = UNREACHED
        """Where the sweep ended early, all that it had not settled costs at least this."""

    def stopped(self, stance: Stance, system: Any) -> Cost:
        return min(self.at_stops[stance].get(system, UNREACHED), self._radius)

    def aboard(self, stance: Stance, way: Way, position: int) -> Cost:
        costs = self._aboard[stance].get(way)
        if costs is None:
            return self.stopped(stance, way.stops[position])
        return min(costs[position], self._radius)

    def sweep(  # noqa: C901 (one flat loop, because it is where a large map's time goes)
        self, number: int, itinerary: Itinerary, onward: dict[Stance, Cost], extent: Extent
    ) -> None:
        """Ends once past the limit or, unless `whole`, at the stage's start.

        It goes no further from a stop that costs over the slack more than by the wider bounds. Reaching that stop
        costs at least their least cost less their bound there, so every path through it is past the limit.

        Lines are walked, not queued. On settling a stop, the sweep walks out along each line through it until it
        meets a stop from which riding on is already as cheap. All the stops past that one are then served as
        cheaply too, because a hex costs the same whichever way it is ridden. A long walk pauses in the queue, or a
        slow line beside a quick one would be walked to its end from every stop.
        """
        origin, target, avoid = itinerary.stops[number], itinerary.stops[number + 1], itinerary.avoid
        whole, limit, slack = extent.whole, extent.limit, extent.slack
        wider = extent.wider[number] if extent.wider else None
        calls, ports, allowed = self._network.calls, self._network.ports, self._network.budget.search_steps
        lanes: list[dict[Hashable, _Lane]] = [{} for _ in self._stances]
        # A cost's first part leads each entry, because numbers compare much faster than tuples.
        heap: list[tuple[int, Cost, int, Any, int]] = []
        for stance, cost in onward.items():
            if cost < UNREACHED:
                self.at_stops[stance][target] = cost
                heappush(heap, (cost[0], cost, self._stances.index(stance), target, _STOPPED))
        steps = 0
        while heap and steps <= allowed:
            _, cost, its_number, system, call = heappop(heap)
            stance = self._stances[its_number]
            if call == _STOPPED and cost is not self.at_stops[stance][system]:
                continue
            if cost > limit or (system == origin and call == _STOPPED and not whole):
                self._radius = cost
                break
            first, second, third, legs = cost
            if wider and call == _STOPPED and first - wider[stance].get(system, cost)[0] > slack:
                continue
            its_lanes, its_lines = lanes[its_number], self._aboard[stance]
            for way, position in calls[system] if call == _STOPPED else [calls[system][call]]:
                steps += 1
                lane = its_lanes.get(way.kind) or its_lanes.setdefault(way.kind, self._lane(stance, way.kind))
                first_rate, second_rate, by_port = lane
                if not by_port or ((way.from_stop or way.to_stop) and not way.serves(origin, target)):
                    continue
                stops, hexes, aboard, length = way.stops, way.hexes, None, len(way.stops)
                if length > 2:
                    aboard = its_lines.get(way) or its_lines.setdefault(way, [UNREACHED] * length)
                    if aboard[position] <= cost and aboard[position] is not cost:
                        continue
                    aboard[position] = cost
                for heading in (-1,) if way.one_way else (-1, 1):
                    at, ridden_first, ridden_second = position + heading, first, second
                    while 0 <= at < length and stops[at] not in avoid:
                        if hexes:
                            hop = hexes[at if heading < 0 else at - 1]
                            ridden_first += hop * first_rate
                            ridden_second += hop * second_rate
                        if aboard:
                            ridden = ridden_first, ridden_second, third, legs
                            if ridden >= aboard[at]:
                                break
                            aboard[at] = ridden
                            steps += 1
                        stop = stops[at]
                        for stopped, start, (a, b, c, d) in by_port.get(ports[stop], ()):
                            known = stopped.get(stop, UNREACHED)
                            if ridden_first + a > known[0]:
                                continue
                            total = ridden_first + a, ridden_second + b, third + c, legs + d
                            if total < known and stop is not None:
                                stopped[stop] = total
                                heappush(heap, (total[0], total, start, stop, _STOPPED))
                        if aboard and abs(at - position) >= _STRIDE and stop is not None:
                            heappush(heap, (ridden_first, aboard[at], its_number, stop, calls[stop].index((way, at))))
                            break
                        at += heading
        self._network.budget.search(steps)

    def _lane(self, stance: Stance, kind: Hashable) -> _Lane:
        boardings = [each for each in stance.arrivals.get(kind, ()) if self._ceiling.admits(each.toll)]
        rate = min([boarding.rate for boarding in boardings], default=0)
        lane = _Lane(rate * (self._order.time_at == 0), rate * (self._order.time_at == 1), {})
        for boarding in boardings:
            toll, start = boarding.toll, boarding.start
            cost = self._order.weigh(toll.ticks, toll.credits - boarding.price, toll)
            lane.by_port.setdefault(boarding.port, []).append((self.at_stops[start], self._stances.index(start), cost))
        return lane


def bounds_of(
    network: Network,
    itinerary: Itinerary,
    finishes: Sequence[tuple[Stance, Toll]],
    order: Order,
    ceiling: Ceiling,
    extent: Extent,
) -> list[Stage]:
    """One for each stage, each counting all the later ones."""
    onward: dict[Stance, Cost] = {}
    for stance, toll in finishes:
        if ceiling.admits(toll):
            onward[stance] = min(onward.get(stance, UNREACHED), order.weigh(toll.ticks, toll.credits, toll))
    stages: list[Stage] = []
    stops = itinerary.stops
    for number in reversed(range(len(stops) - 1)):
        stage = Stage(network, order, ceiling)
        stage.sweep(number, itinerary, onward, extent)
        stages.insert(0, stage)
        onward = {stance: stage.stopped(stance, stops[number]) for stance in network.stances.values()}
    return stages
