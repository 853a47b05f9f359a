"""What a chain follows of a crew's *means*: its purse, and what it has bought.

To follow every sum that a crew may have left, with every set of rutters, would make a chain far too large. So it is
first solved as if money were no object. Those figures then say what can be left out.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import inf
from typing import Any

from leygate.engine import tuning
from leygate.engine.journeys.bills import Bills, Holdings

Step = tuple[Any, ...]
"""Of a chain. Its second item says where it is, and has a `stage`."""
Followed = Sequence[tuple[float, Holdings, float]]
"""The purses and holdings that stand for a crew's own, each with its share."""


class Means:
    def __init__(self, bills: Bills) -> None:
        self._bills = bills
        self.may_run_out = False
        self._twins: dict[Step, int] = {}
        """For each step, its node for a crew to which money is no object."""
        self._purses: dict[Hashable, list[float]] = defaultdict(list)

    def weigh(self, purse: float, starts: list[int], nodes: dict[Any, int], spending: Any, is_too_small: bool) -> None:
        """Learn from the chain of a crew to which money is no object."""
        self._plenty, deviation = spending.plenty_and_deviation()
        if is_too_small or any(purse < self._plenty[start] for start in starts):
            self.may_run_out = True
            self._spending = spending
            self._twins = {node[0]: number for node, number in reversed(nodes.items()) if isinstance(node, tuple)}
            self._deviation = max([deviation[start] for start in starts])

    def followed(self, step: Step, purse: float, holdings: Holdings, chance: float, edges: int) -> Followed:
        """For a crew that gets to a step with that chance. The more `edges` a chain has, the less it tells apart."""
        twin = None if purse == inf else self._twins.get(step)
        if purse == inf or (twin is not None and purse >= self._plenty[twin]):
            return ((inf, holdings and self._bills.of_use_at_stops(holdings, step[1].stage), 1),)
        if twin is not None and chance < tuning.RARE_CREW and edges > tuning.LARGE_CHAIN:
            needed = [each for each in holdings if self._spending.chance_of_needing(each)[twin] >= tuning.RARE_NEED]
            holdings = self._bills.of_use_at_stops(holdings, step[1].stage).union(needed)
        gap = tuning.PURSE_GAP * self._deviation * edges / tuning.LARGE_CHAIN
        shares = shared_out(purse, self._purses[step, holdings], gap)
        return [(each, holdings, share) for each, share in shares]


def shared_out(purse: float, known: list[float], gap: float) -> list[tuple[float, float]]:
    """Between two known purses that are no further apart than the gap, so that its mean stays. Else it is added."""
    at = bisect_left(known, purse)
    if purse not in known[at : at + 1]:
        if 0 < at < len(known) and known[at] - known[at - 1] <= gap:
            less, more = known[at - 1 : at + 1]
            share = (purse - less) / (more - less)
            return [(less, 1 - share), (more, share)]
        known.insert(at, purse)
    return [(purse, 1)]
