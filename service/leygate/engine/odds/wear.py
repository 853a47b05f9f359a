"""Following a ship's condition along a route, where what one leg breaks changes the odds of the next.

A *trial* is a part of a route that a ship must get through, perhaps in another condition: the `Count` of a move that
rolls for itself, a `CheckInCommon`, or a `DriveCheck`.
"""

from collections.abc import Callable
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from leygate.budget import Budget
from leygate.dice.spread import Spread
from leygate.engine.odds.amounts import Books, add_to, exact_chance, quick_timing
from leygate.engine.odds.counts import count, fates_of
from leygate.engine.odds.tally import Given
from leygate.engine.rules.harm import HARDY, Condition, DriveCheck
from leygate.engine.rules.moves import Move, SharedCheck
from leygate.remembering import remembered

Trials = tuple[Any, ...]
_STRIDE = 50


class CheckInCommon(NamedTuple):
    """The legs under one shared check. Only the struck one can change the condition."""

    check: SharedCheck
    struck: Move
    others: tuple[Move, ...]

    def arrivals(self, condition: Condition, books: Books) -> dict[Condition, Any]:
        found: dict[Condition, Any] = {}
        for fate, chance in fates_of(self.check).chances.items():
            for after, amount in count(self.struck, Given(fate, True)).arrivals(condition, books).items():
                for move in self.others:
                    amount *= count(move, Given(fate)).arrivals(HARDY, books)[HARDY]
                add_to(found, after, books(chance, 0) * amount)
        return found


class Wear:
    """For one request. Routes that begin with the same trials share that work."""

    def __init__(self, condition: Condition, budget: Budget) -> None:
        self._condition, self._budget = condition, budget

    def chance(self, trials: Trials) -> Fraction:
        """Of getting through them all."""
        weights, out_of = _in_strides(self._chances, trials)
        return Fraction(sum(weights.values()), out_of)

    @remembered
    def time(self, trials: Trials, other: Spread) -> Any:
        """That of the trials, and another."""
        return _in_strides(self._times, trials).plus(other, self._budget)

    @remembered
    def _chances(self, trials: Trials) -> tuple[dict[Condition, int], int]:
        """Of each condition, as whole numbers over one denominator. To reduce each would take far longer."""
        if not trials:
            return {self._condition: 1}, 1
        before, out_of = self._chances(trials[:-1])
        table, scale = self._table(trials[-1], tuple(before))
        self._budget.odds(len(table) ** 2 * (1 + out_of.bit_length() * scale.bit_length() // 100_000))
        weights: dict[Condition, int] = {}
        for weight, row in zip(before.values(), table, strict=True):
            for after, share in row.items():
                add_to(weights, after, weight * share)
        return weights, out_of * scale

    @remembered
    def _table(self, trial: Any, conditions: tuple[Condition, ...]) -> tuple[list[dict[Condition, int]], int]:
        self._budget.odds(100 * len(conditions) ** 2)
        rows = [_arrivals(trial, condition, exact_chance) for condition in conditions]
        scale = lcm(*[share.chance.denominator for row in rows for share in row.values()])
        return [{after: int(share.chance * scale) for after, share in row.items()} for row in rows], scale

    @remembered
    def _times(self, trials: Trials) -> Any:
        # It imports numpy, which most requests do without.
        from leygate.engine.odds.rough import RoughTimes

        if not trials:
            return RoughTimes.at_start(self._condition)
        before = self._times(trials[:-1])
        return before.then(self._kernel(trials[-1], before.conditions), self._budget)

    @remembered
    def _kernel(self, trial: Any, conditions: tuple[Condition, ...]) -> Any:
        from leygate.engine.odds.rough import RoughTimes

        rows = [_arrivals(trial, condition, quick_timing) for condition in conditions]
        return RoughTimes.of(rows, getattr(trial, "endless", False))


def _in_strides(figure: Callable[[Trials], Any], trials: Trials) -> Any:
    """A figure calls itself for the trials before the last. All at once, a long route's would fill Python's stack."""
    for number in range(_STRIDE, len(trials), _STRIDE):
        figure(trials[:number])
    return figure(trials)


def _arrivals(trial: Any, condition: Condition, books: Books) -> Any:
    if isinstance(trial, DriveCheck):
        return {after: books(chance, 0) for after, chance in trial.chances(condition).items()}
    return trial.arrivals(condition, books)
