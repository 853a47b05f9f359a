"""One attempt as a row of the chain: how likely it is to arrive, and where else it may leave the ship."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import fsum
from typing import Any, NamedTuple

from leygate.budget import Budget
from leygate.dice.spread import Spread
from leygate.engine.odds.clock import Clock
from leygate.engine.odds.counts import Count, Ending, count, fates_of
from leygate.engine.odds.tally import Condition, Given
from leygate.engine.rules.covers import covers
from leygate.engine.rules.moves import Move, Passage, SharedCheck


@dataclass(slots=True)
class Table:
    """Where a leg may leave the ship, by the mishaps that take one time. The chances are for a ship that begins it."""

    time: Spread
    spots: list[int] = field(default_factory=list)
    """Numbers in the chain."""
    minutes: list[int] = field(default_factory=list)
    """What reaching each adds to the time."""
    chances: list[float] = field(default_factory=list)
    undamaged: list[float] = field(default_factory=list)
    unwrecked: list[float] = field(default_factory=list)
    """The parts of each chance that come with no damage, and with no wreck."""


class Chances(NamedTuple):
    whole: float
    undamaged: float
    unwrecked: float


class Outlet(NamedTuple):
    """One group of ways in which an attempt can end."""

    chances: Chances
    """Of getting this far."""
    parts: list[Spread]
    """Of the time, with the table's own."""
    mean: float
    table: Table | None
    """None if the ship arrives."""
    legs: int
    """How many were begun."""
    range: int
    """From the least time to the most."""


Mishaps = tuple[tuple[Ending, float], ...]
Tabulate = Callable[[Passage, int, Spread, Spread | None, Mishaps], Table]
"""Given a passage, its number, the time of the mishaps, the cooldown after them, and each with its chance."""


class _Pace(NamedTuple):
    """A move under some fates that it does not tell apart until it is struck."""

    counted: Count
    arrives: Chances
    mishaps: list[tuple[Spread, Mishaps]]


class Attempt:
    """Each move is counted for the ship as it set out, since the journey counts on past damage."""

    def __init__(
        self,
        passages: Sequence[Passage],
        cooldown: Spread,
        condition: Condition | None,
        tabulate: Tabulate,
        budget: Budget,
    ) -> None:
        self.passages = passages
        self.outlets: list[Outlet] = []
        moves = [passage.move for passage in passages]
        groups: list[tuple[float, list[_Pace]]] = [(1.0, [])]
        # The legs of a planned route share one check at most.
        for check, legs, struck in covers(moves):
            groups = _groups(check, [moves[leg] for leg in legs], legs.index(struck))
        for chance, covered in groups:
            clock, so_far, paces = Clock(cooldown, budget), Chances(chance, chance, chance), iter(covered)
            for number, move in enumerate(moves):
                pace = next(paces) if move.check else _own_pace(move, condition if move.minds_damage else None)
                for time, mishaps in pace.mishaps:
                    table = tabulate(passages[number], number, time, pace.counted.cooldown, mishaps)
                    self._add(so_far, [*clock.parts(pace.counted.waits), time], table, number + 1)
                if not pace.arrives.whole:
                    break
                if pace.arrives.undamaged < 1:
                    so_far = Chances(*[before * share for before, share in zip(so_far, pace.arrives, strict=True)])
                clock.fly(pace.counted, pace.counted.arrival.time)
            else:
                self._add(so_far, clock.parts(), None, len(moves))
        budget.odds(20 * len(moves) * len(groups))

    @cached_property
    def arrival(self) -> Chances:
        arrivals = [outlet.chances for outlet in self.outlets if outlet.table is None]
        return Chances(*[fsum(each) for each in zip(*arrivals, strict=True)])

    @cached_property
    def arriving_minutes(self) -> float:
        """The time of each way to arrive, weighed by its chance."""
        return fsum([outlet.chances.whole * outlet.mean for outlet in self.outlets if outlet.table is None])

    @cached_property
    def spots(self) -> list[int]:
        return [spot for outlet in self.outlets if outlet.table for spot in outlet.table.spots]

    @cached_property
    def chances(self) -> list[float]:
        """Of landing at each of the `spots`."""
        return self.weighed(0)

    @cached_property
    def minutes(self) -> list[float]:
        """Until each of those landings, weighed by its chance."""
        times = [outlet.mean + more for outlet in self.outlets if outlet.table for more in outlet.table.minutes]
        return [chance * time for chance, time in zip(self.chances, times, strict=True)]

    def weighed(self, part: int) -> list[float]:
        """One part of `Chances`, for each of the `spots`."""
        weights: list[float] = []
        for outlet in self.outlets:
            if table := outlet.table:
                scale = outlet.chances[part]
                weights += [scale * each for each in (table.chances, table.undamaged, table.unwrecked)[part]]
        return weights

    def _add(self, chances: Chances, parts: list[Spread], table: Table | None, legs: int) -> None:
        mean, spread = fsum([part.rough_mean for part in parts]), sum([part.range for part in parts])
        self.outlets.append(Outlet(chances, parts, mean, table, legs, spread))


