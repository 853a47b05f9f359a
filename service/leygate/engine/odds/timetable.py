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
        self._fixed = fixed
        self._spread = spread
        self._arrival = arrival
        self._safe_arrival = safe_arrival
        self._minutes, self._in_by = spread.cumulative

    def times(self) -> Times:
        return Times.of_spread(self._spread, self._fixed)

    def by(self, deadline: int) -> Fraction:
        return self._arrival * Fraction(self._weight_by(deadline), self._spread.total)

    def odds(self, deadline: int | None) -> Odds:
        return Odds(
            arrival=Chance.of(self._arrival),
            safe_arrival=Chance.of(self._safe_arrival),
            by_deadline=None if deadline is None else Chance.of(self.by(deadline)),
        )

    def share_by(self, minutes: int) -> float:
        """Of the voyages that arrive."""
        return self._weight_by(minutes) / self._spread.total

    def curve(self) -> list[ArrivalBy]:
        """Thinned at even steps of chance, so that no rise of the curve is lost."""
        total = self._spread.total
        in_by = self._in_by
        last = len(self._minutes) - 1
        points = list(range(last + 1))
        if last >= CURVE_POINTS:
            steps = CURVE_POINTS - 1
            points = sorted({bisect_left(in_by, total * step // steps) for step in range(steps + 1)})
        top = self._arrival.numerator
        bottom = self._arrival.denominator * total
        return [ArrivalBy(minutes=self._fixed + self._minutes[at], chance=in_by[at] * top / bottom) for at in points]

    def _weight_by(self, minutes: int) -> int:
        passed = bisect_right(self._minutes, minutes - self._fixed)
        return self._in_by[passed - 1] if passed else 0
