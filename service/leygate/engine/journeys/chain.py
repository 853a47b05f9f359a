"""A journey as a Markov chain: its nodes, and where each leads.

Legs that cannot go wrong make no node, as an edge runs over them to the next that can. No node holds the ship's
condition either. An edge says what it does to that, and the solver follows it.

What a shared check comes to is its *fate*, and any harm of that falls on one leg, the *struck* one. A move that rolls
again, as after a failed check, takes another *turn*.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from leygate.dice.spread import NO_TIME, Spread
from leygate.engine.journeys.attempts import Ahead, CallAhead, LaterAttempts, LegAhead
from leygate.engine.journeys.landings import followed
from leygate.engine.journeys.policy import Policy
from leygate.engine.odds.clock import Clock, mean_of
from leygate.engine.odds.counts import Count, branches_under, count, fates_of, times_under
from leygate.engine.odds.tally import Given
from leygate.engine.rules.harm import Change, DriveCheck, Struck
from leygate.engine.rules.moves import Move, Passage, SharedCheck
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


class _Thrown(NamedTuple):
    """A shared check that has been thrown. Its fates are not told apart until they make a difference."""

    check: SharedCheck
    fates: tuple[Hashable, ...]
    struck: LegAhead | None
    """None once that leg is flown."""


class _Risking(NamedTuple):
    """A ship that begins a leg which may go wrong, or a later turn of one."""

    leg: LegAhead
    thrown: _Thrown | None
    cooldown: Spread
    """As the leg ends."""
    turn: Count | None = None


class _Straying(NamedTuple):
    """A ship that a mishap is about to set down somewhere."""

    passage: Callable[[], Passage]
    stage: int
    mishap: Hashable
    cooldown: Spread


class _SettingOut(NamedTuple):
    """A ship that must choose its way on, after a mishap or a call."""

    place: Any
    ship: int
    """Its number in the chain's list."""
    stage: int
    cooldown: Spread
    is_astray: bool


class _Calling(NamedTuple):
    """A ship that has just got to a call."""

    call: CallAhead
    cooldown: Spread


_Node = _Risking | _Straying | _SettingOut | _Calling


