"""The best route to every system at once, by Dijkstra's algorithm from the origin."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from leygate.engine.rules.moves import Move, Way
from leygate.engine.search.network import Network
from leygate.engine.search.paths import NOTHING_BOUGHT, Bought
from leygate.engine.search.stances import Preparation, Ride, Stance
from leygate.engine.search.tolls import LACKING, Order, Terms, Toll, per_arrival

_SCANS_A_STEP = 10
_ENTRIES_A_CHARGE = 256
# Puts one measure ahead of another in a single number.
_AHEAD = 1 << 96


class Totals(NamedTuple):
    """What a trace has come to."""

    cost: int
    credits: int
    risk: int
    check: int
    bought: Bought


class Trace(NamedTuple):
    """A path from the origin. Unlike the search for one route, this keeps nothing that only settles ties."""

    totals: Totals
    stance: Stance
    system: Any
    before: "Trace | None" = None
    hop: tuple[Preparation, Ride, Way, int] | None = None
    """Its last, with the hexes ridden."""

    def moves(self, network: Network) -> list[Move]:
        moves, trace = [], self
        while trace.before and trace.hop:
            preparation, *ride = trace.hop
            moves += [network.move(*ride), *reversed(preparation.moves)]  # type: ignore[arg-type]
            trace = trace.before
        return moves[::-1]

    def has_stopped_at(self, system: str) -> bool:
        trace: Trace | None = self
        while trace and trace.system != system:
            trace = trace.before
        return trace is not None


class Flood:
    """Traces leave the queue in order of cost. One is kept only if no earlier one at its node is also as safe and,
    where there is a purse, as cheap. The queue holds one entry for all the stars that one jump can reach.
    """

    def __init__(self, network: Network, avoid: Collection[str], order: Order, terms: Terms) -> None:
        self._network, self._avoid, self._order, self._terms = network, avoid, order, terms
        self._queue: list[tuple[Any, ...]] = []
        self._serial = count()
        self._kept: dict[Any, dict[Any, list[tuple[int, int, Totals]]]] = defaultdict(dict)
        self._weights: dict[Toll, int | None] = {}
        self._scans = 0
        self.purse: int | None = None
        """No trace may cost more."""
        self.cheapest_first = False

    def traces(self, stance: Stance, system: str | None) -> Iterator[Trace]:
        self._origin = system
        self._prepare(Trace(Totals(0, 0, 0, 0, NOTHING_BOUGHT), stance, system))
        while self._queue:
            _, serial, totals, trace, preparation, ride, way, where, hexes = heappop(self._queue)
            if serial % _ENTRIES_A_CHARGE == 0:
                self._network.budget.search(2 * _ENTRIES_A_CHARGE + self._scans // _SCANS_A_STEP)
                self._scans = 0
            if ride is None:
                if self._unbeaten(preparation.ready, [trace.system], totals):
                    self._board(totals, trace, preparation)
                continue
            others = self._ride_on(totals, trace, preparation, ride, way, *where, hexes) if way.stops else where
            for other in self._unbeaten(ride.end, others, totals, trace):
                onward = Trace(totals, ride.end, other, trace, (preparation, ride, way, hexes))
                yield onward
                # A way made for reaching a stop of the request leads no further.
                if way.serves(self._origin, None):
                    self._prepare(onward)

    def _unbeaten(self, node: Any, systems: Sequence[Any], totals: Totals, trace: Trace | None = None) -> list[Any]:
        """Those systems at which no earlier trace beats this one. It is kept at each."""
        kept, ahead = self._kept[node], totals.cost // LACKING * _AHEAD + totals.credits * self.cheapest_first
        risk = ahead * _AHEAD + totals.risk * self._order.per_arrival
        credits = ahead * _AHEAD + totals.credits * (self.purse is not None)
        self._scans += len(systems)
        found = []
        for system in systems:
            for other_risk, other_credits, other in kept.get(system, ()):
                if (
                    other_risk <= risk
                    and other_credits <= credits
                    and not (totals.bought and self._owes(other, totals))
                ):
                    break
            else:
                if trace is None or not (system in self._avoid or trace.has_stopped_at(system)):
                    kept.setdefault(system, []).append((risk, credits, totals))
                    found.append(system)
        return found

    def _owes(self, earlier: Totals, later: Totals) -> bool:
        """Whether the later trace may still win, by riding for nothing on a line that it has bought."""
        owed = sum([price for way, price in later.bought.items() if way not in earlier.bought and len(way.stops) > 2])
        if (self.purse is not None or self.cheapest_first) and earlier.credits + owed > later.credits:
            return owed > 0
        return owed > 0 and earlier.cost + owed * self._order.credits > later.cost

    def _prepare(self, trace: Trace) -> None:
        for preparation in self._network.preparations(trace.stance, trace.system):
            self._push(self._after(trace.totals, preparation.toll), trace, preparation)

    def _board(self, totals: Totals, trace: Trace, preparation: Preparation) -> None:
        network, ready = self._network, preparation.ready
        for way, position in network.links.at[trace.system]:
            if (way.from_stop or way.to_stop) and not way.serves(self._origin, way.stops[-1]):
                continue
            for ride in network.rides(ready, way):
                if boarded := self._after(totals, ride.toll, way, ride.price):
                    for heading in (1,) if way.one_way else (1, -1):
                        self._hop(boarded, trace, preparation, ride, way, position, heading, 0)
        for way, others in network.links.neighbours(trace.system or ready.state.place).items():
            for ride in network.rides(ready, way) if others else ():
                self._push(self._after(totals, ride.toll), trace, preparation, ride, way, others)

    def _hop(self, totals: Totals, trace: Trace, before: Preparation, ride: Ride, way: Way, *at: int) -> None:
        """To the next stop, from a position with a heading and so many hexes ridden."""
        position, heading, hexes = at
        to = position + heading
        if 0 <= to < len(way.stops) and way.stops[to] not in self._avoid:
            further = hexes + (way.hexes[min(to, position)] if way.hexes else 0)
            ticks = self._network.ticks(ride, way, further) - (self._network.ticks(ride, way, hexes) if hexes else 0)
            totals = Totals(totals.cost + ticks * self._order.ticks, *totals[1:])
            self._push(totals, trace, before, ride, way, (to, heading), further)

    def _ride_on(self, totals: Totals, trace: Trace, before: Preparation, ride: Ride, way: Way, *at: int) -> list[str]:
        """Gives the stop that a ride has come to, if it is a system."""
        position, _, hexes = at
        pace = ride.rate if ride.even else -hexes
        if len(way.stops) > 2 and self._unbeaten((ride.end, way, pace), [position], totals):
            self._hop(totals, trace, before, ride, way, *at)
        return [way.stops[position]] if way.stops[position] else []

    def _after(self, totals: Totals, toll: Toll, way: Way | None = None, price: int = 0) -> Totals | None:
        """None if the terms or the purse forbid it."""
        if toll not in self._weights:
            admitted = self._terms.admit(toll) and self._network.checks.admits(self._terms.ceiling, toll.check)
            self._weights[toll] = self._terms.cost(self._order, toll) if admitted else None
        if (weight := self._weights[toll]) is None:
            return None
        cost, credits, risk, check, bought = totals
        if price and way in bought:
            cost, credits = cost - price * self._order.credits, credits - price
        elif price and way:
            bought = {**bought, way: price}
        if self.purse is not None and credits + toll.credits > self.purse:
            return None
        check = self._network.checks.joined(check, toll.check) if toll.check else check
        return Totals(cost + weight, credits + toll.credits, risk + toll.risk, check, bought)

    def _push(
        self,
        totals: Totals | None,
        trace: Trace,
        preparation: Preparation,
        ride: Ride | None = None,
        way: Way | None = None,
        where: Any = None,
        hexes: int = 0,
    ) -> None:
        if totals:
            heappush(
                self._queue, (self.key(totals), next(self._serial), totals, trace, preparation, ride, way, where, hexes)
            )

    def key(self, totals: Totals) -> tuple[int, int, float, int]:
        score = per_arrival(totals.cost, totals.risk) if self._order.per_arrival else 0
        return totals.cost // LACKING, totals.credits * self.cheapest_first, score, totals.cost
