"""A journey as a Markov chain: its nodes, and where each leads.

Legs that cannot go wrong make no node, as an edge runs over them to the next that can. No node holds the ship's
condition either. An edge says what it does to that, and the solver follows it.

What a shared check comes to is its *fate*, and any harm of that falls on one leg, the *struck* one. A move that rolls
again, as after a failed check, takes another *turn*.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from leygate.dice.spread import NO_TIME, Spread
from leygate.engine.journeys.attempts import Ahead, CallAhead, LaterAttempts, LegAhead
from leygate.engine.journeys.bills import NOTHING_BOUGHT, Bill, Holdings, price_of
from leygate.engine.journeys.landings import followed
from leygate.engine.journeys.policy import Policy, Position
from leygate.engine.odds.clock import Clock, mean_of
from leygate.engine.odds.counts import Count, branches_under, count, fates_of
from leygate.engine.rules.harm import Change, DriveCheck, Struck
from leygate.engine.rules.moves import Move, SharedCheck
from leygate.engine.voyages.course import paid

# The nodes at which a journey is over. A crippled ship has none: it is lost at a `DriveCheck`.
ARRIVED, WRECKED, STRANDED = ENDS = range(3)
DESTINATION = -1
"""It stands where the index of a call would."""


class Edge(NamedTuple):
    source: int
    chance: float = 1.0
    times: Sequence[Spread] = ()
    """Its time is their sum."""
    change: Change | None = None
    is_damage: bool = False
    is_new_attempt: bool = False
    target: int = ARRIVED
    mean: float = 0
    credits: int = 0
    """But for those of its `needs`."""
    needs: Holdings = NOTHING_BOUGHT
    """What its legs buy, unless the crew holds that already. Only a chain that follows no purse has any."""


class _Thrown(NamedTuple):
    """A shared check that has been thrown. Its fates are not told apart until they make a difference."""

    check: SharedCheck
    fates: Sequence[Hashable]
    struck: LegAhead | None
    """None once that leg is flown."""


class Chain:
    """A node is a *step*, a purse and the crew's holdings. The purse is infinite if it cannot run out.

    The step is what happens next: one of the methods from `_set_out` to `_stay`, with its arguments.
    """

    def __init__(self, policy: Policy, purse: float) -> None:
        self._policy = policy
        self.purse = purse
        """As the crew first sets out."""
        self._planner = policy.planner
        self.outset = policy.planner.graph.outset
        self._attempts = LaterAttempts()
        self.numbers: dict[Any, int] = {end: end for end in ENDS}
        """Of every node."""
        self.edges: list[Edge] = []
        self.planned: set[int] = set()
        """The nodes of first attempts."""
        self.calls: dict[int, int] = {}
        """For each node at a call, the index of that call."""
        self.frontier: dict[int, Any] = {}
        """The nodes that have no edges yet."""

    def begin(self, first: Ahead) -> int:
        """The node from which a first attempt starts."""
        start = self._number((Chain._set_out, first, self.outset.cooldown), self.purse, NOTHING_BOUGHT)
        self.planned.add(start)
        return start

    def likeness(self, number: int) -> Any:
        """Nodes of the frontier that sort near each other by this have much the same future."""
        (what_happens, where, *_), purse, _ = self.frontier[number]
        return where.stage, what_happens.__name__, purse

    def expand(self, number: int, samples: float) -> list[Edge]:
        """Give a node of the frontier its edges. It is likely enough to be worth so many `samples` of its future."""
        known = len(self.edges)
        self._samples = samples
        (what_happens, *arguments), self._purse, self._holdings = self.frontier.pop(number)
        what_happens(self, Edge(number), *arguments)
        return self.edges[known:]

    def _set_out(self, edge: Edge, first: Ahead, cooldown: Spread) -> None:
        """Throw any shared check. Fates go together that give the legs before the struck one the same time."""
        if not isinstance(first, LegAhead) or first.check is None:
            self._fly(edge, first, None, cooldown)
            return
        for chance, fates in _alike(first.check, first.before_struck):
            self._fly(edge._replace(chance=chance), first, _Thrown(first.check, fates, first.struck), cooldown)

    def _risk(self, edge: Edge, leg: LegAhead, thrown: Any, cooldown: Spread, turn: Count | None) -> None:
        """The ship begins a leg which may go wrong, or a later turn of one. The cooldown is as the leg ends."""
        if turn or not leg.move.check:
            branches = (turn or leg.counted).branches
        elif leg.own_check:
            branches = branches_under(thrown.check, thrown.fates, leg.move)
        else:
            branches = branches_under(leg.move.check, tuple(fates_of(leg.move.check).chances), leg.move)
        for chance, time, (onward, strayed, damaged, wrecked, blows), fate in branches:
            change = DriveCheck(leg.refit) if leg.refit else Struck(blows) if blows else None
            branch = Edge(edge.source, chance, [time], change, damaged)
            after = _Thrown(thrown.check, (fate,), None) if thrown and leg is thrown.struck else thrown
            if wrecked:
                self._join(branch, WRECKED)
            elif onward:
                self._join(branch, (Chain._risk, leg, after, cooldown, onward))
            elif strayed is not None:
                self._join(branch, (Chain._stray, leg.bill, leg.number, strayed, cooldown))
            else:
                self._fly(branch, leg.following, after, cooldown)

    def _stray(self, edge: Edge, bill: Bill, number: int, mishap: Hashable, cooldown: Spread) -> None:
        """A mishap sets the ship down somewhere."""
        passage = bill.passage(number)
        _, stage, fittings = self._policy.position(None, bill.stage, paid(passage)[0].ship)
        landings = self._planner.travel.landings(passage, mishap)
        # A first attempt has few mishaps, and a mean cost may rest on their rarest landings, so it follows them all.
        for spot, minutes, share in followed(landings, self._samples if bill.part else inf, edge.source):
            step = (Chain._choose, Position(spot, stage, fittings), cooldown, True) if spot else STRANDED
            self._join(Edge(edge.source, share, [Spread.fixed(minutes)]), step)

    def _choose(self, edge: Edge, position: Position, cooldown: Spread, is_astray: bool) -> None:
        """The crew chooses its way on, after a mishap or a call."""
        way = self._policy.way_on(position, self._holdings, self._purse)
        if way is None or way.price(self._holdings) > self._purse:
            self._join(edge._replace(change=DriveCheck()), STRANDED)
            return
        first = self._attempts.of(way)
        change = DriveCheck() if first and first.needs_drive else None
        is_new_attempt = is_astray and isinstance(first, LegAhead)
        self._set_out(edge._replace(change=change, is_new_attempt=is_new_attempt), first, cooldown)

    def _stay(self, edge: Edge, call: CallAhead, cooldown: Spread) -> None:
        """The ship has just got to a call."""
        clock = Clock(cooldown, self.outset.sums)
        clock.stay(call.stay)
        edge = edge._replace(times=clock.parts(), change=DriveCheck() if call.needs_drive else None)
        if edge.source in self.planned:
            self._set_out(edge, call.following, clock.cooldown_left())
        else:
            position = self._policy.after_a_call(call.following)
            self._join(edge, (Chain._choose, position, clock.cooldown_left(), False))

    def _fly(self, edge: Edge, leg: Ahead, thrown: _Thrown | None, cooldown: Spread) -> None:
        """Along the legs, until one can go wrong or the attempt is over."""
        clock = Clock(cooldown, self.outset.sums)
        credits = 0
        needs = NOTHING_BOUGHT
        while isinstance(leg, LegAhead):
            if leg.needs:
                needs |= leg.needs
            else:
                credits += leg.move.credits
            counted = leg.counted
            if thrown and leg.own_check and leg is not thrown.struck:
                counted = count(leg.move, thrown.fates[0], False)
            elif leg.move.check or leg.refit or leg.is_a_milestone or not counted.is_sure:
                cooldown = counted.cooldown or (NO_TIME if counted.waits else clock.cooldown_left())
                self._join(edge, (Chain._risk, leg, thrown, cooldown, None), clock.parts(counted.waits), credits, needs)
                return
            clock.fly(counted)
            leg = leg.following
        if leg:
            self._join(edge, (Chain._stay, leg, clock.cooldown_left()), clock.parts(), credits + leg.credits, needs)
        else:
            self._join(edge, ARRIVED, clock.parts(), credits, needs)

    def _join(
        self,
        edge: Edge,
        step: Any,
        more_times: Sequence[Spread] = (),
        credits: int = 0,
        needs: Holdings = NOTHING_BOUGHT,
    ) -> None:
        """End an edge at a step, or at one of the ends."""
        holdings = self._holdings | needs if needs else self._holdings
        if needs and self._purse < inf:
            # Its nodes know all that the crew holds, so what it pays for is certain.
            credits += price_of(holdings - self._holdings)
            needs = NOTHING_BOUGHT
        target = step
        if not isinstance(step, int):
            target = self._number(step, self._purse - credits, holdings)
            if edge.source in self.planned and step[0] is not Chain._stray:
                self.planned.add(target)
        times = [*edge.times, *more_times]
        self.edges.append(Edge(edge.source, edge.chance, times, *edge[3:6], target, mean_of(times), credits, needs))

    def _number(self, step: Any, purse: float, holdings: Holdings) -> int:
        if holdings and purse == inf:
            # A rich crew's way depends on none of them, and few change its odds.
            holdings = self._policy.bills.of_use_at_stops(holdings, step[1].stage)
        node = step, purse, holdings
        new = len(self.numbers)
        if (number := self.numbers.setdefault(node, new)) == new:
            self.frontier[number] = node
            if step[0] is Chain._stay:
                self.calls[number] = step[1].call
        return number


@lru_cache(maxsize=1024)
def _alike(check: SharedCheck, moves: frozenset[Move]) -> list[Any]:
    """The fates of a check, in groups under which each of these moves takes the same time, each after its chance."""
    chances = fates_of(check).chances
    groups = defaultdict(list)
    for fate in chances:
        groups[tuple([count(move, fate, False).time for move in moves])].append(fate)
    return [(float(sum([chances[fate] for fate in fates])), tuple(fates)) for fates in groups.values()]
