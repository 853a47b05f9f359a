"""Adding up a voyage's time, with the cooldown between its jumps."""

from collections.abc import Iterable
from fractions import Fraction

from leygate.budget import Budget
from leygate.dice.spread import Spread, total_of
from leygate.engine.odds.counts import Count


class Clock:
    """Keeps the time as a list of independent parts.

    A cooldown and the legs flown during it are independent, so the two together take the longer of their times,
    and no joint state is needed.
    """

    def __init__(self, cooldown: Spread, budget: Budget) -> None:
        self._budget = budget
        self._cooldown = cooldown
        self._parts: list[Spread] = []
        self._since_jump: list[Spread] = []

    def fly(self, counted: Count, time: Spread | None) -> None:
        """`time` is None for a jump whose own time is counted elsewhere."""
        if counted.waits or counted.cooldown:
            self._parts = self.parts(counted.waits)
            self._cooldown, self._since_jump = counted.cooldown or Spread.fixed(0), []
            if time:
                self._parts.append(time)
        elif time:
            self._since_jump.append(time)

    def mean_wait(self) -> float:
        """For a jump that is made now."""
        if not self._since_jump:
            return self._cooldown.rough_mean
        return float(self.parts(wait=True)[-1].mean - mean_of(self._since_jump))

    def parts(self, wait: bool = False) -> list[Spread]:
        """The time so far or, with `wait`, until the ship can jump."""
        if not wait:
            return self._parts + self._since_jump
        if not self._since_jump:
            return [*self._parts, self._cooldown]
        return [*self._parts, total_of(self._since_jump, self._budget).later(self._cooldown, self._budget)]


def mean_of(parts: Iterable[Spread]) -> Fraction:
    # Whole numbers add up much faster than fractions.
    whole, rest = 0, Fraction()
    for part in parts:
        if part.mean.denominator == 1:
            whole += part.mean.numerator
        else:
            rest += part.mean
    return rest + whole
