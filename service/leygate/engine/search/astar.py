"""The best routes on some terms, in order: A* on the sweeps' bounds, with Lawler's partition for the runners-up."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count

from leygate.engine.search.bounds import HOPELESS, Bounds, Rank
from leygate.engine.search.outlook import Outlook
from leygate.engine.search.paths import Path, Pathfinder, Riding, Start, Turn
from leygate.engine.search.stances import Ready
from leygate.engine.search.tolls import LACKING, Order, Terms, per_arrival

_STEPS_A_PATH = 2
_Settled = dict[Hashable, list[Path]]


@dataclass(slots=True, eq=False)
class _Branch:
    """The routes that go on from one of some paths, which have all taken the same turns, by any turn but a few."""

    firsts: list[Path]
    barred: frozenset[Turn] = frozenset()
    settled: _Settled = field(default_factory=dict)
    done: bool = False

    def __lt__(self, other: "_Branch") -> bool:
        return self.firsts[0].turns < other.firsts[0].turns


class Search:
    """Paths are ranked by their bounds, so whole ones leave the queue best first.

    A path is dropped when another at its node *dominates* it: whatever would complete it completes the other at
    least as well. If that passed a system twice, cutting out the loop would be better still.

    The bounds are loose where the purse binds or risk is weighed against time, and a large map may then have too many
    paths that are nearly as good. So once `patience` paths have been weighed, the most promising one is followed to
    its end instead.
    """

    def __init__(self, outlook: Outlook, order: Order, terms: Terms, start: Start, patience: int = 0) -> None:
        self._order, self._terms, self._start, self._patience = order, terms, start, patience
        self._network, self._last_stage = outlook.network, len(outlook.itinerary.stops) - 1
        self._pathfinder, self._bounds = Pathfinder(outlook, order, terms), Bounds(outlook, order, terms, start.purse)

    def best(self, wanted: int) -> list[Path]:
        """So many routes, each in its best variant. Unless the terms allow a lack, the purse must cover them."""
        queue: list[tuple[Rank, Path, _Branch]] = []
        found: list[Path] = []
        forks = [_Branch([self._pathfinder.first(self._start)])]
        while len(found) < wanted:
            for fork in forks:
                for rank, path in self._ranked(fork.firsts):
                    heappush(queue, (rank, path, fork))
            if not (whole := self._next_whole(queue)):
                break
            found.append(whole[0])
            forks = self._forks(*whole) if len(found) < wanted else []
        return sorted(found, key=lambda path: self._bounds.of(path)[0])

    def along(self, turns: Sequence[Turn]) -> Path | None:
        """The best variant of one route."""
        paths = [self._pathfinder.first(self._start)]
        for turn in (*turns, None):
            paths = self._taking(paths, turn)
        return min(paths, key=lambda path: (self._bounds.of(path)[0], path), default=None)

    def _next_whole(self, queue: list[tuple[Rank, Path, _Branch]]) -> tuple[Path, _Branch] | None:
        while queue:
            rank, path, branch = heappop(queue)
            if branch.done:
                continue
            if self._patience < 0 and (whole := self._dive(path, branch)):
                path = whole
            elif self._patience < 0:
                continue
            if path.node is None:
                branch.done = True
                return path, branch
            now, unsure = self._bounds.of(path)
            if now == rank and unsure:
                unsure.advance()
            onward = [path] if now != rank or unsure else self._steps(path, branch)
            for rank, each in self._ranked(onward):
                heappush(queue, (rank, each, branch))
        return None

    def _dive(self, first: Path, branch: _Branch) -> Path | None:
        """Depth first, and best first among a path's next steps."""
        stack = [[first]]
        while stack:
            ranked = sorted(self._ranked(stack.pop()))
            if not ranked:
                continue
            path, unsure = ranked[0][1], self._bounds.of(ranked[0][1])[1]
            if path.node is None:
                return path
            if unsure:
                unsure.advance()
                stack.append([each for _, each in ranked])
            else:
                stack += [[each for _, each in ranked[1:]], self._steps(path, branch)]
        return None

    def _ranked(self, paths: list[Path]) -> Iterator[tuple[Rank, Path]]:
        self._network.budget.search(_STEPS_A_PATH * len(paths))
        self._patience -= len(paths)
        for path in paths:
            rank = self._bounds.of(path)[0]
            if rank < HOPELESS and (self._terms.lacking or not rank.overspent):
                yield rank, path

    def _steps(self, path: Path, branch: _Branch) -> list[Path]:
        onward = self._onward(path, branch.settled)
        if path.turns > branch.firsts[0].turns:
            return list(onward)
        return [each for each in onward if each.turns == path.turns or _turn_of(each) not in branch.barred]

    def _forks(self, found: Path, branch: _Branch) -> list[_Branch]:
        """Every other route of the branch leaves the found one at exactly one turn, and so is in exactly one fork."""
        forks, paths, barred = [], branch.firsts, branch.barred
        for turn in found.turns_taken()[paths[0].turns :]:
            forks.append(_Branch(paths, barred | {turn}))
            # The found turns may be flown in several variants, and a fork may follow from any of them.
            paths, barred = self._taking(paths, turn), frozenset()
            if not paths:
                break
        return forks

    def _taking(self, paths: list[Path], turn: Turn | None) -> list[Path]:
        """The variants of some paths once they have taken one more turn. Without one, those that are whole."""
        serial, settled, taken = count(), {}, []  # type: ignore[var-annotated]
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
        if isinstance(last, Riding) and len(last.way.stops) > 2 and path.stage == path.before.stage:  # type: ignore[union-attr]
            # Rides that are rounded compare only with those of the same length.
            pace = last.ride.rate if last.ride.even else -path.hexes
            if self._settle((path.stage, node, last.way, path.position, pace), path, settled):
                yield from pathfinder.ride_on(path)
        if (path.system or not path.before) and self._settle((path.stage, node, path.system), path, settled):
            yield from pathfinder.preparations(path)

    def _settle(self, node: Hashable, path: Path, settled: _Settled) -> bool:
        earlier = settled.setdefault(node, [])
        self._network.budget.search(len(earlier) // 4)
        if any(self._dominates(other, path) for other in earlier):
            return False
        earlier.append(path)
        return True

    def _dominates(self, one: Path, other: Path) -> bool:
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
