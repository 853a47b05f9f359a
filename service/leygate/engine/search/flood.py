"""The best paths to every system at once, by Dijkstra's algorithm from the origin."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from operator import attrgetter
from typing import Any

from leygate.engine.rules.moves import Move, Way
from leygate.engine.search.network import Network
from leygate.engine.search.paths import NOTHING_BOUGHT, Bought
from leygate.engine.search.stances import Preparation, Ready, Ride, Stance
from leygate.engine.search.tolls import LACKING, NEVER, Order, Terms, Toll, hazard_of, per_arrival

_SCANS_A_STEP = 12
_SCANS_AN_OFFER = 12
# Under a purse, the systems share out so many traces for each stance, and keep only the cheapest of any more.
_TRACES_FOR_A_PURSE = 1500
# For each time that a flood has taken so many steps, a slower trace must save a quarter of the purse, or be this much
# safer, to be kept.
_PATIENCE = 100_000
_SMALL_RISK = hazard_of(0.99)
# Puts one measure ahead of another in a single number.
_AHEAD = 1 << 64
_RANK, _EXPENSE = attrgetter("rank"), attrgetter("expense")


@dataclass(slots=True)
class Totals:
    cost: int
    credits: int
    risk: int
    check: int
    bought: Bought


@dataclass(slots=True, eq=False)
class Trace:
    """A path from the origin. Unlike the search for one route, it keeps nothing that only settles ties."""

    totals: Totals
    rank: int
    danger: int
    expense: int
    """One trace beats another at its node if it has no more of these three."""
    node: Any
    """A stance; a ship that is ready; or for one that is aboard a line, a tuple."""
    where: Any
    """A system, or a position on that line."""
    before: "Trace | None"
    last: Any
    """A preparation; or a ride with its way, its hexes so far and its heading."""
    is_beaten: bool = False

    def moves(self, network: Network) -> list[Move]:
        moves: list[Move] = []
        trace = self
        while trace.before:
            is_preparation = isinstance(trace.last, Preparation)
            moves += reversed(trace.last.moves) if is_preparation else [network.move(*trace.last[:3])]
            trace = trace.before
        return moves[::-1]

    def has_stopped_at(self, system: str) -> bool:
        trace: Trace | None = self
        while trace and trace.where != system:
            trace = trace.before
        return trace is not None


class Flood:
    """Traces leave the queue in order of rank.

    A later one at the same node is still kept if it is safer, where the order divides by the chance of arriving, or
    if it is cheaper, where there is a `purse` that no trace may overdraw. With `cheapest_first`, the credits come
    before the order.
    """

    def __init__(
        self,
        network: Network,
        avoid: Collection[str],
        order: Order,
        terms: Terms,
        purse: int | None = None,
        cheapest_first: bool = False,
    ) -> None:
        self._network, self._avoid, self._order, self._terms = network, avoid, order, terms
        self._purse, self._cheapest_first = purse, cheapest_first
        self._minds_risk = order.per_arrival and network.all.risk > 0
        self._queue: list[tuple[int, int, Trace]] = []
        self._serial = count()
        self._kept: dict[Any, dict[Any, list[Trace]]] = defaultdict(dict)
        self._weights: dict[Toll, int] = {}
        self._preparations: dict[Any, list[Preparation]] = {}
        self._most_kept = max(2, _TRACES_FOR_A_PURSE // len(network.services)) if purse is not None else NEVER
        self._small_change = self._small_risk = self._steps = 0
        self._scans = 0

    def traces(self, stance: Stance, origin: str | None) -> Iterator[Trace]:
        """Each that ends with a stop at another system."""
        self._prepare(Trace(Totals(0, 0, 0, 0, NOTHING_BOUGHT), 0, 0, 0, stance, origin, None, None))
        while self._queue:
            trace = heappop(self._queue)[2]
            if trace.is_beaten:
                continue
            self._charge()
            if isinstance(trace.node, Ready):
                self._board(trace, origin)
            elif isinstance(trace.node, Stance):
                yield trace
                # A way made for reaching a stop of the request leads no further.
                if trace.last[1].serves(origin, None):
                    self._prepare(trace)
            elif trace.before:
                self._ride(trace.totals, trace.before, trace.where, *trace.last)

    def _charge(self) -> None:
        steps, self._scans = divmod(self._scans + _SCANS_A_STEP, _SCANS_A_STEP)
        self._network.budget.search(steps)
        self._steps += steps
        if times := self._steps // _PATIENCE:
            self._small_change, self._small_risk = times * (self._purse or 0) // 4, times * _SMALL_RISK

    def _prepare(self, trace: Trace) -> None:
        key = trace.node, self._network.services[trace.where]
        if key not in self._preparations:
            self._preparations[key] = self._worth_weighing(self._network.preparations(trace.node, trace.where))
        for preparation in self._preparations[key]:
            if totals := self._after(trace.totals, preparation.toll):
                self._offer(totals, preparation.ready, (trace.where,), trace, preparation)

    def _worth_weighing(self, preparations: list[Preparation]) -> list[Preparation]:
        """Less any that leaves the ship as another does, and is no better in the order, in price or in risk."""
        kept: dict[tuple[Ready, int], list[Preparation]] = defaultdict(list)
        minds_credits = self._purse is not None or self._cheapest_first
        for each in sorted(preparations, key=lambda each: self._weigh(each.toll)):
            toll, rivals = each.toll, kept[each.ready, each.toll.check]
            beaten_by = [other.toll for other in rivals if other.toll.risk <= toll.risk]
            if all(minds_credits and toll.credits < other.credits for other in beaten_by):
                rivals.append(each)
        return [each for rivals in kept.values() for each in rivals]

    def _weigh(self, toll: Toll) -> int:
        if toll not in self._weights:
            self._weights[toll] = self._network.weigh(toll, self._order, self._terms)
        return self._weights[toll]

    def _board(self, ready: Trace, origin: str | None) -> None:
        network = self._network
        for way, position in network.links.at[ready.where]:
            if (way.from_stop or way.to_stop) and not way.serves(origin, way.stops[-1]):
                continue
            for ride in network.rides(ready.node, way):
                if totals := self._after(ready.totals, ride.toll, way, ride.price):
                    if position + 1 < len(way.stops):
                        self._ride(totals, ready, position, ride, way, 0, 1)
                    if position and not way.one_way:
                        self._ride(totals, ready, position, ride, way, 0, -1)
        for way, others in network.links.neighbours(ready.where or ready.node.state.place).items():
            for ride in network.rides(ready.node, way) if others else ():
                if totals := self._after(ready.totals, ride.toll):
                    self._offer(totals, ride.end, others, ready, (ride, way, 0, 0))

    def _ride(
        self, totals: Totals, ready: Trace, position: int, ride: Ride, way: Way, hexes: int, heading: int
    ) -> None:
        """One stop further, where the ship may get off or ride on."""
        to, ticks = position + heading, self._network.ticks
        if way.stops[to] in self._avoid:
            return
        further = hexes + (way.hexes[min(to, position)] if way.hexes else 0)
        if further:
            more = (ticks(ride, way, further) - (ticks(ride, way, hexes) if hexes else 0)) * self._order.ticks
            totals = Totals(totals.cost + more, totals.credits, totals.risk, totals.check, totals.bought)
        last = ride, way, further, heading
        if way.stops[to]:
            self._offer(totals, ride.end, (way.stops[to],), ready, last)
        if 0 <= to + heading < len(way.stops):
            # Rides that are rounded compare only with those of the same length.
            self._offer(totals, (ride.end, way, heading, ride.rate if ride.even else -further), (to,), ready, last)

    def _after(self, totals: Totals, toll: Toll, way: Way | None = None, price: int = 0) -> Totals | None:
        """None if the terms or the purse forbid it."""
        weight = self._weigh(toll)
        cost, credits, bought = totals.cost + weight, totals.credits + toll.credits, totals.bought
        if price and way in bought:
            cost, credits = cost - price * self._order.credits, credits - price
        elif price and way and len(way.stops) > 2:
            bought = {**bought, way: price}
        if weight == NEVER or (self._purse is not None and credits > self._purse):
            return None
        check = self._network.checks.joined(totals.check, toll.check) if toll.check else totals.check
        return Totals(cost, credits, totals.risk + toll.risk, check, bought)

    def _offer(self, totals: Totals, node: Any, places: Sequence[Any], before: Trace, last: Any) -> None:
        """Queue a trace at each of these places where none beats it."""
        rank = totals.cost
        ahead = (rank // LACKING * _AHEAD + (totals.credits if self._cheapest_first else 0)) * _AHEAD
        danger, expense = ahead, ahead if self._purse is None else ahead + totals.credits
        if self._minds_risk:
            danger, ahead = ahead + totals.risk, ahead + int(per_arrival(rank, totals.risk))
        rank += ahead * NEVER
        kept, is_stop = self._kept[node], isinstance(node, Stance)
        self._scans += _SCANS_AN_OFFER + len(places)
        as_safe, as_cheap = danger + self._small_risk, expense + self._small_change
        for where in places:
            for other in kept.get(where, ()):
                if other.rank <= rank and other.danger <= as_safe and other.expense <= as_cheap:  # noqa: SIM102
                    if not (totals.bought and self._owes(other.totals, totals)):
                        break
            else:
                if not (is_stop and (where in self._avoid or before.has_stopped_at(where))):
                    self._keep(Trace(totals, rank, danger, expense, node, where, before, last), kept)

    def _keep(self, trace: Trace, kept: dict[Any, list[Trace]]) -> None:
        unbeaten = [trace]
        for other in kept.get(trace.where, ()):
            is_worse = trace.rank <= other.rank and trace.danger <= other.danger and trace.expense <= other.expense
            other.is_beaten = is_worse and not (other.totals.bought and self._owes(trace.totals, other.totals))
            if not other.is_beaten:
                unbeaten.append(other)
        unbeaten.sort(key=_RANK)
        if len(unbeaten) > self._most_kept:
            dropped = max(unbeaten[-2:], key=_EXPENSE)
            dropped.is_beaten = True
            unbeaten.remove(dropped)
        kept[trace.where] = unbeaten
        self._scans += _SCANS_AN_OFFER * len(unbeaten)
        heappush(self._queue, (trace.rank, next(self._serial), trace))

    def _owes(self, better: Totals, other: Totals) -> bool:
        """Whether the other trace may still win, by riding for nothing on a line that it has bought."""
        owed = sum([price for way, price in other.bought.items() if way not in better.bought])
        if (self._purse is not None or self._cheapest_first) and better.credits + owed > other.credits:
            return owed > 0
        return owed > 0 and better.cost + owed * self._order.credits > other.cost
