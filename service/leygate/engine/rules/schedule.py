"""A route as the dice see it: its moves, the calls that cut it into stretches, and the checks that its legs share."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import pairwise, starmap
from typing import Any, NamedTuple

from leygate.engine.rules.harm import Condition
from leygate.engine.rules.moves import NOTHING, Move, SharedCheck


class Cover(NamedTuple):
    """One check and the legs that it covers."""

    check: SharedCheck
    legs: list[int]
    struck: int
    """The leg that gives the rolls their ids, and on which a mishap falls."""


class Stay(NamedTuple):
    """Where a call falls among the legs."""

    call: int
    """Its index in the request."""
    arrives: int
    """How many legs are behind the ship when it gets there."""
    leaves: int
    """And when it goes on, which is one more if a `wait` leg spends the stay."""
    minutes: int
    """The stay, where the ruleset has no such leg."""
    deadline: int | None


class Schedule(NamedTuple):
    moves: Sequence[Move]
    stays: Sequence[Stay] = ()
    refits: Mapping[int, Condition] = NOTHING
    """For each leg that repairs the drive: the ship's condition after it."""

    def stretches(self) -> list[range]:
        """The legs from one call to the next."""
        if not self.stays:
            return [range(len(self.moves))]
        return list(starmap(range, pairwise([0, *[stay.leaves for stay in self.stays], len(self.moves)])))

    def stays_by_leg(self) -> dict[int, Stay]:
        """For each leg that ends a call."""
        return {stay.leaves - 1: stay for stay in self.stays}

    def until(self, stay: Stay) -> "Schedule":
        """The part that ends as the ship gets to a call."""
        return Schedule(self.moves[: stay.arrives], self.stays[: self.stays.index(stay)], self.refits)

    def covers(self) -> list[Cover]:
        """In the order that they are settled. The legs of a stretch share one check, and the hardest is struck."""
        groups: dict[int | range, dict[int, SharedCheck]] = defaultdict(dict)
        for stretch in self.stretches():
            for number in stretch:
                move = self.moves[number]
                if move.check:
                    groups[number if move.separately else stretch][number] = move.check
        return [_cover(checks) for checks in groups.values()]

    def drive_checks(self) -> list[int]:
        """The legs before which a ship halts if the way to its last call has crippled it.

        That is the first leg of each later stretch that needs the drive, unless a repair comes before the drive does.
        """
        found = []
        for stretch in self.stretches()[1:]:
            for number in stretch:
                if number in self.refits:
                    break
                if self.moves[number].is_driven:
                    found.append(stretch.start)
                    break
        return found


def joined(first: SharedCheck | None, later: SharedCheck | None) -> Any:
    """The one check that stands for both, if there is any."""
    return first.joined(later) if first and later and first != later else first or later


def _cover(checks: dict[int, SharedCheck]) -> Cover:
    """From each leg's own check."""
    return Cover(reduce(joined, checks.values()), list(checks), max(checks, key=lambda leg: checks[leg].difficulty))
