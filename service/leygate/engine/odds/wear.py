"""Following a ship's condition along a route, where what one leg breaks changes the odds of the next.

A *trial* is a part of a route that a ship must get through, perhaps in another condition: the `Count` of a move that
rolls for itself, a `CheckInCommon`, or a `DriveCheck`.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import lcm
from typing import Any, NamedTuple

from leygate.budget import Budget
from leygate.dice.spread import Spread
from leygate.engine.odds.amounts import Books, add_to, exact_chance, quick_timing
from leygate.engine.odds.counts import count, fates_of
from leygate.engine.rules.harm import HARDY, Condition, DriveCheck
from leygate.engine.rules.moves import Move, SharedCheck
from leygate.remembering import remembered, remembered_property

Weights = tuple[tuple[Condition, ...], tuple[int, ...], int]
"""Some conditions, and the chance of each as a whole number over one denominator. To reduce each would be slow."""


class CheckInCommon(NamedTuple):
    """The legs under one shared check. Only the struck one can change the condition."""

    check: SharedCheck
    struck: Move
    others: tuple[Move, ...]

    def arrivals(self, condition: Condition, books: Books) -> dict[Condition, Any]:
        found: dict[Condition, Any] = {}
        for fate, chance in fates_of(self.check).chances.items():
            for after, amount in count(self.struck, fate, True).arrivals(condition, books).items():
                for move in self.others:
                    amount *= count(move, fate, False).arrivals(HARDY, books)[HARDY]
                add_to(found, after, books(chance, 0) * amount)
        return found


class Wear:
    """For one request. Routes that begin with the same trials share that work."""

    def __init__(self, condition: Condition, budget: Budget) -> None:
        self._condition = condition
        self._budget = budget

    def chance(self, trials: Sequence[Any]) -> Fraction:
        """Of getting through them all."""
        certain: Weights = (self._condition,), (1,), 1
        _, weights, out_of = reduce(self._chances_after, trials, certain)
        return Fraction(sum(weights), out_of)

    def time(self, trials: Sequence[Any], other: Spread) -> Any:
        """That of the trials, and another."""
        return self._plus(reduce(self._times_after, trials, self._no_time), other)

    @remembered
    def _chances_after(self, before: Weights, trial: Any) -> Weights:
        conditions, weights, out_of = before
        table, scale = self._table(trial, conditions)
        self._budget.odds(len(table) ** 2 * (1 + out_of.bit_length() * scale.bit_length() // 100_000))
        found: dict[Condition, int] = {}
        for weight, row in zip(weights, table, strict=True):
            for after, share in row.items():
                add_to(found, after, weight * share)
        return tuple(found), tuple(found.values()), out_of * scale

    @remembered
    def _table(self, trial: Any, conditions: Sequence[Condition]) -> Any:
        """For each condition, the chance of each after the trial; and the denominator of them all."""
        self._budget.odds(100 * len(conditions) ** 2)
        rows = [_arrivals(trial, condition, exact_chance) for condition in conditions]
        scale = lcm(*[share.chance.denominator for row in rows for share in row.values()])
        return [{after: int(share.chance * scale) for after, share in row.items()} for row in rows], scale

    @remembered_property
    def _no_time(self) -> Any:
        # It imports numpy, which most requests do without.
        from leygate.engine.odds.rough import RoughTimes

        return RoughTimes.at_start(self._condition)

    @remembered
    def _times_after(self, before: Any, trial: Any) -> Any:
        return before.then(self._kernel(trial, before.conditions), self._budget)

    @remembered
    def _plus(self, times: Any, other: Spread) -> Any:
        return times.plus(other, self._budget)

    @remembered
    def _kernel(self, trial: Any, conditions: Sequence[Condition]) -> Any:
        rows = [_arrivals(trial, condition, quick_timing) for condition in conditions]
        return self._no_time.of(rows, getattr(trial, "endless", False))


def _arrivals(trial: Any, condition: Condition, books: Books) -> Any:
    if isinstance(trial, DriveCheck):
        return {after: books(chance, 0) for after, chance in trial.chances(condition).items()}
    return trial.arrivals(condition, books)