class Chain:
    def __init__(self, policy: Policy) -> None:
        self._policy, self._planner, self.outset = policy, policy.planner, policy.planner.graph.outset
        self._attempts = LaterAttempts(policy.planner.graph, policy.planner.stops)
        self.edges: list[Edge] = []
        self.size = len(ENDS)
        self.planned: set[int] = set()
        """The nodes of first attempts."""
        self.calls: dict[int, int] = {}
        """For each node at a call, the index of that call."""
        self.frontier: dict[int, _Node] = {}
        """The nodes that have no edges yet."""
        self._numbers: dict[_Node, int] = {}
        self._ship_numbers: dict[str, int] = {}
        self._ships: list[Any] = []

    def begin(self, first: Ahead) -> int:
        """The node from which a first attempt starts, as from a call with no stay."""
        start, self.size = self.size, self.size + 1
        self.planned.add(start)
        self.frontier[start] = _Calling(CallAhead(-1, 0, first), self.outset.cooldown)
        return start

    def expand(self, number: int, chance: float) -> list[Edge]:
        """Give a node of the frontier its edges. The ship gets there with about that chance."""
        known, node = len(self.edges), self.frontier.pop(number)
        if isinstance(node, _Straying):
            self._stray(number, node, chance)
        elif isinstance(node, _Risking):
            self._risk(number, node)
        elif isinstance(node, _SettingOut):
            self._choose(number, node)
        else:
            self._stay(number, node)
        return self.edges[known:]

    def _risk(self, number: int, node: _Risking) -> None:
        leg, thrown, cooldown, turn = node
        move = leg.move
        if turn or not move.check:
            branches = [(*branch, None) for branch in (turn or leg.counted).branches]
        elif thrown and leg.own_check:
            branches = branches_under(thrown.check, thrown.fates, move)
        else:
            branches = branches_under(move.check, tuple(fates_of(move.check).chances), move)
        for chance, time, branch, fate in branches:
            change = DriveCheck(leg.refit) if leg.refit else Struck(branch.blows) if branch.blows else None
            edge = Edge(number, chance, [time], change, branch.damaged)
            after = _Thrown(thrown.check, (fate,), None) if thrown and leg is thrown.struck else thrown
            if branch.wrecked:
                self._join(edge, WRECKED)
            elif branch.onward:
                self._join(edge, _Risking(leg, after, cooldown, branch.onward))
            elif branch.strayed is not None:
                self._join(edge, _Straying(leg.passage, leg.stage, branch.strayed, cooldown))
            else:
                self._fly(edge, leg.following, after, cooldown)

    def _stray(self, number: int, node: _Straying, chance: float) -> None:
        passage, goal = node.passage(), self._planner.stops[node.stage].system
        ship = paid(passage)[0].ship
        elsewhere, at_the_goal = self._ship_number(ship, False), self._ship_number(ship, True)
        for place, minutes, share in followed(self._planner.travel.landings(passage, node.mishap), chance, number):
            ship = at_the_goal if getattr(place, "system", place) == goal else elsewhere
            target = _SettingOut(place, ship, node.stage, node.cooldown, True) if place else STRANDED
            self._join(Edge(number, share, [Spread.fixed(minutes)]), target)

    def _choose(self, number: int, node: _SettingOut) -> None:
        way = self._policy.way_on(self._planner.travel.place_of(node.place), self._ships[node.ship], node.stage)
        if way is None:
            self._join(Edge(number, change=DriveCheck()), STRANDED)
            return
        first = self._attempts.of(way, node.stage)
        has_legs = isinstance(first, LegAhead)
        change = DriveCheck() if first and first.needs_drive else None
        self._set_out(Edge(number, change=change, is_new_attempt=node.is_astray and has_legs), first, node.cooldown)

    def _stay(self, number: int, node: _Calling) -> None:
        call, clock = node.call, Clock(node.cooldown, self.outset.sums)
        clock.stay(call.stay)
        edge = Edge(number, 1.0, [Spread.fixed(call.stay)], DriveCheck() if call.needs_drive else None)
        if number in self.planned:
            self._set_out(edge, call.following, clock.cooldown_left())
        else:
            (place, ship, _), stage = call.following
            self._join(edge, _SettingOut(place, self._ship_number(ship, False), stage, clock.cooldown_left(), False))

    def _set_out(self, edge: Edge, first: Ahead, cooldown: Spread) -> None:
        """Throw any shared check. Fates go together that give the legs before the struck one the same time."""
        if not isinstance(first, LegAhead) or first.check is None:
            self._fly(edge, first, None, cooldown)
            return
        before: set[Move] = set()
        leg: Any = first
        while leg is not first.struck:
            if leg.own_check:
                before.add(leg.move)
            leg = leg.following
        for chance, fates in _alike(first.check, frozenset(before)):
            self._fly(edge._replace(chance=chance), first, _Thrown(first.check, fates, first.struck), cooldown)

    def _fly(self, edge: Edge, leg: Ahead, thrown: _Thrown | None, cooldown: Spread) -> None:
        """Along the legs, until one can go wrong or the attempt is over."""
        clock = Clock(cooldown, self.outset.sums)
        while isinstance(leg, LegAhead):
            counted = leg.counted
            if thrown and leg.own_check and leg is not thrown.struck:
                counted = count(leg.move, Given(thrown.fates[0]))
            elif leg.move.check or leg.refit or not counted.is_sure:
                cooldown = counted.cooldown or (NO_TIME if counted.waits else clock.cooldown_left())
                self._join(edge, _Risking(leg, thrown, cooldown), clock.parts(counted.waits))
                return
            clock.fly(counted)
            leg = leg.following
        self._join(edge, _Calling(leg, clock.cooldown_left()) if leg else ARRIVED, clock.parts())

    def _join(self, edge: Edge, node: _Node | int, more_times: Sequence[Spread] = ()) -> None:
        source, chance, times, change, is_damage, is_new_attempt, _, _ = edge
        target = node if isinstance(node, int) else self._numbers.setdefault(node, self.size)
        if target == self.size and not isinstance(node, int):
            self.size += 1
            self.frontier[target] = node
            if source in self.planned and not isinstance(node, _Straying):
                self.planned.add(target)
            if isinstance(node, _Calling):
                self.calls[target] = node.call.call
        times = [*times, *more_times]
        self.edges.append(Edge(source, chance, times, change, is_damage, is_new_attempt, target, mean_of(times)))

    def _ship_number(self, ship: Any, is_at_the_stop: bool) -> int:
        """Ships that the policy cannot tell apart share their nodes."""
        number = self._ship_numbers.setdefault(str(self._policy.known_of(ship, is_at_the_stop)), len(self._ships))
        if number == len(self._ships):
            self._ships.append(self._planner.graph.ship(self._policy.known_of(ship, is_at_the_stop)))
        return number


@lru_cache(maxsize=1024)
def _alike(check: SharedCheck, moves: frozenset[Move]) -> list[tuple[float, tuple[Hashable, ...]]]:
    """The fates of a check, in groups under which each of these moves takes the same time, each with its chance."""
    chances = fates_of(check).chances
    groups: dict[tuple[Spread, ...], list[Hashable]] = {}
    for fate, *times in zip(chances, *[times_under(move, tuple(chances), False) for move in moves], strict=True):
        groups.setdefault(tuple(times), []).append(fate)
    return [(float(sum([chances[fate] for fate in fates])), tuple(fates)) for fates in groups.values()]
