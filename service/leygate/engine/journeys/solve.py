"""A chain's equations, solved with numpy.

Only sums and products of single numbers are used, in a fixed order, so every platform gets the same result.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leygate.budget import Budget
from leygate.engine.journeys.chain import Chain
from leygate.engine.journeys.nodes import ARRIVED, Change, Edge
from leygate.engine.rules.harm import Condition

Numbers = NDArray[np.intp]
Values = NDArray[np.float64]

_TOLERANCE = 1e-8
_ENTRIES_A_STEP = 30
# A change of condition that is less likely than this is left out, or a ship of many systems would have too many.
_NEGLIGIBLE = 1e-9


class Equations:
    """Of a chain as it stands. A *state* is a node with a condition, and an *entry* leads from one state to another."""

    def __init__(self, chain: Chain, stand_ins: list[Edge], condition: Condition, budget: Budget) -> None:
        self.budget, self.edges = budget, chain.edges + stand_ins
        self.calls, self.planned = dict(chain.calls), sorted(chain.planned)
        self.arrivals = [ARRIVED, *sorted(chain.frontier.keys() - {edge.source for edge in stand_ins})]
        """The nodes that count as arrival."""
        by_change: dict[Change | None, list[int]] = {}
        for number, each in enumerate(self.edges):
            by_change.setdefault(each.change, []).append(number)
        conditions, tables = _tables(list(by_change), condition)
        self.width = len(conditions)
        self.size = chain.size * self.width
        columns: list[list[Any]] = [[], [], [], []]
        for change, numbers in by_change.items():
            budget.odds(len(numbers) * (2 + len(tables[change]) // 4))
            columns[0].append(np.repeat(np.array(numbers, dtype=np.intp), len(tables[change])))
            for column, values in zip(columns[1:], zip(*tables[change], strict=True), strict=False):
                column.append(np.tile(np.array(values), len(numbers)))
        edge, before, after, shares = (np.concatenate(column) for column in columns)
        sources, targets, chances, means, *_, is_damage, is_new_attempt = zip(*self.edges, strict=True)
        self.edge: Numbers = edge
        self.source: Numbers = np.array(sources, dtype=np.intp)[edge] * self.width + before
        self.target: Numbers = np.array(targets, dtype=np.intp)[edge] * self.width + after
        self.chance: Values = np.array(chances)[edge] * shares
        self._minutes: Values = np.array(means, dtype=np.float64)[edge]
        self._is_damage, self._is_new_attempt = np.array(is_damage)[edge], np.array(is_new_attempt)[edge]

    def at(self, nodes: list[int]) -> Values:
        """1 for each state of these nodes."""
        marks = np.zeros((self.size // self.width, self.width))
        marks[nodes] = 1
        return marks.ravel()

    def by_node(self, values: Values) -> list[float]:
        sums: list[float] = values.reshape(-1, self.width).cumsum(axis=1)[:, -1].tolist()
        return sums

    @cached_property
    def arrives(self) -> Values:
        """From each state."""
        return self.series(self._arrived, self.target, self.source, self.chance)

    @cached_property
    def minutes(self) -> Values:
        """From each state: the time of the journeys that arrive, weighed by their chance."""
        own = np.bincount(self.source, self.chance * self._minutes * self.arrives[self.target], self.size)
        return self.series(own, self.target, self.source, self.chance)

    @cached_property
    def undamaged(self) -> Values:
        """From each state."""
        safe = ~self._is_damage
        return self.series(self._arrived, self.target[safe], self.source[safe], self.chance[safe])

    def visits(self, starts: list[int]) -> Values:
        """How often a ship is in each state, on average, if it sets out from any of these nodes."""
        at_first = np.zeros(self.size)
        at_first[np.array(starts) * self.width] = 1 / len(starts)
        return self.series(at_first, self.source, self.target, self.chance)

    def minutes_until(self, visits: Values) -> Values:
        """The time at which it is in each state, weighed by those visits."""
        own = np.bincount(self.target, self.chance * self._minutes * visits[self.source], self.size)
        return self.series(own, self.source, self.target, self.chance)

    def new_attempts(self, visits: Values) -> float:
        return float((self.chance * visits[self.source] * self._is_new_attempt).cumsum()[-1])

    def series(self, first: Any, givers: Numbers, takers: Numbers, chances: Values) -> Values:
        """Solves x = first + P x as first + P first + P P first + ..., which ends since every journey does."""
        total: Values = first.astype(np.float64)
        term, small = first, _TOLERANCE * first.max()
        while term.max() > small:
            self.budget.odds(4 * (30 + (len(chances) + self.size) // _ENTRIES_A_STEP))
            for _ in range(4):
                term = np.bincount(takers, chances * term[givers], self.size)
                total += term
        return total

    @property
    def _arrived(self) -> Values:
        return self.at(self.arrivals)


def _tables(
    changes: list[Change | None], first: Condition
) -> tuple[list[Condition], dict[Change | None, list[tuple[int, int, float]]]]:
    """The conditions that a ship can get into, and for each change: the chance of each from each, by their numbers."""
    conditions, numbers = [first], {first: 0}
    tables: dict[Change | None, list[tuple[int, int, float]]] = {change: [] for change in changes}
    for before, condition in enumerate(conditions):
        for change in changes:
            for after, chance in (change.chances(condition) if change else {condition: 1}).items():
                if chance < _NEGLIGIBLE:
                    continue
                if after not in numbers:
                    numbers[after] = len(conditions)
                    conditions.append(after)
                tables[change].append((before, numbers[after], float(chance)))
    return conditions, tables
