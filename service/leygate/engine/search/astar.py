"""Paths under one ceiling, in order of cost: A* on the bounds, with Lawler's partition for the runners-up."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Any, NamedTuple

from leygate.engine.rules.moves import Way
from leygate.engine.search.bounds import UNREACHED, Itinerary, Stage
from leygate.engine.search.ceilings import Ceiling
from leygate.engine.search.fees import Fees
from leygate.engine.search.labels import Label, Run, Start
from leygate.engine.search.network import Network, Ride
from leygate.engine.search.tolls import Cost, Order, Toll, per_arrival

_STEPS_PER_LABEL = 3
_Settled = dict[Hashable, list[Label]]


class Guide(NamedTuple):
    """The lower bounds that steer a search. Without any, it spreads evenly."""

    cost: Sequence[Stage] | None = None
    credits: Sequence[Stage] | None = None
    risk: Sequence[Stage] | None = None
    fees: Sequence[Fees] | None = None
    limit: Cost = UNREACHED
    """No path that costs more is wanted."""


@dataclass(slots=True, eq=False)
class _Branch:
    """The paths that share a found path's first `depth` hops, and then take one of the `firsts`."""

    depth: int
    firsts: list[Label]
    settled: _Settled = field(default_factory=dict)
    done: bool = False

    def __lt__(self, other: "_Branch") -> bool:
        return self.depth < other.depth


