"""What one import may take, all its files together: a few caps on size, and one bound on its time."""

from collections import Counter
from time import monotonic
from typing import Literal

from leygate.budget import Budget
from leygate.refusals import Refusal

CAPS = {"characters": 16 * 1024 * 1024, "cells": 1_000_000, "entries": 100_000}
"""An entry is a filled row, a name in a cell's list, or an object of JSON or YAML."""
# Tidying a run of accents takes the square of its length, and no clock can stop that midway.
LONGEST_CELL = 5_000
_STEPS_PER_SECOND, _SECONDS_AHEAD = 100_000, 0.25


class Limits:
    """Time is paid from the request's budget, and ahead, so that every import waits its turn as a large job."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._paid_until = monotonic()
        self._used: Counter[str] = Counter()

    def seconds_left(self) -> float:
        """Refuses the request if there are none."""
        while self._paid_until <= monotonic():
            self._paid_until += _SECONDS_AHEAD
            try:
                self._budget.document(int(_STEPS_PER_SECOND * _SECONDS_AHEAD))
            except Refusal:
                raise past("time for reading files") from None
        return self._paid_until - monotonic() + self._budget.document_steps / _STEPS_PER_SECOND

    def count(self, unit: Literal["characters", "cells", "entries"], amount: int) -> None:
        self.seconds_left()
        self._used[unit] += amount
        if self._used[unit] > CAPS[unit]:
            raise past(f"{CAPS[unit]:,} {unit}")


def past(limit: str) -> Refusal:
    advice = "Import fewer files at once, keep only the map's tabs, and clear any stray cell far from their tables."
    return Refusal("limitExceeded", "/files", f"The request is past the limit of {limit}. {advice}")
