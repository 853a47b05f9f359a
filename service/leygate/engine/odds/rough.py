"""Times that are too many to add up exactly, for each condition that the ship can be in.

Only sums and products of single numbers are used, in a fixed order, so every platform gets the same result.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from leygate.budget import Budget
from leygate.dice.spread import Spread
from leygate.engine.odds.amounts import Timing
from leygate.engine.rules.harm import HARDY, Condition

# Up to so many times are all kept. Past that, one is kept only if it has at least the share `_LIKELY`.
_FEW = 300
_LIKELY = 0.001
# The other times are rounded to this share of the mean, or to the second once all but that few ships are in.
_STEP = 0.01
_STEP_IN_THE_TAIL = 0.2
# Each rounding widens the spread, which is narrow on a long route. So that mean counts as so many deviations at most.
_DEVIATIONS = 5
# An endless tail with this share of the chance is cut off.
_TAIL = 1e-8
_PRODUCTS_A_STEP = 40
# With more empty slots than this, it is less work to sort.
_SLOTS_A_TIME = 3


@dataclass(eq=False)
class RoughTimes:
    """What some legs do to a ship that begins them in any of some conditions. For a route so far, that is one."""

    conditions: tuple[Condition, ...]
    """Those that it can end in."""
    minutes: Any
    """In order."""
    chances: Any
    """By the condition before, the condition after, and the time."""
    endless: bool

    @classmethod
    def of(cls, rows: list[dict[Condition, Timing]], endless: bool = False) -> "RoughTimes":
        after = sorted({condition for row in rows for condition in row})
        minutes = np.unique([minutes for row in rows for timing in row.values() for minutes in timing])
        table = np.zeros((len(rows), len(after), len(minutes)))
        for before, row in enumerate(rows):
            for condition, timing in row.items():
                table[before, after.index(condition), minutes.searchsorted(list(timing))] = list(timing.values())
        return cls(tuple(after), minutes.astype(np.int64), table, endless)

    @classmethod
    def at_start(cls, condition: Condition) -> "RoughTimes":
        return cls.of([{condition: Timing({0: 1})}])

    def then(self, later: "RoughTimes", budget: Budget) -> "RoughTimes":
        changes = np.argwhere(later.chances.any(axis=2)).tolist()
        budget.odds((len(changes) + 3) * len(later.minutes) * len(self.minutes) // _PRODUCTS_A_STEP)
        chances = np.zeros((len(later.conditions), len(later.minutes), len(self.minutes)))
        for before, after in changes:
            chances[after] += later.chances[before, after, :, None] * self.chances[0, before]
        # Dice add whole hours or days to the least time. Counted in such gaps, the sums are small numbers.
        first = self.minutes - self.minutes[0]
        second = later.minutes - later.minutes[0]
        gap = np.gcd.reduce(np.append(first, second)) or 1
        gaps, chances = _merged(np.add.outer(second // gap, first // gap), chances)
        endless = self.endless or later.endless
        minutes, chances = _thinned(self.minutes[0] + later.minutes[0] + gap * gaps, chances, endless)
        return RoughTimes(later.conditions, minutes, chances[None], endless)

    def plus(self, other: Spread, budget: Budget) -> Spread:
        """The whole time, in whatever condition."""
        shares = Timing({minutes: weight / other.total for minutes, weight in other.weights.items()})
        # It is less work to thin the other time first, by itself.
        thinned = self.at_start(HARDY).then(self.of([{HARDY: shares}], other.endless), budget)
        times = replace(self, chances=self.chances.sum(axis=1, keepdims=True)).then(thinned, budget)
        return Spread.rounded(
            dict(zip(times.minutes.tolist(), times.chances.ravel().tolist(), strict=True)), times.endless
        )


def _thinned(minutes: Any, chances: Any, endless: bool) -> tuple[Any, Any]:
    """A rare time's chance is shared between the round times on either side, which leaves the mean as it is."""
    chances = chances / chances.cumsum()[-1]
    whole = chances.sum(axis=0)
    kept = whole.cumsum().searchsorted(1 - _TAIL) + 1 if endless else None
    minutes = minutes[:kept]
    chances = chances[:, :kept]
    whole = whole[:kept]
    if len(minutes) <= _FEW:
        return minutes, chances
    least = minutes[0]
    gap = np.gcd.reduce(minutes - least)
    share = np.where(whole.cumsum() - whole > 1 - _LIKELY, _STEP_IN_THE_TAIL, _STEP)
    mean = (whole * minutes).cumsum()[-1]
    deviation = np.sqrt((whole * np.square(minutes - mean)).cumsum()[-1])
    step = gap * np.maximum(1, share * min(mean, _DEVIATIONS * deviation) // gap).astype(np.int64)
    below = np.where(whole >= _LIKELY, minutes, least + (minutes - least) // step * step)
    above = np.where(below == minutes, minutes, np.minimum(below + step, minutes[-1]))
    moved_up = chances * ((minutes - below) / np.maximum(above - below, 1))
    return _merged(np.hstack([below, above]), np.hstack([chances - moved_up, moved_up]))


def _merged(times: Any, chances: Any) -> tuple[Any, Any]:
    """Each time once, in order. It is its own slot, unless the times lie so far apart that they must be numbered."""
    slots = times.ravel()
    if slots.max() < _SLOTS_A_TIME * len(slots):
        times = np.arange(slots.max() + 1)
    else:
        # They are in long runs already. To ask for the first of each gets the kind of sort that makes use of those.
        times, _, slots = np.unique(slots, return_index=True, return_inverse=True)
    slots = slots.astype(np.intp, copy=False)
    used = np.bincount(slots) > 0
    return times[used], np.array([np.bincount(slots, row.ravel())[used] for row in chances])
