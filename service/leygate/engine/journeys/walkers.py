"""When the journeys that need a new attempt are over, from many ships that walk the chain with fixed dice.

The chances and the means are solved. Only the shape of this part of the curve is sampled.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from leygate.dice.spread import Spread
from leygate.engine import tuning
from leygate.engine.journeys.solve import NOWHERE, Equations, Numbers, Values

_FACE_BITS = 31
_FACES = 2**_FACE_BITS
# The golden ratio and the square root of 2, as shares of the faces. Their multiples spread out evenly.
_STRIDES = 1_327_217_885, 889_516_851
_MINUTE_BITS = 40


class Walkers:
    def __init__(self, equations: Equations) -> None:
        self._equations = equations
        order = np.argsort(equations.source, kind="stable")
        self._target = equations.target[order]
        self._entries = _Rows(equations.source[order], equations.chance[order], equations.size)
        # The time of each entry is some fixed minutes, and a draw from one of the spreads.
        spreads: dict[Spread, int] = {}
        times = [equations.outset.sums.split(each.times) for each in equations.edges]
        rows = [(fixed, spreads.setdefault(rolled, len(spreads))) for fixed, rolled in times]
        self._fixed, self._spread = np.array(rows, dtype=np.int64)[equations.edge[order]].T
        self._minutes = np.array([minutes for spread in spreads for minutes in spread.weights], dtype=np.int64)
        shares = [weight / spread.total for spread in spreads for weight in spread.weights.values()]
        numbers = np.arange(len(spreads)).repeat([len(spread.weights) for spread in spreads])
        self._times = _Rows(numbers, np.array(shares), len(spreads))
        # The stop of the trip that each entry leads to, for a walker who has had a mishap.
        self._stops = np.where(equations.is_planned, NOWHERE, equations.stops[equations.target])[order]

    def walk(self, start: int) -> dict[int, Sequence[int]]:
        """For each call's index, and for the destination: the minutes of those that get there after a mishap.

        Before each step the walkers are sorted by case and time, and are dealt dice that are evenly spread along that
        order. Walkers that are alike then split in just the right shares, so a few thousand do the work of many more.
        """
        dice = Random(0)
        case = np.full(tuning.WALKERS, start * self._equations.width)
        minutes = np.zeros(tuning.WALKERS, dtype=np.int64)
        faces = np.outer(_STRIDES, np.arange(tuning.WALKERS, dtype=np.int64))
        arrivals = []
        while len(case):
            self._equations.outset.budget.odds(200 + len(case) // 2)
            which_way, how_long = ((each[: len(case)] + dice.getrandbits(_FACE_BITS)) & (_FACES - 1) for each in faces)
            entry = self._entries.draw(case, which_way)
            minutes += self._fixed[entry] + self._minutes[self._times.draw(self._spread[entry], how_long)]
            stops = self._stops[entry]
            is_there = stops != NOWHERE
            arrivals.append((stops[is_there], minutes[is_there]))
            case = self._target[entry]
            walkers = (case.astype(np.int64) << _MINUTE_BITS | minutes)[self._entries.wholes[case] > 0]
            # They are in long runs already, which only this kind of sort makes use of.
            walkers.sort(kind="stable")
            case = (walkers >> _MINUTE_BITS).astype(np.intp)
            minutes = walkers & (2**_MINUTE_BITS - 1)
        stops, times = map(np.concatenate, zip(*arrivals, strict=True))
        # In a browser, the default kind of sort is several times slower.
        return {stop: np.sort(times[stops == stop], kind="stable").tolist() for stop in np.unique(stops).tolist()}


class _Rows:
    """Rows of chances laid end to end, as whole numbers of faces, from which many walkers draw at once."""

    def __init__(self, rows: Numbers, chances: Values, size: int) -> None:
        """`rows` has the row of each chance, in order."""
        shares = chances / np.maximum(np.bincount(rows, chances, size), 1e-300)[rows]
        faces = (shares * _FACES).astype(np.int64)
        self.wholes = np.bincount(rows, faces, size).astype(np.int64)
        self._so_far = faces.cumsum()
        self._before = self.wholes.cumsum() - self.wholes

    def draw(self, rows: Any, thrown: Any) -> Any:
        """A position in each of these rows."""
        return self._so_far.searchsorted(self._before[rows] + (thrown * self.wholes[rows] >> _FACE_BITS), side="right")
