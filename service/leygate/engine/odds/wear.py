"""Following a ship's condition along a route, where what one leg breaks changes the odds of the next."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, Protocol

from leygate.dice.spread import Spread, Sums
from leygate.engine.odds.amounts import Timing
from leygate.engine.odds.counts import CERTAIN, NEVER, Count, count, cover_odds, fates_of
from leygate.engine.odds.tally import Given
from leygate.engine.rules.harm import Condition
from leygate.engine.rules.moves import Move, SharedCheck


class Trial(Hashable, Protocol):
    """A part of a route that a ship must get through, perhaps in another condition."""

    @property
    def endless(self) -> bool: ...

    def chances(self, condition: Condition) -> dict[Condition, Fraction]: ...

    def timings(self, condition: Condition) -> dict[Condition, dict[int, float]]: ...


@dataclass(frozen=True)
class OwnCheck:
    """A move that rolls for itself."""

    counted: Count

    @property
    def endless(self) -> bool:
        return self.counted.endless

    def chances(self, condition: Condition) -> dict[Condition, Fraction]:
        chances: dict[Condition, Fraction] = {}
        for ending, share in self.counted.exact(condition).items():
            chances[ending.condition] = chances.get(ending.condition, NEVER) + share.chance
        return chances

    def timings(self, condition: Condition) -> dict[Condition, dict[int, float]]:
        timings: dict[Condition, Timing] = {}
        for ending, timing in self.counted.timings(condition).items():
            timings[ending.condition] = timings.get(ending.condition, Timing({})) + timing
        return {after: timing.chances for after, timing in timings.items()}


@dataclass(frozen=True)
class CheckInCommon:
    """The legs under one shared check. Only the struck one can change the condition."""

    check: SharedCheck
    struck: Move
    others: tuple[Move, ...]
    endless = False

    def chances(self, condition: Condition) -> dict[Condition, Fraction]:
        chances: dict[Condition, Fraction] = {}
        for fate, chance in self._fates():
            for after, share in OwnCheck(count(self.struck, Given(fate, True))).chances(condition).items():
                chances[after] = chances.get(after, NEVER) + chance * share
        return chances

    def timings(self, condition: Condition) -> dict[Condition, dict[int, float]]:
        timings: dict[Condition, Timing] = {}
        for fate, chance in self._fates():
            others = Timing({0: float(chance)})
            for move in self.others:
                time = count(move, Given(fate)).time
                others *= Timing({minutes: weight / time.total for minutes, weight in time.weights.items()})
            for after, chances in OwnCheck(count(self.struck, Given(fate, True))).timings(condition).items():
                timings[after] = timings.get(after, Timing({})) + others * Timing(chances)
        return {after: timing.chances for after, timing in timings.items()}

    def _fates(self) -> list[tuple[Hashable, Fraction]]:
        return [(fate, fates_of(self.check).chances[fate]) for fate in cover_odds(self.check, self.struck).arriving]


@dataclass(frozen=True)
class Muster:
    """Setting out from a call, which a crippled ship cannot. After a repair, every ship can."""

    refit: Condition | None = None
    endless = False

    def chances(self, condition: Condition) -> dict[Condition, Fraction]:
        return {} if condition.crippled and not self.refit else {self.refit or condition: CERTAIN}

    def timings(self, condition: Condition) -> dict[Condition, dict[int, float]]:
        return {after: {0: 1.0} for after in self.chances(condition)}


class Wear:
    """The chance of having got through some trials in each condition, and the times that took.

    The routes of one request grow from one root like a tree, so those that begin alike share that work. Chances are
    whole numbers over one denominator, which is reduced only when it is read.
    """

    def __init__(self, weights: dict[Condition, int], out_of: int, before: "tuple[Wear, Trial] | None", sums: Sums):
        self._weights, self._out_of, self._before, self._sums = weights, out_of, before, sums
        self._next: dict[Trial, Wear] = {}
        self._tables: dict[Hashable, Any] = before[0]._tables if before else {}
        self._times: Any = None
        self._spreads: dict[Spread, Spread] = {}

    @classmethod
    def at_start(cls, condition: Condition, sums: Sums) -> "Wear":
        return cls({condition: 1}, 1, None, sums)

    @cached_property
    def chance(self) -> Fraction:
        return Fraction(sum(self._weights.values()), self._out_of)

    def through(self, trials: Sequence[Trial]) -> "Wear":
        wear = self
        for trial in trials:
            wear = wear._next.get(trial) or wear._next.setdefault(trial, wear._then(trial))
        return wear

    def plus(self, other: Spread) -> Spread:
        """The time of the trials, and another."""
        if self._before is None:
            return other
        if other not in self._spreads:
            self._spreads[other] = self._rough_times().plus(other, self._sums.budget)
        return self._spreads[other]

    def _then(self, trial: Trial) -> "Wear":
        key = "chances", trial, *self._weights
        if key not in self._tables:
            self._sums.budget.odds(100 * len(self._weights) ** 2)
            rows = [trial.chances(condition) for condition in self._weights]
            scale = lcm(*[chance.denominator for row in rows for chance in row.values()])
            self._tables[key] = scale, [{after: int(chance * scale) for after, chance in row.items()} for row in rows]
        scale, table = self._tables[key]
        self._sums.budget.odds(len(table) ** 2 * (1 + self._out_of.bit_length() * scale.bit_length() // 100_000))
        weights: dict[Condition, int] = {}
        for weight, row in zip(self._weights.values(), table, strict=True):
            for after, share in row.items():
                weights[after] = weights.get(after, 0) + weight * share
        return Wear(weights, self._out_of * scale, (self, trial), self._sums)

    def _rough_times(self) -> Any:
        # It imports numpy, which most requests do without.
        from leygate.engine.odds.rough import Kernel, RoughTimes

        unknown, wear = [], self
        while wear._times is None and wear._before:
            unknown.append((wear, wear._before[1]))
            wear = wear._before[0]
        times = wear._times or RoughTimes.at_start(*wear._weights)
        for wear, trial in reversed(unknown):
            key = "times", trial, *times.conditions
            if key not in self._tables:
                self._tables[key] = Kernel.of([trial.timings(condition) for condition in times.conditions])
            wear._times = times = times.then(self._tables[key], trial.endless, self._sums.budget)
        return times
