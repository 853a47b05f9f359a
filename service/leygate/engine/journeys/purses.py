"""Which purses a chain tells apart. To follow every sum that a crew may have left would make it far too large."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import inf
from typing import Any

Step = tuple[Any, ...]
"""Of a chain. Its second item says where it is: at a position, or at a leg."""
_NOT_FOLLOWED = ((inf, 1),)


class Purses:
    def __init__(self) -> None:
        self.plenty: dict[Hashable, float] = {}
        """For each place of a step, a purse that will not run out from there on. Empty if no purse can run out."""
        self.gap = 0.0
        """Between two purses that are no further apart than this, no third is followed."""
        self._known: dict[Step, list[float]] = defaultdict(list)

    def note_plenty(self, step: Step, purse: float) -> None:
        self.plenty[step[1]] = max(purse, self.plenty.get(step[1], 0))

    def followed(self, step: Step, purse: float) -> Sequence[tuple[float, float]]:
        """The purses that stand for one, each with its share. On average they hold as much."""
        if purse == inf or purse >= self.plenty.get(step[1], inf):
            return _NOT_FOLLOWED
        known = self._known[step]
        at = bisect_left(known, purse)
        if purse not in known[at : at + 1]:
            if 0 < at < len(known) and known[at] - known[at - 1] <= self.gap:
                less, more = known[at - 1 : at + 1]
                share = (purse - less) / (more - less)
                return (less, 1 - share), (more, share)
            known.insert(at, purse)
        return ((purse, 1),)
