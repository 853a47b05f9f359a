"""When the journeys that need a new attempt are over, from many ships that walk the chain with fixed dice.

The chances and the means are solved. Only the shape of this part of the curve is sampled.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from leygate.dice.spread import NO_TIME, Spread, Sums
from leygate.engine.journeys.equations import Equations, Numbers, Values
from leygate.engine.journeys.nodes import ENDS

# For a first attempt that always goes astray. One that does so less often gets its share of them.
WALKERS = 40_000
# Each has much further to walk. A chance's standard error is at most 0.3 points.
_WALKERS_ON_A_RUN = 28_000
_FEWEST = 500
DESTINATION = -1
_NO_LINE = -2
_SLICES = 4


class Walkers:
    def __init__(self, equations: Equations, sums: Sums) -> None:
        self._equations = equations
        is_planned = equations.at(equations.planned) > 0
        self._strays = self._chance_of_straying(is_planned)
        # Along the first attempt each walker is steered into a mishap, so that none is spent on a plain arrival.
        chance = equations.chance * np.where(is_planned[equations.source], self._strays[equations.target], 1)
        order = np.argsort(equations.source, kind="stable")
        order = order[chance[order] > 0]
        self._target, edge = equations.target[order], equations.edge[order]
        self._entries = _Draws(np.bincount(equations.source[order], minlength=equations.size), chance[order])
        numbers: dict[Spread, int] = {NO_TIME: 0}
        rows = []
        for each in equations.edges:
            fixed, rolled = sums.split(each.parts) if each.parts else (0, NO_TIME)
            own = each.time or NO_TIME
            if not own.range:
                fixed, own = fixed + each.fixed + own.least, NO_TIME
            rows.append((fixed, numbers.setdefault(own, len(numbers)), numbers.setdefault(rolled, len(numbers))))
        self._fixed, *self._rolled = np.array(rows, dtype=np.int64)[edge].T
        self._minutes = np.array([minutes for spread in numbers for minutes in spread.weights], dtype=np.int64)
        shares = [weight / spread.total for spread in numbers for weight in spread.weights.values()]
        self._times = _Draws(np.array([len(spread.weights) for spread in numbers]), np.array(shares))
        lines = np.full(equations.size // equations.width, _NO_LINE)
        lines[equations.arrivals] = DESTINATION
        lines[list(equations.calls)] = list(equations.calls.values())
        lines[equations.planned] = _NO_LINE
        self._lines = lines.repeat(equations.width)

    def walk(self, start: int) -> dict[int, Sequence[int]]:
        """For each call's index, and for the destination: the minutes of those that get there after a mishap."""
        equations, dice = self._equations, _Dice()
        strays = self._strays[start * equations.width]
        walkers = _WALKERS_ON_A_RUN if equations.calls else WALKERS
        state = np.full(max(_FEWEST, int(walkers * strays)) if strays else 0, start * equations.width)
        minutes = np.zeros(len(state), dtype=np.int64)
        crossed = [np.zeros((2, 0), dtype=np.int64)]
        while len(state):
            equations.budget.odds(200 + len(state) // 3)
            entry = self._entries.draw(state, dice)
            state, minutes = self._target[entry], minutes + self._fixed[entry]
            for spreads in self._rolled:
                rolling = np.flatnonzero(spreads[entry])
                minutes[rolling] += self._minutes[self._times.draw(spreads[entry[rolling]], dice)]
            over = self._lines[state] != _NO_LINE
            crossed.append(np.array([self._lines[state[over]], minutes[over]]))
            goes_on = self._entries.sizes[state] > 0
            state, minutes = state[goes_on], minutes[goes_on]
        lines, times = np.concatenate(crossed, axis=1)
        return {line: np.sort(times[lines == line]).tolist() for line in np.unique(lines).tolist()}

    def _chance_of_straying(self, is_planned: NDArray[np.bool_]) -> Values:
        """From each state of a first attempt, and 1 from every later one."""
        equations = self._equations
        later = np.where(is_planned, 0, 1 - equations.at(list(ENDS)))
        own = is_planned[equations.source]
        return equations.series(later, equations.target[own], equations.source[own], equations.chance[own])


class _Dice:
    """SplitMix64 on a counter. numpy's own generators do not promise the same numbers in every version."""

    def __init__(self) -> None:
        self._thrown = 0

    def throw(self, number: int) -> Values:
        """From 0 up to 1."""
        bits = np.arange(self._thrown + 1, self._thrown + 1 + number, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
        self._thrown += number
        bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        thrown: Values = (bits >> np.uint64(32)).astype(np.float64) * 2.0**-32
        return thrown


class _Draws:
    """Rows of chances laid end to end, from which many walkers draw at once.

    Each row is cut into equal slices. Most slices lie within one entry, so a throw that falls there needs no search.
    """

    def __init__(self, sizes: Numbers, chances: Values) -> None:
        self.sizes, ends = sizes, sizes.cumsum()
        self._so_far, self._first, self._last = chances.cumsum(), ends - sizes, ends - 1
        bounds = np.concatenate([[0], self._so_far])
        self._before, self._whole = bounds[self._first], bounds[ends] - bounds[self._first]
        rows = np.arange(len(sizes)).repeat(sizes * _SLICES)
        shares = (np.arange(len(rows)) - self._first[rows] * _SLICES) / (sizes[rows] * _SLICES)
        self._slices = self._search(rows, self._before[rows] + shares * self._whole[rows])

    def draw(self, rows: Numbers, dice: _Dice) -> Numbers:
        """A position in each of these rows."""
        thrown = dice.throw(len(rows))
        marks = self._before[rows] + thrown * self._whole[rows]
        slices = ((self._first[rows] + thrown * self.sizes[rows]) * _SLICES).astype(np.int64)
        positions: Numbers = self._slices[slices]
        past = np.flatnonzero(self._so_far[positions] <= marks)
        positions[past] = self._search(rows[past], marks[past])
        return positions

    def _search(self, rows: Numbers, marks: Values) -> Numbers:
        positions: Numbers = np.minimum(np.searchsorted(self._so_far, marks, side="right"), self._last[rows])
        return positions
