"""The best routes on some terms, in order: A* on the sweeps' bounds, with Lawler's partition for the runners-up."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from math import inf

from leygate.engine.search.bounds import HOPELESS, Bounds, Rank, overspent
from leygate.engine.search.outlook import Outlook
from leygate.engine.search.paths import Path, Pathfinder, Riding, Start, Turn
from leygate.engine.search.stances import Ready
from leygate.engine.search.sweep import Sweep
from leygate.engine.search.tolls import LACKING, Order, Terms, per_arrival

_STEPS_A_PATH = 3
_MOST_WRONG_TURNS = 20
# At one node. They come best first, so the rest are given up only where the search could not be exact in any case.
_MOST_SETTLED = 40
# Paths that are weighed before one may shut out another that has passed different systems.
_THOROUGH = 400
_Settled = dict[Hashable, list[Path]]


@dataclass(slots=True, eq=False)
class _Branch:
    """The routes that go on from one of some paths, which have all taken the same turns, by any turn but a few."""

    firsts: list[Path]
    barred: frozenset[Turn] = frozenset()
    settled: _Settled = field(default_factory=dict)
    done: bool = False

    def __lt__(self, other: "_Branch") -> bool:
        return (self.firsts[0].turns, len(self.barred)) < (other.firsts[0].turns, len(other.barred))


class Search:
    """Paths are ranked by their bounds, so whole ones leave the queue best first.

    A path is dropped when another at its node *dominates* it: whatever would complete it completes the other at
    least as well. If that passed a system twice, cutting out the loop would be better still, unless it was a loop for
    fuel. So where fuel can run short, a path must also have passed no other systems, until many are weighed.

    The bounds are loose where the purse binds or risk is weighed against time, and a large map may then have too many
    paths that are nearly as good. So once `patience` paths have been weighed, the most promising one is followed to
    its end instead.
    """

    def __init__(self, outlook: Outlook, order: Order, terms: Terms, start: Start) -> None:
        self._order, self._terms, self._start = order, terms, start
        self._weighed = 0
        self._network, self._last_stage = outlook.network, len(outlook.itinerary.stops) - 1
        self._pathfinder, self._bounds = Pathfinder(outlook, order, terms), Bounds(outlook, order, terms, start.purse)
        self._queue: list[tuple[Rank, Path, _Branch, Sweep | None]] = []

    def best(self, wanted: int, patience: int, is_needed: bool, at_least: int) -> list[Path]:
        """So many routes, each in its best variant. Unless the terms allow a lack, the purse must cover them.

        Once its patience is over, the search goes on only until it has the number `at_least`. If a route
        `is_needed`, it tries every turn for the first.
        """
        found: list[Path] = []
        forks = [_Branch([self._pathfinder.first(self._start)])]
        while forks or self._queue:
            for fork in forks:
                self._push(fork.firsts, fork)
            whole = self._next_whole(patience)
            if whole is None and len(found) < at_least:
                whole = self._dive(inf if is_needed and not found else _MOST_WRONG_TURNS)
            if whole is None:
                break
            found.append(whole[0])
            if len(found) == wanted:
                break
            whole[1].done, forks = True, self._forks(*whole, patience if len(found) >= at_least else inf)
        return sorted(found, key=lambda path: self._bounds.of(path)[0])

    def along(self, turns: Sequence[Turn]) -> Path | None:
        """The best variant of one route."""
        paths = [self._pathfinder.first(self._start)]
        for turn in (*turns, None):
            paths = self._taking(paths, turn)
        return min(paths, key=lambda path: (self._bounds.of(path)[0], path), default=None)

    def _next_whole(self, patience: int) -> tuple[Path, _Branch] | None:
        while self._queue and self._weighed < patience:
            rank, path, branch, unsure = heappop(self._queue)
            if branch.done:
                continue
            if path.node is None:
                return path, branch
            if unsure:
                now, unsure = self._bounds.of(path)
                if now == rank and unsure:
                    unsure.advance()
                if now != rank or unsure:
                    self._push([path], branch)
                    continue
            onward = self._steps(path, branch)
            self._weighed += len(onward)
            self._push(onward, branch)
        return None

    def _dive(self, most_wrong_turns: float) -> tuple[Path, _Branch] | None:
        """Depth first from the most promising path. Its branch is given up if that meets too many dead ends."""
        fresh: dict[_Branch, _Branch] = {}
        while self._queue:
            _, first, branch, _ = heappop(self._queue)
            # The paths that were settled so far have not been followed to their ends, so they stand in for none.
            own = fresh.setdefault(branch, _Branch(branch.firsts, branch.barred))
            stack, wrong_turns = [[first]], 0
            while stack and not branch.done:
                path, others = self._most_promising(stack.pop())
                if path is None:
                    wrong_turns += 1
                    branch.done = wrong_turns > most_wrong_turns
                elif path.node is None:
                    return path, branch
                else:
                    stack += [others, self._steps(path, own)]
        return None

    def _most_promising(self, paths: list[Path]) -> tuple[Path | None, list[Path]]:
        """And the others."""
        while ranked := self._ranked(paths):
            _, path, unsure = min(ranked)
            if unsure is None:
                return path, [each for _, each, _ in ranked if each is not path]
            unsure.advance()
        return None, []

    def _push(self, paths: list[Path], branch: _Branch) -> None:
        for rank, path, unsure in self._ranked(paths):
            heappush(self._queue, (rank, path, branch, unsure))

    def _ranked(self, paths: list[Path]) -> list[tuple[Rank, Path, Sweep | None]]:
        self._network.budget.search(_STEPS_A_PATH * len(paths))
        ranked = []
        self._weighed += len(paths)
        for path in paths:
            rank, unsure = self._bounds.of(path)
            if rank is not HOPELESS and (self._terms.lacking or not overspent(rank)):
                ranked.append((rank, path, unsure))
        return ranked

    def _steps(self, path: Path, branch: _Branch) -> list[Path]:
        onward = self._onward(path, branch.settled)
        if path.turns > branch.firsts[0].turns:
            return list(onward)
        return [each for each in onward if each.turns == path.turns or _turn_of(each) not in branch.barred]

    def _forks(self, found: Path, branch: _Branch, patience: float) -> list[_Branch]:
        """Every other route of the branch leaves the found one at exactly one turn, and so is in exactly one fork."""
        forks, paths, barred = [], branch.firsts, branch.barred
        for turn in found.turns_taken()[paths[0].turns :]:
            if self._pathfinder.has_a_choice(paths[0]):
                forks.append(_Branch(paths, barred | {turn}))
            # The found turns may be flown in several variants, and a fork may follow from any of them.
            paths, barred = self._taking(paths, turn), frozenset()
            if not paths or self._weighed > patience:
                break
        return forks

    def _taking(self, paths: list[Path], turn: Turn | None) -> list[Path]:
        """The variants of some paths once they have taken one more turn. Without one, those that are whole."""
        settled: _Settled = {}
        serial, taken = count(), []
        queue = sorted([(path.cost, path, next(serial)) for path in paths])
        turns = paths[0].turns if paths else 0
        while queue:
            path = heappop(queue)[1]
            if path.node is None or path.turns > turns:
                if turn == (_turn_of(path) if path.node else None):
                    taken.append(path)
                continue
            for each in self._onward(path, settled, turn):
                self._network.budget.search(_STEPS_A_PATH)
                self._weighed += 1
                heappush(queue, (each.cost, each, next(serial)))
        return taken

    def _onward(self, path: Path, settled: _Settled, only: Turn | None = None) -> Iterator[Path]:
        pathfinder, node, last = self._pathfinder, path.node, path.last
        if isinstance(node, Ready):
            if self._settle((path.stage, node, path.system), path, settled):
                yield from pathfinder.rides(path, only)
            return
        if pathfinder.is_at_its_stop(path):
            yield from pathfinder.approaches(path)
            return
        if isinstance(last, Riding) and len(last.way.stops) > 2 and path.is_midway:
            # Rides that are rounded compare only with those of the same length.
            pace = last.ride.rate if last.ride.even else -path.hexes
            if self._settle((path.stage, node, last.way, path.position, pace), path, settled):
                yield from pathfinder.ride_on(path)
        if (path.system or not path.before) and self._settle((path.stage, node, path.system), path, settled):
            yield from pathfinder.preparations(path)

    def _settle(self, node: Hashable, path: Path, settled: _Settled) -> bool:
        earlier = settled.setdefault(node, [])
        self._network.budget.search(len(earlier) // 2)
        if len(earlier) == _MOST_SETTLED or any(self._dominates(other, path) for other in earlier):
            return False
        earlier.append(path)
        return True

    def _dominates(self, one: Path, other: Path) -> bool:
        if self._weighed < _THOROUGH and self._network.all.lack and not self._pathfinder.is_as_free(one, other):
            return False
        if one.cost // LACKING != other.cost // LACKING:
            return one.cost < other.cost
        # The other may later ride for nothing on what it has bought.
        owed = sum(self._unbought(one, other)) if other.bought else 0
        if self._start.purse is not None and one.credits + owed > other.credits:
            return False
        cost = one.cost + owed * self._order.credits
        if not self._network.checks.covers(other.check, one.check):
            # An easier check matters at most to a tie, unless the objective minds it.
            return not self._order.minds_checks and self._order.beats_whatever_the_hazard(cost, other.cost)
        if self._order.per_arrival and one.risk > other.risk:
            return False
        if self._order.per_arrival and cost > other.cost:
            # It is slower but safer. More time on both only makes its safety count for more.
            return per_arrival(cost, one.risk) < per_arrival(other.cost, other.risk)
        return cost < other.cost or (cost == other.cost and not other < one)

    def _unbought(self, one: Path, other: Path) -> Iterable[int]:
        for way, price in other.bought.items():
            if way not in one.bought and (len(way.stops) > 2 or other.stage < self._last_stage):
                yield price


def _turn_of(path: Path) -> Turn:
    assert isinstance(path.last, Riding)
    return path.last.way, path.system
