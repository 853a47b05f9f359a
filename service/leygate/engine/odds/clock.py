"""Adding up a voyage's time, with the cooldown between its jumps."""

from collections.abc import Iterable
from math import fsum

from leygate.dice.spread import NO_TIME, Spread, Sums
from leygate.engine.odds.counts import Count


class Clock:
    """Keeps the time as a list of independent parts.

    A cooldown and the legs flown during it are independent, so the two together take the longer of their times,
    and no joint state is needed.
    """

    def __init__(self, cooldown: Spread, sums: Sums) -> None:
        self.cooldown, self._sums = cooldown, sums
        self._parts: list[Spread] = []
        self._since_jump: list[Spread] = []

    def fly(self, counted: Count, time: Spread | None) -> None:
        """`time` is None for a jump whose own time is counted elsewhere."""
        if counted.waits or counted.cooldown:
            self._parts += self._pending(counted.waits)
            self.cooldown, self._since_jump = counted.cooldown or NO_TIME, []
            if time:
                self._parts.append(time)
        elif time:
            self._since_jump.append(time)

    def stay(self, time: Spread) -> None:
        self._since_jump.append(time)

    def copy(self) -> "Clock":
        other = Clock(self.cooldown, self._sums)
        other._parts, other._since_jump = list(self._parts), list(self._since_jump)
        return other

    def parts(self, wait: bool = False) -> list[Spread]:
        """The time so far or, with `wait`, until the ship can jump."""
        return self._parts + self._pending(wait)

    def mean_wait(self) -> float:
        """For a jump that is made now."""
        return mean_of(self._pending(wait=True)) - mean_of(self._since_jump)

    def cooldown_left(self) -> Spread:
        """For a clock that takes over from this one."""
        if not self._since_jump or self.cooldown == NO_TIME:
            return self.cooldown
        flown = self._sums.total(self._since_jump)
        left = self.cooldown.plus(Spread({-each: weight for each, weight in flown.weights.items()}), self._sums.budget)
        left = self._sums.later(left, NO_TIME)
        return left if left.range else Spread.fixed(left.least)

    def _pending(self, wait: bool) -> list[Spread]:
        if not wait or self.cooldown is NO_TIME:
            return self._since_jump
        if not self._since_jump:
            return [self.cooldown]
        return [self._sums.later(self._sums.total(self._since_jump), self.cooldown)]


def mean_of(parts: Iterable[Spread]) -> float:
    return fsum([part.mean for part in parts])
