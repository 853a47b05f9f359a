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
        self._cooldown = cooldown
        self._sums = sums
        self.waits: list[float] = []
        """The mean wait before each move."""
        self.idle_minutes = 0.0
        """Of all the waits and stays."""
        self._parts: list[Spread] = []
        self._since_jump: list[Spread] = []

    def fly(self, counted: Count, with_its_time: bool = True) -> None:
        """A move's own time may be counted elsewhere."""
        self.waits.append(self.mean_wait() if counted.waits else 0)
        self.idle_minutes += self.waits[-1]
        time = [counted.time] if with_its_time else []
        if counted.waits or counted.cooldown:
            self._parts += self._pending(counted.waits) + time
            self._cooldown = counted.cooldown or NO_TIME
            self._since_jump = []
        else:
            self._since_jump += time

    def stay(self, minutes: int) -> None:
        self.idle_minutes += minutes
        self._since_jump.append(Spread.fixed(minutes))

    def parts(self, wait: bool = False) -> list[Spread]:
        """The time so far or, with `wait`, until the ship can jump."""
        return self._parts + self._pending(wait)

    def mean_wait(self) -> float:
        """For a jump that is made now."""
        if self._cooldown is NO_TIME:
            return 0
        return mean_of(self._pending(wait=True)) - mean_of(self._since_jump)

    def cooldown_left(self) -> Spread:
        """For a clock that takes over from this one."""
        if not self._since_jump or self._cooldown == NO_TIME:
            return self._cooldown
        flown = self._sums.total(self._since_jump)
        left = self._cooldown.plus(Spread({-each: weight for each, weight in flown.weights.items()}), self._sums.budget)
        left = self._sums.later(left, NO_TIME)
        return left if left.range else Spread.fixed(left.least)

    def _pending(self, wait: bool) -> list[Spread]:
        if not wait or self._cooldown is NO_TIME:
            return self._since_jump
        return [self._sums.later(self._sums.total(self._since_jump), self._cooldown)]


def mean_of(parts: Iterable[Spread]) -> float:
    return fsum([part.mean for part in parts])
