"""A journey as a Markov chain: where each of its nodes leads."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from leygate.dice.spread import NO_TIME, Spread
from leygate.engine.journeys import nodes
from leygate.engine.journeys.nodes import Beginning, Calling, Change, Edge, Node, Risking, SettingOut, Settled, Straying
from leygate.engine.journeys.policy import Policy
from leygate.engine.journeys.steps import Called, Spot, Step
from leygate.engine.odds.clock import Clock, mean_of
from leygate.engine.odds.counts import Branch, branches_under, count, count_passing, fates_of
from leygate.engine.odds.tally import Given
from leygate.engine.odds.wear import Muster
from leygate.engine.rules.moves import Move, SharedCheck
from leygate.engine.search.network import Network


class _Leaving(NamedTuple):
    """An edge that is yet to find its target."""

    source: int
    chance: float = 1.0
    time: Spread = NO_TIME
    change: Change | None = None
    is_damage: bool = False
    is_new_attempt: bool = False


class Chain:
    """Legs that cannot go wrong make no node: an edge runs over them to the next that can."""

    def __init__(self, network: Network, policy: Policy) -> None:
        self._network, self._policy, self._sums = network, policy, network.outset.sums
        self.edges: list[Edge] = []
        self.size = len(nodes.ENDS)
        self.planned: set[int] = set()
        """The nodes of first attempts."""
        self.calls: dict[int, int] = {}
        """For each node at a call, the index of that call."""
        self.frontier: dict[int, Node] = {}
        """The nodes that have no edges yet."""
        self._numbers: dict[Node, int] = {}

    def begin(self, first: Step | Called | None, cooldown: Spread) -> int:
        """The node from which a first attempt starts."""
        return self._node(Beginning(first, cooldown, self.size), is_planned=True)

    def expand(self, number: int, chance: float) -> list[Edge]:
        """Give a node of the frontier its edges. The ship gets there with about that chance."""
        known, node = len(self.edges), self.frontier.pop(number)
        if isinstance(node, Straying):
            self._stray(number, node, chance)
        elif isinstance(node, Risking):
            self._risk(number, node)
        elif isinstance(node, SettingOut):
            self._set_out(number, node)
        elif isinstance(node, Calling):
            self._stay(number, node)
        else:
            self._fly(_Leaving(number), node.first, None, Clock(node.cooldown, self._sums))
        return self.edges[known:]

    def _stray(self, number: int, node: Straying, chance: float) -> None:
        for spot, minutes, share in self._policy.spots.landings(node.step, node.mishap, chance):
            target = self._node(SettingOut(spot, node.cooldown, True)) if spot else nodes.STRANDED
            self.edges.append(Edge(number, target, share, minutes, minutes))

    def _risk(self, number: int, node: Risking) -> None:
        step, settled, cooldown, _ = node
        for fate, chance, branch in _branches(node):
            change = Muster(step.refit) if step.refit else nodes.Struck(branch.blows) if branch.blows else None
            leaving = _Leaving(number, chance, branch.time, change, branch.damaged)
            if branch.wrecked:
                self._join(leaving, nodes.WRECKED)
            elif branch.strayed is not None and not branch.onward:
                self._join(leaving, self._node(Straying(step, branch.strayed, cooldown)))
            else:
                after = Settled(settled.check, (fate,), None) if settled and step is settled.struck else settled
                if branch.onward:
                    self._join(leaving, self._node(Risking(step, after, cooldown, branch.onward), step.is_planned))
                else:
                    self._fly(leaving, step.following, after, Clock(cooldown, self._sums))

    def _set_out(self, number: int, node: SettingOut) -> None:
        attempt = self._policy.attempt(node.spot)
        first = attempt.first if attempt else None
        leaving = _Leaving(number, is_new_attempt=node.is_astray and isinstance(first, Step))
        if attempt is None or (isinstance(first, Step) and first.needs_drive):
            leaving = self._muster(leaving)
        if attempt is None:
            self._join(leaving, nodes.STRANDED)
        else:
            self._fly(leaving, first, None, Clock(node.cooldown, self._sums))

    def _stay(self, number: int, node: Calling) -> None:
        called, clock, leaving = node.called, Clock(node.cooldown, self._sums), _Leaving(number)
        clock.stay(called.stay)
        if isinstance(called.following, Spot):
            self._join(leaving, self._node(SettingOut(called.following, clock.cooldown_left(), False)), clock.parts())
        else:
            self._fly(self._muster(leaving) if called.is_muster else leaving, called.following, None, clock)

    def _muster(self, leaving: _Leaving) -> _Leaving:
        """A crippled ship halts, and only the others leave."""
        if not self._network.outset.condition.essential:
            return leaving
        self.edges.append(Edge(leaving.source, nodes.CRIPPLED, 1.0, change=nodes.Halting()))
        return leaving._replace(change=Muster())

    def _fly(self, leaving: _Leaving, step: Step | Called | None, settled: Settled | None, clock: Clock) -> None:
        """Along the steps, until one can go wrong or the stretch is over."""
        while isinstance(step, Step):
            shares_the_check = step.move.check is not None and not step.move.separately
            if shares_the_check and settled is None:
                for chance, each in self._settle(step):
                    self._fly(leaving._replace(chance=leaving.chance * chance), step, each, clock.copy())
                return
            counted = step.counted
            if shares_the_check and settled and step is not settled.struck:
                counted = count(step.move, Given(settled.fates[0]))
            elif step.move.check or step.refit or not counted.is_sure:
                cooldown = counted.cooldown or (NO_TIME if counted.waits else clock.cooldown_left())
                target = self._node(Risking(step, settled, cooldown), step.is_planned)
                self._join(leaving, target, clock.parts(counted.waits))
                return
            clock.fly(counted, counted.time)
            step = step.following
        target = nodes.ARRIVED
        if step:
            target = self._node(Calling(step, clock.cooldown_left()), step.is_planned)
            self.calls[target] = step.call
        self._join(leaving, target, clock.parts())

    def _settle(self, first: Step) -> list[tuple[float, Settled]]:
        """The fates of a stretch's check, gathered by the times that they give the legs before the struck one."""
        check, paces, step = self._network.checks.check(first.check), set(), first
        while step is not first.struck:
            if step.move.check and not step.move.separately:
                paces.add(_paces(check, step.move))
            assert isinstance(step.following, Step)
            step = step.following
        return [(chance, Settled(check, fates, first.struck)) for chance, fates in _gathered(check, frozenset(paces))]

    def _node(self, node: Node, is_planned: bool = False) -> int:
        number = self._numbers.setdefault(node, self.size)
        if number == self.size:
            self.size += 1
            self.frontier[number] = node
            if is_planned:
                self.planned.add(number)
        return number

    def _join(self, leaving: _Leaving, target: int, parts: list[Spread] | None = None) -> None:
        source, chance, time, change, is_damage, is_new_attempt = leaving
        mean = time.mean + mean_of(parts) if parts else time.mean
        self.edges.append(Edge(source, target, chance, mean, 0, time, parts, change, is_damage, is_new_attempt))


def _branches(node: Risking) -> list[tuple[Hashable, float, Branch]]:
    """Each way that the leg can go from there, with its fate and its chance."""
    move, settled = node.step.move, node.settled
    if node.turn or not move.check:
        return [(None, each.chance, each) for each in (node.turn or count_passing(move)).branches]
    if move.separately or not settled:
        return branches_under(move.check, tuple(fates_of(move.check).chances), move)
    return branches_under(settled.check, settled.fates, move)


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
