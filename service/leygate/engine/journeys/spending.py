"""What a journey costs, from its solved chain."""

from collections import defaultdict
from math import fsum, sqrt
from typing import Any

import numpy as np

from leygate.engine import tuning
from leygate.engine.journeys.bills import Purchase, price_of
from leygate.engine.journeys.solve import Equations
from leygate.remembering import remembered


class Spending:
    def __init__(self, equations: Equations) -> None:
        self._equations = equations
        self._credits = np.array([edge.credits for edge in equations.edges], dtype=np.float64)
        self._needed_by: dict[Purchase, list[int]] = defaultdict(list)
        """The edges that need each thing."""
        for number, edge in enumerate(equations.edges):
            for purchase in edge.needs:
                self._needed_by[purchase].append(number)

    def mean(self, start: int) -> float:
        """A crew pays for a thing if it ever needs it. So the nodes need not know what it holds."""
        crossings = np.bincount(self._equations.edge, self._equations.flow(start), len(self._credits))
        others = fsum((crossings * self._credits).tolist())
        return others + fsum([each.credits * self._chance_of_needing(each)[start] for each in self._needed_by])

    @remembered
    def _chance_of_needing(self, purchase: Purchase) -> Any:
        """From each node: once or more."""
        equations = self._equations
        needs = np.isin(equations.edge, self._needed_by[purchase])
        at_once = np.bincount(equations.source, equations.chance * needs, equations.size)
        return equations.backward(at_once, ~needs)[:: equations.width]

    def plenty(self, starts: list[int]) -> float:
        """A purse that hardly ever runs out on the journeys from these nodes.

        Each entry changes what the whole journey is expected to cost, by its *surprise*. A purse must cover many small
        surprises, and also one that is large but rare. To be safe, a thing counts each time that it is needed.
        """
        equations = self._equations
        credits = (self._credits + [price_of(edge.needs) for edge in equations.edges])[equations.edge]
        mean = equations.sum_of(credits)
        surprise = credits + mean[equations.target] - mean[equations.source]
        squares = equations.flow(*starts) * surprise * surprise
        deviation = sqrt(fsum(squares.tolist()))
        # By Markov's inequality, which is sharp for a fourth power.
        rare = sqrt(sqrt(fsum((squares * surprise * surprise)[surprise > 0].tolist()) / tuning.RAREST_BILL))
        return float(mean[:: equations.width][starts].max()) + max(tuning.PLENTY * deviation, rare)