class Search:
    """A label is ranked by its cost plus a lower bound on the rest, so whole paths leave the queue best first.

    A label is dropped when another at its node *dominates* it: costs no more and, where they matter, has spent and
    risked no more. Whatever would complete the dropped one completes the other at least as well, and if that passed
    a system twice, cutting out the loop would be better still.
    """

    def __init__(
        self, network: Network, itinerary: Itinerary, order: Order, ceiling: Ceiling, guide: Guide, start: Start
    ) -> None:
        self._network, self._itinerary, self._order = network, itinerary, order
        self._ceiling, self._guide, self._start = ceiling, guide, start
        self._last_stage = len(itinerary.stops) - 2
        self._minds_risk = False
        self._per_arrival = False
        self._queue: list[tuple[Any, Label, _Branch]] = []
        self._firsts = self._successors(Label((0, 0, 0, 0), start.stage, start.system, start.stance), {})

    def best_first(self, wanted: int, per_arrival: bool) -> Iterator[Label]:
        """So many routes, each in its best variant. With `per_arrival`, time is divided by the chance of arriving."""
        self._minds_risk = self._per_arrival = per_arrival
        self._set_out()
        at_stops: _Settled = {}
        found = 0
        while self._queue:
            _, label, branch = heappop(self._queue)
            if branch.done:
                continue
            if label.finish:
                branch.done = True
                yield label
                found += 1
                if found == wanted:
                    return
                self._split(label, branch)
            elif not self._is_crowded_out(label, at_stops, wanted):
                self._push(self._successors(label, branch.settled), branch)

    def floor(self) -> int:
        """No whole path costs less by the bounds, in the first part of a cost."""
        return min([self._least_cost(label)[0] for label in self._firsts], default=0)

    def front(self) -> Iterator[Label]:
        """In order of cost, each path that is likelier to arrive than all before it."""
        self._minds_risk, least_risk = self._network.has_risks, UNREACHED[0]
        self._set_out()
        while self._queue and least_risk:
            _, label, branch = heappop(self._queue)
            if self._least_risk(label) >= least_risk:
                continue
            if label.finish:
                least_risk = self._least_risk(label)
                yield label
            else:
                self._push(self._successors(label, branch.settled), branch)

    def everywhere(self, minds_risk: bool) -> Iterator[Label]:
        """Every path, to any system, that no other dominates. The itinerary has no goal."""
        self._minds_risk, reached = minds_risk, {}  # type: ignore[var-annotated]
        self._set_out()
        while self._queue:
            _, label, branch = heappop(self._queue)
            assert label.run
            if label.run.has_passed(label.system):
                continue
            if label.system and self._settle((label.system, label.stance), label, reached):
                yield label
            if label.run.way.serves(self._start.system, None):
                self._push(self._successors(label, branch.settled), branch)

    def _is_crowded_out(self, label: Label, at_stops: _Settled, wanted: int) -> bool:
        """At a stop of the request a route starts afresh, so labels of any branch can stand in for each other."""
        assert label.run
        if label.stage == label.run.before.stage:
            return False
        earlier = at_stops.setdefault((label.stage, label.stance), [])
        self._network.budget.search(len(earlier) // 2)
        better = {(other.trail(), other.way_trail()) for other in earlier if self._dominates(other, label)}
        if len(better - {(label.trail(), label.way_trail())}) >= wanted:
            return True
        earlier.append(label)
        return False

    def _set_out(self) -> None:
        self._push(self._firsts, _Branch(0, self._firsts))

    def _split(self, found: Label, branch: _Branch) -> None:
        """Every other path of the branch leaves the found one at exactly one hop, and so is in exactly one fork."""
        labels = branch.firsts
        for depth, hop in enumerate(found.hops()[branch.depth :], branch.depth):
            staying, leaving = [], []
            for label in labels:
                assert label.run
                if (label.run.way, label.position) == hop:
                    staying.append(label)
                else:
                    leaving.append(label)
            self._push(leaving, _Branch(depth, leaving))
            # The found hops may be flown in several variants, and a fork may follow from any of them.
            settled: _Settled = {}
            labels = []
            for label in sorted(staying, key=lambda label: label.cost):
                if not label.finish:
                    labels += self._successors(label, settled)

    def _successors(self, label: Label, settled: _Settled) -> list[Label]:
        found: list[Label] = []
        run = label.run
        if run and run.has_passed(label.system):
            return []
        midway = run is not None and label.stage == run.before.stage
        if run and midway and self._may_hop(run.way, label.position + run.heading):
            # Rides that are rounded compare only with those of the same length.
            length = 0 if run.boarding.even else label.hexes
            if self._settle((label.stage, label.stance, run.way, label.position, length), label, settled):
                self._hop(run, label.position, label.hexes, found)
        if (label.system or not run) and self._settle((label.stage, label.stance, label.system), label, settled):
            self._board(label, midway, found)
        return found

    def _settle(self, node: Hashable, label: Label, settled: _Settled) -> bool:
        earlier = settled.get(node)
        if earlier is None:
            settled[node] = [label]
            return True
        self._network.budget.search(len(earlier) // 4)
        for other in earlier:
            if self._dominates(other, label):
                return False
        earlier.append(label)
        return True

    def _dominates(self, one: Label, other: Label) -> bool:
        assert one.run
        assert other.run
        if one.cost > other.cost or (self._minds_risk and one.run.risk > other.run.risk):
            return False
        # The other may later ride for nothing on what it has bought.
        owed, cost = 0, one.cost
        for way, price in other.run.bought.items():
            if way not in one.run.bought and (len(way.stops) > 2 or other.stage < self._last_stage):
                owed += price
        if self._start.credits is not None and one.run.credits + owed > other.run.credits:
            return False
        if owed:
            at = self._order.credits_at or 0
            cost = (*cost[:at], cost[at] + owed, *cost[at + 1 :])  # type: ignore[assignment]
        return cost < other.cost or (cost == other.cost and not other < one)

    def _board(self, label: Label, midway: bool, found: list[Label]) -> None:
        network, run, stops = self._network, label.run, self._itinerary.stops
        credits, risk, bought = (run.credits, run.risk, run.bought) if run else (0, 0, self._start.bought)
        began = self._start.system if label.stage == self._start.stage else stops[label.stage]
        goal = stops[label.stage + 1]
        came_from = run.way.stops[label.position - run.heading] if run and midway else label.system
        network.budget.search(len(network.calls[label.system]) // 2)
        for way, position in network.calls[label.system]:
            if (way.from_stop or way.to_stop) and not way.serves(began, goal or way.stops[-1]):
                continue
            for boarding in network.boardings(label.stance, label.system, way):
                toll = boarding.toll
                # Only a stop that the request names, or legs to fly there, may break a run along one way.
                if not self._ceiling.admits(toll) or (midway and run and way is run.way and toll.legs == 1):
                    continue
                paid, owned = credits + toll.credits, bought
                if boarding.price and way in bought:
                    paid -= boarding.price
                elif boarding.price:
                    owned = {**bought, way: boarding.price}
                for heading in (1,) if way.one_way else (1, -1):
                    if self._may_hop(way, position + heading) and way.stops[position + heading] != came_from:
                        onward = Run(network, label, boarding, way, position, heading, paid, risk + toll.risk, owned)
                        self._hop(onward, position, 0, found)

    def _may_hop(self, way: Way, to: int) -> bool:
        return 0 <= to < len(way.stops) and way.stops[to] not in self._itinerary.avoid

    def _hop(self, run: Run, position: int, hexes: int, found: list[Label]) -> None:
        network, way, before, boarding = self._network, run.way, run.before, run.boarding
        at = position + run.heading
        system = way.stops[at]
        if way.hexes:
            hexes += way.hexes[min(at, position)]
        credits = run.credits - before.run.credits if before.run else run.credits
        cost = _sum(before.cost, self._order.weigh(network.ticks(boarding, way, hexes), credits, boarding.toll))
        label = Label(cost, before.stage, system, boarding.end, run, at, hexes)
        if system and system == self._itinerary.stops[before.stage + 1]:
            label.stage += 1
            if before.stage == self._last_stage:
                purchase = Ride(boarding, way, run.start, at) if boarding.price else None
                label.finish = finish = network.finish(boarding.end, self._itinerary.goal, purchase)
                label.cost = _sum(cost, self._order.weigh(finish.ticks, finish.credits, finish))
                if not self._ceiling.admits(finish):
                    return
        found.append(label)

    def _push(self, labels: list[Label], branch: _Branch) -> None:
        guide, purse = self._guide, self._start.credits
        self._network.budget.search(1 + _STEPS_PER_LABEL * len(labels))
        for label in labels:
            assert label.run
            rank: Any = self._least_cost(label)
            fees = guide.fees[label.stage].to_go(label) if guide.fees and not label.finish else 0
            if fees:
                rank = _sum(rank, self._order.weigh(0, fees, Toll()))
            if rank > guide.limit or rank >= UNREACHED:
                continue
            if purse is not None:
                credits = label.run.credits + fees
                if label.finish:
                    credits += label.finish.credits
                elif guide.credits:
                    credits += _to_go(guide.credits, label)[0]
                if credits > purse:
                    continue
            if self._per_arrival:
                rank = per_arrival(rank[0], self._least_risk(label)), rank[1:]
            heappush(self._queue, (rank, label, branch))

    def _least_cost(self, label: Label) -> Cost:
        assert label.run
        if label.finish or not self._guide.cost:
            return label.cost
        cost = _sum(label.cost, _to_go(self._guide.cost, label))
        return cost if label.run.boarding.even else _sum(cost, self._unrounding(label))

    def _unrounding(self, label: Label) -> Cost:
        """A ride that has been rounded up may go on for less than its rate, so it is ranked by the straight line."""
        assert label.run
        boarding = label.run.boarding
        rounded = self._network.ticks(boarding, label.run.way, label.hexes)
        return self._order.weigh(boarding.toll.ticks + label.hexes * boarding.rate - rounded, 0, Toll())

    def _least_risk(self, label: Label) -> int:
        assert label.run
        if label.finish:
            return label.run.risk + label.finish.risk
        return label.run.risk + (_to_go(self._guide.risk, label)[0] if self._guide.risk else 0)


def _to_go(stages: Sequence[Stage], label: Label) -> Cost:
    assert label.run
    if label.stage != label.run.before.stage:
        return stages[label.stage].stopped(label.stance, label.system)
    return stages[label.stage].aboard(label.stance, label.run.way, label.position)


def _sum(one: Cost, other: Cost) -> Cost:
    return one[0] + other[0], one[1] + other[1], one[2] + other[2], one[3] + other[3]
