"""Times that are too many to add up exactly, for each condition that the ship can be in.

Only sums and products of single numbers are used, in a fixed order, so every platform gets the same result.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from leygate.budget import Budget
from leygate.dice.spread import Spread
from leygate.engine.rules.harm import Condition

# Up to so many times are all kept. Past that, one is kept only if it has at least the share `_LIKELY`.
_FEW = 300
_LIKELY = 0.001
# The other times are rounded to this share of the mean.
_STEP = 0.01
# Or to this one, if fewer than the share `_LIKELY` of the ships take so long.
_STEP_IN_THE_TAIL = 0.2
# An endless tail with this share of the chance is cut off.
_TAIL = 1e-8
_PRODUCTS_A_STEP = 40
_NO_MINUTES = np.zeros(1, dtype=np.int64)

Minutes = NDArray[np.int64]
Weights = NDArray[np.float64]
Timings = Mapping[Condition, Mapping[int, float]]
"""For each condition that a ship can end in, the chance of each time."""


class Kernel(NamedTuple):
    """What some legs do to a ship in each of several conditions."""

    after: Sequence[Condition]
    minutes: Minutes
    chances: Weights
    """By the condition before, the condition after, and the time."""

    @classmethod
    def of(cls, rows: Sequence[Timings]) -> "Kernel":
        after = sorted({condition for row in rows for condition in row})
        minutes = sorted({minutes for row in rows for chances in row.values() for minutes in chances})
        slots = {each: slot for slot, each in enumerate(minutes)}
        table = np.zeros((len(rows), len(after), len(minutes)))
        for before, row in enumerate(rows):
            for condition, chances in row.items():
                table[before, after.index(condition), [slots[each] for each in chances]] = list(chances.values())
        return cls(after, np.array(minutes, dtype=np.int64), table)


class RoughTimes(NamedTuple):
    conditions: tuple[Condition, ...]
    minutes: Minutes
    """In order."""
    weights: Weights
    """By condition and time."""
    endless: bool

    @classmethod
    def at_start(cls, condition: Condition) -> "RoughTimes":
        return cls((condition,), _NO_MINUTES, np.ones((1, 1)), False)

    def then(self, kernel: Kernel, endless: bool, budget: Budget) -> "RoughTimes":
        changes = np.argwhere(kernel.chances.any(axis=2)).tolist()
        budget.odds((len(changes) + 3) * len(kernel.minutes) * len(self.minutes) // _PRODUCTS_A_STEP)
        weights = np.zeros((len(kernel.after), len(kernel.minutes), len(self.minutes)))
        for before, after in changes:
            weights[after] += kernel.chances[before, after, :, None] * self.weights[before]
        minutes, weights = _merged(kernel.minutes, self.minutes, weights)
        whole = weights.sum(axis=0)
        in_by = whole.cumsum()
        if endless := endless or self.endless:
            kept = np.searchsorted(in_by, in_by[-1] * (1 - _TAIL)) + 1
            minutes, weights, whole = minutes[:kept], weights[:, :kept], whole[:kept]
        if len(minutes) > _FEW:
            mean = (whole * minutes).cumsum()[-1] / in_by[-1]
            is_in_the_tail = in_by[: len(whole)] - whole > (1 - _LIKELY) * in_by[-1]
            steps = np.where(is_in_the_tail, _STEP_IN_THE_TAIL, _STEP) * mean
            minutes, weights = _rounded(minutes, weights, steps, whole >= _LIKELY * in_by[-1])
        return RoughTimes(tuple(kernel.after), minutes, weights / in_by[-1], endless)

    def plus(self, other: Spread, budget: Budget) -> Spread:
        """The whole time, in whatever condition."""
        times = self._replace(conditions=self.conditions[:1], weights=self.weights.sum(axis=0, keepdims=True))
        if other.range or other.least:
            listed = sorted(other.weights)
            minutes = np.array(listed, dtype=np.int64)
            chances = np.array([[other.weights[each] / other.total for each in listed]])
            if len(listed) + len(times.minutes) > _FEW:
                # The sum would be rounded in any case, and it is less work to round first.
                step = _STEP / 2 * (times.minutes[0] + other.mean)
                minutes, chances = _rounded(minutes, chances, step, chances[0] * times.weights.max() >= _LIKELY)
            times = times.then(Kernel(times.conditions, minutes, chances[None]), other.endless, budget)
        return Spread.rounded(dict(zip(times.minutes.tolist(), times.weights[0].tolist(), strict=True)), times.endless)


def _rounded(minutes: Minutes, weights: Weights, most: Any, is_kept: NDArray[np.bool_]) -> tuple[Minutes, Weights]:
    """A time's chance is shared between the round times on either side, which leaves the mean as it is."""
    least, gap = minutes[0], max(1, np.gcd.reduce(minutes - minutes[0]))
    step = gap * np.maximum(1, most // gap).astype(np.int64)
    below = np.where(is_kept, minutes, least + (minutes - least) // step * step)
    above = np.where(below == minutes, minutes, np.minimum(below + step, minutes[-1]))
    moved_up = weights * ((minutes - below) / np.maximum(above - below, 1))
    return _merged(np.concatenate([below, above]), _NO_MINUTES, np.hstack([weights - moved_up, moved_up]))


def _merged(first: Minutes, second: Minutes, weights: Weights) -> tuple[Minutes, Weights]:
    """Each sum of two times once, in order. Most lie on a coarse lattice, where they need no sorting."""
    least, first, second = first.min() + second.min(), first - first.min(), second - second.min()
    gap = max(1, np.gcd.reduce(np.concatenate([first, second])))
    slots = (first[:, None] // gap + second // gap).ravel()
    if (first.max() + second.max()) // gap > len(slots):
        used, slots = np.unique(slots, return_inverse=True)
        return least + gap * used, np.array([np.bincount(slots, row.ravel()) for row in weights], dtype=np.float64)
    used = np.flatnonzero(np.bincount(slots))
    return least + gap * used, np.array([np.bincount(slots, row.ravel())[used] for row in weights], dtype=np.float64)
