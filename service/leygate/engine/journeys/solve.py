"""Solving the equations of a chain with numpy.

Only sums and products of single numbers are used, in a fixed order, so every platform gets the same result.
"""

from functools import lru_cache
from math import fsum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leygate.engine.journeys.chain import ARRIVED, DESTINATION, Chain, Edge
from leygate.engine.rules.harm import Change, Condition
from leygate.remembering import remembered, remembered_property

Numbers = NDArray[np.intp]
Values = NDArray[np.float64]

NOWHERE = -2
_TOLERANCE = 1e-6
_ENTRIES_A_STEP = 180
# A change of condition that is less likely than this is left out, or a ship of many systems would have too many.
_NEGLIGIBLE = 1e-9


class Equations:
    """Of a chain as it stands, in which the nodes of the frontier count as arrival.

    A *case* is a node with a condition of the ship. Its number is the node's times the `width`, plus the condition's.
    An *entry* leads from one case to another, so each edge has one for each change of condition that it can make.
    """

    def __init__(self, chain: Chain, stand_ins: dict[int, int]) -> None:
        self.outset = chain.outset
        self.edges = chain.edges + [Edge(node, target=stand_ins[node]) for node in chain.frontier if node in stand_ins]
        self.frontier = [node for node in chain.frontier if node not in stand_ins]
        sources, chances, _, changes, is_damage, is_new_attempt, targets, means, *_ = zip(*self.edges, strict=True)
        numbers = {change: number for number, change in enumerate(dict.fromkeys(changes))}
        table = _table(tuple(numbers), chain.outset.condition)
        self.width = table.shape[1]
        self.size = len(chain.numbers) * self.width
        self.outset.budget.odds(len(changes) * self.width**2 // 10)
        change = np.array(list(map(numbers.__getitem__, changes)))
        self.edge, cell = np.divmod(np.flatnonzero((table > 0)[change]), self.width**2)
        before, after = np.divmod(cell, self.width)
        self.source: Numbers = np.array(sources)[self.edge] * self.width + before
        self.target: Numbers = np.array(targets)[self.edge] * self.width + after
        self.chance: Values = np.array(chances)[self.edge] * table[change[self.edge], before, after]
        self._minutes = np.array(means)[self.edge]
        self._is_damage = np.array(is_damage)[self.edge]
        self._is_new_attempt = np.array(is_new_attempt)[self.edge]
        stops = np.full(len(chain.numbers), NOWHERE)
        stops[list(chain.calls)] = list(chain.calls.values())
        stops[list(chain.frontier)] = NOWHERE
        stops[[ARRIVED, *self.frontier]] = DESTINATION
        self.stops = stops.repeat(self.width)
        """For each case: the index of the call that it is at, or one of those two."""
        self.is_planned = np.isin(sources, list(chain.planned))[self.edge]
        """For each entry: it is part of a first attempt."""

    @remembered
    def chance_of(self, stop: int) -> Values:
        """From each case: of getting to a call, or to the destination."""
        return self.backward(self.stops == stop)

    @remembered
    def minutes_to(self, stop: int) -> Values:
        """From each case: the time of the journeys that get there, weighed by their chance."""
        return self.sum_of(self._minutes * self.chance_of(stop)[self.target])

    @remembered_property
    def undamaged(self) -> Values:
        """From each case."""
        return self.backward(self.stops == DESTINATION, ~self._is_damage)

    def new_attempts(self, *starts: int) -> float:
        """Their mean number."""
        return fsum(self.flow(*starts)[self._is_new_attempt].tolist())

    def flow(self, *starts: int) -> Values:
        """How often a ship takes each entry, on average, if it sets out from any of these nodes."""
        return self._visits_to_cases(*starts)[self.source] * self.chance

    def visits(self, *starts: int) -> Any:
        """Likewise, how often it is at each node."""
        return np.bincount(np.arange(self.size) // self.width, self._visits_to_cases(*starts)).tolist()

    @remembered
    def _visits_to_cases(self, *starts: int) -> Values:
        at_first = np.bincount(np.array(starts) * self.width, minlength=self.size) / len(starts)
        return self._series(at_first, self.source, self.target, self.chance)

    def backward(self, values: Any, entries: Any = ...) -> Values:
        """From each case: the sum of the values of the cases that a ship goes through, on average, by these entries."""
        return self._series(values, self.target[entries], self.source[entries], self.chance[entries])

    def sum_of(self, values: Any) -> Values:
        """Likewise, of the values of the entries that it takes."""
        return self.backward(np.bincount(self.source, self.chance * values, self.size))

    def _series(self, first: Any, givers: Numbers, takers: Numbers, chances: Values) -> Values:
        """Solves x = first + P x as first + P first + P P first + ..., which ends since every journey does."""
        total: Values = first.astype(np.float64)
        term: Any = total
        small = _TOLERANCE * total.max()
        while term.max() > small:
            self.outset.budget.odds(4 * (30 + (len(chances) + self.size) // _ENTRIES_A_STEP))
            for _ in range(4):
                term = np.bincount(takers, chances * term[givers], self.size)
                total += term
        return total


@lru_cache(maxsize=64)
def _table(changes: tuple[Change | None, ...], first: Condition) -> Values:
    """For each change, the chance of each condition from each. The conditions are those that a ship can get into."""
    conditions = [first]
    found = []
    for before, condition in enumerate(conditions):
        for number, change in enumerate(changes):
            for after, chance in (change.chances(condition) if change else {condition: 1}).items():
                if chance >= _NEGLIGIBLE:
                    conditions += [after] if after not in conditions else []
                    found.append(((number, before, conditions.index(after)), chance))
    table = np.zeros((len(changes), len(conditions), len(conditions)))
    for cell, chance in found:
        table[cell] = chance
    return table
