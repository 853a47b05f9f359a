"""The figures that a plan shows of a distribution of times."""

from bisect import bisect_left, bisect_right
from fractions import Fraction

from leygate.dice.spread import Spread
from leygate.engine.wire.plans import ArrivalBy, Odds, Times
from leygate.wire import Chance

CURVE_POINTS = 40


class Timetable:
    """The time is so many fixed minutes and then a spread, which routes can share."""

    def __init__(self, fixed: int, spread: Spread, arrival: Fraction, safe_arrival: Fraction) -> None:
        self._fixed, self._spread, self._arrival, self._safe_arrival = fixed, spread, arrival, safe_arrival
        self._minutes, self._in_by = spread.cumulative

    def times(self) -> Times:
        return Times.of_spread(self._spread, self._fixed)

    def quantile(self, share: Fraction) -> int:
        """The least time with that share of the arrivals in."""
        return self._fixed + self._minutes[bisect_left(self._in_by, self._spread.total * share)]

    def by(self, deadline: int) -> Fraction:
        passed = bisect_right(self._minutes, deadline - self._fixed)
        in_time = self._in_by[passed - 1] if passed else 0
        return self._arrival * Fraction(in_time, self._spread.total)

    def odds(self, deadline: int | None) -> Odds:
        return Odds(
            arrival=Chance.of(self._arrival),
            safe_arrival=Chance.of(self._safe_arrival),
            by_deadline=None if deadline is None else Chance.of(self.by(deadline)),
        )

    def shares(self) -> tuple[list[int], list[float]]:
        """The times in order, and the share of the arrivals that is in by each."""
        return [self._fixed + each for each in self._minutes], [each / self._spread.total for each in self._in_by]

    def curve(self) -> list[ArrivalBy]:
        """Thinned at even steps of chance, so that no rise of the curve is lost."""
        total, in_by, last = self._spread.total, self._in_by, len(self._minutes) - 1
        points = list(range(last + 1))
        if last >= CURVE_POINTS:
            steps = CURVE_POINTS - 1
            points = sorted({bisect_left(in_by, total * step // steps) for step in range(steps + 1)})
        top, bottom = self._arrival.numerator, self._arrival.denominator * total
        return [ArrivalBy(minutes=self._fixed + self._minutes[at], chance=in_by[at] * top / bottom) for at in points]
