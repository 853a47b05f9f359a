"""The chance that a journey has got somewhere by each time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from sys import float_info

from leygate.engine.odds.route_odds import RouteOdds
from leygate.engine.odds.timetable import CURVE_POINTS
from leygate.engine.wire.plans import ArrivalBy, JourneyTimes
from leygate.refusals import Refusal

_SHOWN = 0.99
# Sums of floats fall a little short of a chance that they should reach.
_SLACK = 1e-9


class Curve:
    """The first attempt's own odds are exact. The walkers share out the rest of the chance of getting there."""

    def __init__(self, first: RouteOdds, arrives: float, mean: float, later: Sequence[int] = ()) -> None:
        self.arrives = arrives
        self._mean = mean
        self._later = later
        self._at_once = min(float(first.arrival), arrives) if later else arrives
        self._first = first.timetable
        times = first.timetable.times()
        self._least = min([times.min, *later[:1]])
        self._span = range(max([times.max, *later[-1:]]))

    def by(self, minutes: int) -> float:
        return rounded(self._chance_by(minutes))

    def times(self) -> JourneyTimes:
        return JourneyTimes(median=self._quantile(0.5), mean=round(self._mean, 1), p90=self._quantile(0.9))

    def points(self) -> list[ArrivalBy]:
        """At even steps of chance."""
        times = sorted({self._quantile(_SHOWN * step / (CURVE_POINTS - 1)) for step in range(CURVE_POINTS)})
        return [ArrivalBy(minutes=minutes, chance=self.by(minutes)) for minutes in times]

    def _chance_by(self, minutes: int) -> float:
        later = bisect_right(self._later, minutes) / (len(self._later) or 1)
        return self._at_once * self._first.share_by(minutes) + (self.arrives - self._at_once) * later

    def _quantile(self, share: float) -> int:
        """The least time with that share of the arrivals in, and at least one of them."""
        chance = max(share * self.arrives - _SLACK, float_info.min)
        return Refusal.limit(bisect_left(self._span, chance, self._least, key=self._chance_by), "minutes")


def rounded(chance: float) -> float:
    return min(1.0, max(0.0, round(chance, 5)))
