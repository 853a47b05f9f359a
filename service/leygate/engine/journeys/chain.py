"""A journey as a Markov chain, grown from the first attempts only as far as mishaps are likely to lead."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from math import fsum
from typing import NamedTuple

from leygate.dice.spread import NO_TIME, Spread
from leygate.engine.journeys.policy import Policy
from leygate.engine.journeys.steps import Called, Spot, Step
from leygate.engine.odds.clock import Clock, mean_of
from leygate.engine.odds.counts import Branch, Count, branches_under, count, count_passing, fates_of
from leygate.engine.odds.tally import Given
from leygate.engine.odds.wear import Muster
from leygate.engine.rules.harm import Blows, Condition, after_blows
from leygate.engine.rules.moves import Move, SharedCheck
from leygate.engine.search.network import Network

# The nodes at which a journey is over.
ARRIVED, CRIPPLED, WRECKED, STRANDED = ENDS = range(4)
_STEPS_AN_EDGE = 15


@dataclass(frozen=True)
class Halting:
    """The other half of a `Muster`: only a crippled ship gets through."""

    def chances(self, condition: Condition) -> dict[Condition, float]:
        return {condition: 1.0} if condition.crippled else {}


class Struck(NamedTuple):
    blows: Blows

    def chances(self, condition: Condition) -> Mapping[Condition, float]:
        return after_blows(self.blows, condition)  # type: ignore[return-value]


Change = Struck | Muster | Halting | None
"""What an edge does to the ship's condition. No node holds that: each stands for the ship in every condition."""


class Edge(NamedTuple):
    source: int
    target: int
    chance: float
    change: Change
    is_damage: bool
    is_new_attempt: bool
    mean: float
    fixed: int
    time: Spread
    parts: list[Spread]
    """The time is the sum of these three, and `mean` is its mean."""


class _Settled(NamedTuple):
    """A shared check that has been thrown. Its fates are not told apart until they make a difference."""

    check: SharedCheck
    fates: tuple[Hashable, ...]
    struck: Step | None
    """None once that leg is flown."""


class _Beginning(NamedTuple):
    """A node: a ship at its origin."""

    first: Step | Called | None
    cooldown: Spread
    serial: int


class _Setting(NamedTuple):
    """A node: a ship at a spot."""

    spot: Spot
    cooldown: Spread
    is_astray: bool


class _Risking(NamedTuple):
    """A node: a ship that begins a leg which may go wrong, or a later turn of one."""

    step: Step
    settled: _Settled | None
    cooldown: Spread
    """As the leg ends."""
    turn: Count | None = None


class _Calling(NamedTuple):
    """A node: a ship that has just got to a call."""

    called: Called
    cooldown: Spread


_Node = _Beginning | _Setting | _Risking | _Calling


class _Leaving(NamedTuple):
    """An edge that is yet to find its target."""

    source: int
    chance: float
    change: Change = None
    is_damage: bool = False
    is_new_attempt: bool = False
    time: Spread = NO_TIME


