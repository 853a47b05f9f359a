"""The chance that a journey has got somewhere by each time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from leygate.engine.odds.route_odds import RouteOdds
from leygate.engine.odds.timetable import CURVE_POINTS
from leygate.engine.wire.plans import ArrivalBy, JourneyTimes
from leygate.refusals import Refusal

_SHOWN = 0.99
# Sums of floats fall a little short of a chance that they should reach.
_SLACK = 1e-9


class Curve:
    """The first attempt's own odds are exact. The walkers share out the rest of the chance of getting there."""

    def __init__(self, first: RouteOdds, arrives: float, later: Sequence[int] = ()) -> None:
        self.arrives, self._later = arrives, later
        self._at_once = min(float(first.arrival), arrives) if later else arrives
        self._first, times = first.timetable, first.timetable.times()
        ends = [times.min, times.max, *later[:1], *later[-1:]]
        self._span = range(min(ends), max(ends))

    def by(self, minutes: int) -> float:
        chance = self._at_once * self._first.share_by(minutes)
        if self._later:
            chance += (self.arrives - self._at_once) * bisect_right(self._later, minutes) / len(self._later)
        return chance

    def quantile(self, share: float) -> int:
        """The least time with that share of the arrivals in."""
        minutes = self._span.start + bisect_left(self._span, share * self.arrives - _SLACK, key=self.by)
        return Refusal.limit(minutes, "minutes")

    def times(self, mean: float) -> JourneyTimes:
        return JourneyTimes(median=self.quantile(0.5), mean=round(mean, 1), p90=self.quantile(0.9))

    def points(self) -> list[ArrivalBy]:
        """At even steps of chance."""
        times = sorted({self.quantile(_SHOWN * step / (CURVE_POINTS - 1)) for step in range(CURVE_POINTS)})
        return [ArrivalBy(minutes=minutes, chance=rounded(self.by(minutes))) for minutes in times]


def rounded(chance: float) -> float:
    return min(1.0, max(0.0, round(chance, 5)))