def _groups(check: SharedCheck, moves: list[Move], struck: int) -> list[tuple[float, list[_Pace]]]:
    """The fates of a shared check, gathered by the times that they give the moves, each group with its chance."""
    fates = fates_of(check).chances
    columns = [_times(check, move, leg == struck) for leg, move in enumerate(moves)]
    groups: dict[tuple[int, ...], list[Hashable]] = {}
    for fate, times in zip(fates, zip(*columns, strict=True), strict=True):
        # The legs after a mishap are never flown, so they tell no fates apart.
        groups.setdefault(times[: struck + 1] if times[struck] < 0 else times, []).append(fate)
    found = []
    for group in map(tuple, groups.values()):
        chance, pace = _struck_pace(check, moves[struck], group)
        paces = [_plain_pace(move, group[0]) for move in moves]
        paces[struck] = pace
        found.append((chance, paces))
    return found


@lru_cache(maxsize=4096)
def _times(check: SharedCheck, move: Move, struck: bool) -> tuple[int, ...]:
    """For each fate, a number that is the same where the move arrives in the same time, or -1 where it never does."""
    numbers: dict[Spread, int] = {}
    arrivals = [count(move, Given(fate, struck)).arrival for fate in fates_of(check).chances]
    return tuple([numbers.setdefault(time, len(numbers)) if chance else -1 for chance, time in arrivals])


@lru_cache(maxsize=4096)
def _struck_pace(check: SharedCheck, move: Move, fates: tuple[Hashable, ...]) -> tuple[float, _Pace]:
    chances = fates_of(check).chances
    whole = sum(chances[fate] for fate in fates)
    return float(whole), _pace([(count(move, Given(fate, True)), float(chances[fate] / whole)) for fate in fates])


@lru_cache(maxsize=4096)
def _plain_pace(move: Move, fate: Hashable) -> _Pace:
    return _pace([(count(move, Given(fate)), 1.0)])


@lru_cache(maxsize=4096)
def _own_pace(move: Move, condition: Condition | None) -> _Pace:
    return _pace([(count(move, Given(condition=condition)), 1.0)])


def _pace(counts: list[tuple[Count, float]]) -> _Pace:
    whole = undamaged = unwrecked = 0.0
    mishaps: dict[Spread, list[tuple[Ending, float]]] = {}
    for counted, weight in counts:
        for ending, share in counted.endings.items():
            chance = weight * float(share.chance)
            if ending.strayed is not None:
                mishaps.setdefault(share.time, []).append((ending, chance))
                continue
            whole += chance
            undamaged += 0 if ending.damaged else chance
            unwrecked += 0 if ending.wrecked else chance
    by_time = [(time, tuple(listed)) for time, listed in mishaps.items()]
    return _Pace(counts[0][0], Chances(whole, undamaged, unwrecked), by_time)


def table_of(time: Spread, mishaps: Mishaps, landings: Callable[[Any], list[tuple[int, int]]]) -> Table:
    """`landings` gives the spot and the added minutes of each equally likely landing of a mishap."""
    table = Table(time)
    rows: dict[tuple[int, int], int] = {}
    for ending, chance in mishaps:
        listed = landings(ending.strayed)
        share = chance / len(listed)
        for landing in listed:
            row = rows.setdefault(landing, len(rows))
            if row == len(table.spots):
                table.spots.append(landing[0])
                table.minutes.append(landing[1])
                table.chances.append(0)
                table.undamaged.append(0)
                table.unwrecked.append(0)
            table.chances[row] += share
            if not ending.damaged:
                table.undamaged[row] += share
            if not ending.wrecked:
                table.unwrecked[row] += share
    return table