class Chain:
    """Legs that cannot go wrong make no node: an edge runs over them to the next that can."""

    def __init__(self, network: Network, policy: Policy) -> None:
        self._network, self._policy, self._sums = network, policy, network.outset.sums
        self.edges: list[Edge] = []
        self.size = len(ENDS)
        self.planned: list[int] = []
        """The nodes of first attempts."""
        self.calls: dict[int, int] = {}
        """For each node at a call, the index of that call."""
        self.frontier: dict[int, _Node] = {}
        """The nodes that have no edges yet."""
        self._numbers: dict[Hashable, int] = {}

    def begin(self, first: Step | Called | None, cooldown: Spread) -> int:
        """The node from which a first attempt starts."""
        return self._node(_Beginning(first, cooldown, self.size), is_planned=True)

    def grow(self, chances: dict[int, float], least: float) -> None:
        """Give edges to the frontier, likeliest first, as far as the ship has the least chance of getting."""
        queue = sorted([(-chance, node) for node, chance in chances.items()])
        while queue and -queue[0][0] >= least:
            node = heappop(queue)[1]
            if node not in self.frontier:
                continue
            known = len(self.edges)
            self._expand(node, self.frontier.pop(node))
            self._network.budget.odds(_STEPS_AN_EDGE * (len(self.edges) - known))
            for edge in self.edges[known:]:
                if edge.target in self.frontier:
                    chances[edge.target] = chances.get(edge.target, 0) + chances[node] * edge.chance * self._share(edge)
                    heappush(queue, (-chances[edge.target], edge.target))

    def _share(self, edge: Edge) -> float:
        return _share(edge.change, self._network.outset.condition) if edge.change else 1

    def _expand(self, node: int, what: _Node) -> None:
        if isinstance(what, _Beginning):
            self._fly(_Leaving(node, 1.0), what.first, None, Clock(what.cooldown, self._sums))
        elif isinstance(what, _Setting):
            self._set_out(node, what)
        elif isinstance(what, _Risking):
            self._risk(node, what)
        else:
            self._stay(node, what)

    def _set_out(self, node: int, setting: _Setting) -> None:
        attempt = self._policy.attempt(setting.spot)
        first = attempt and attempt.first
        leaving = _Leaving(node, 1.0, is_new_attempt=setting.is_astray and isinstance(first, Step))
        if attempt is None or (isinstance(first, Step) and first.needs_drive):
            leaving = self._muster(leaving)
        if attempt is None:
            self._join(leaving, STRANDED, [])
        else:
            self._fly(leaving, attempt.first, None, Clock(setting.cooldown, self._sums))

    def _stay(self, node: int, calling: _Calling) -> None:
        called, clock, leaving = calling.called, Clock(calling.cooldown, self._sums), _Leaving(node, 1.0)
        clock.stay(called.stay)
        if isinstance(called.following, Spot):
            self._join(leaving, self._node(_Setting(called.following, clock.cooldown_left(), False)), clock.parts())
        else:
            self._fly(self._muster(leaving) if called.is_muster else leaving, called.following, None, clock)

    def _muster(self, leaving: _Leaving) -> _Leaving:
        if not self._network.outset.condition.essential:
            return leaving
        self._join(_Leaving(leaving.source, 1.0, Halting()), CRIPPLED, [])
        return leaving._replace(change=Muster())

    def _fly(self, leaving: _Leaving, step: Step | Called | None, settled: _Settled | None, clock: Clock) -> None:
        """Along the steps, until one can go wrong or the stretch is over."""
        while isinstance(step, Step):
            move = step.move
            if move.check and not move.separately and settled is None:
                for chance, each in self._settle(step):
                    self._fly(leaving._replace(chance=leaving.chance * chance), step, each, clock.copy())
                return
            if move.check and not move.separately and settled and step is not settled.struck:
                counted = count(move, Given(settled.fates[0]))
            elif move.check or step.refit or not (counted := count_passing(move)).is_sure:
                counted = count_passing(move)
                cooldown = counted.cooldown or (NO_TIME if counted.waits else clock.cooldown_left())
                self._join(
                    leaving, self._node(_Risking(step, settled, cooldown), step.is_planned), clock.parts(counted.waits)
                )
                return
            clock.fly(counted, counted.time)
            step = step.following
        target = ARRIVED
        if step:
            target = self._node(_Calling(step, clock.cooldown_left()), step.is_planned)
            self.calls[target] = step.call
        self._join(leaving, target, clock.parts())

    def _settle(self, first: Step) -> list[tuple[float, _Settled]]:
        """The fates of a stretch's check, gathered by the times that they give the legs before the struck one."""
        check, paces, step = self._network.checks.check(first.check), set(), first
        while step is not first.struck:
            if step.move.check and not step.move.separately:
                paces.add(_paces(check, step.move))
            step = step.following  # type: ignore[assignment]
        return [(chance, _Settled(check, fates, first.struck)) for chance, fates in _gathered(check, frozenset(paces))]

    def _risk(self, node: int, risking: _Risking) -> None:
        step, settled, cooldown, turn = risking
        move, landed = step.move, {}  # type: ignore[var-annotated]
        branches: list[tuple[Hashable, float, Branch]]
        if turn or not move.check:
            branches = [(None, each.chance, each) for each in (turn or count_passing(move)).branches]
        elif move.separately or not settled:
            branches = branches_under(move.check, tuple(fates_of(move.check).chances), move)
        else:
            branches = branches_under(settled.check, settled.fates, move)
        for fate, chance, branch in branches:
            leaving = _Leaving(node, chance, _change(step, branch), branch.damaged, False, branch.time)
            after = _Settled(settled.check, (fate,), None) if settled and step is settled.struck else settled
            if branch.wrecked:
                self._join(leaving, WRECKED, [])
            elif branch.onward:
                self._join(leaving, self._node(_Risking(step, after, cooldown, branch.onward), step.is_planned), [])
            elif branch.strayed is None:
                self._fly(leaving, step.following, after, Clock(cooldown, self._sums))
            else:
                shares = landed.setdefault(leaving._replace(chance=1.0), {})
                for spot, minutes, share in self._policy.spots.landings(step, branch.strayed):
                    shares[spot, minutes] = shares.get((spot, minutes), 0) + chance * share
        for (_, _, change, is_damage, _, time), shares in landed.items():
            for (spot, minutes), chance in shares.items():
                target = self._node(_Setting(spot, cooldown, True)) if spot else STRANDED
                self.edges.append(
                    Edge(node, target, chance, change, is_damage, False, minutes + time.mean, minutes, time, [])
                )

    def _node(self, what: _Node, is_planned: bool = False) -> int:
        node = self._numbers.setdefault(what, self.size)
        if node == self.size:
            self.size += 1
            self.frontier[node] = what
            if is_planned:
                self.planned.append(node)
        return node

    def _join(self, leaving: _Leaving, target: int, parts: list[Spread]) -> None:
        source, chance, change, is_damage, is_new_attempt, time = leaving
        mean = time.mean + mean_of(parts)
        self.edges.append(Edge(source, target, chance, change, is_damage, is_new_attempt, mean, 0, time, parts))


def _change(step: Step, branch: Branch) -> Change:
    if step.refit:
        return Muster(step.refit)
    return Struck(branch.blows) if branch.blows else None


@lru_cache(maxsize=1024)
def _share(change: Struck | Muster | Halting, condition: Condition) -> float:
    return fsum(change.chances(condition).values())


@lru_cache(maxsize=4096)
def _paces(check: SharedCheck, move: Move) -> tuple[int, ...]:
    """For each fate, a number that is the same where the move takes the same time."""
    numbers: dict[Spread, int] = {}
    return tuple([numbers.setdefault(count(move, Given(fate)).time, len(numbers)) for fate in fates_of(check).chances])


@lru_cache(maxsize=1024)
def _gathered(check: SharedCheck, paces: frozenset[tuple[int, ...]]) -> list[tuple[float, tuple[Hashable, ...]]]:
    chances = fates_of(check).chances
    groups: dict[tuple[int, ...], list[Hashable]] = {}
    for number, fate in enumerate(chances):
        groups.setdefault(tuple([each[number] for each in paces]), []).append(fate)
    return [(float(sum([chances[fate] for fate in fates])), tuple(fates)) for fates in groups.values()]
