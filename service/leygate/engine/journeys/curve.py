"""The chance that a journey is over by each time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import frexp, inf, ldexp

from leygate.budget import Budget
from leygate.dice.spread import Spread
from leygate.engine.journeys.attempts import Attempt
from leygate.engine.odds.timetable import CURVE_POINTS
from leygate.engine.wire.plans import ArrivalBy
from leygate.refusals import Refusal

Lump = tuple[float, float]
"""A time, and the chance of it."""

_HEAVIEST = 0.00025
# The heaviest lump may span this share of the mean. A lighter one may be wider in proportion.
_WIDEST = 0.015
# The errors of a running sum add up, so it is lumped as if it were this many times as likely.
_FINER = 8
_LEFT_OVER = 0.0002
# Over many attempts a chance would otherwise shrink until a float cannot hold it.
_NEGLIGIBLE = 1e-15
_SHOWN = 0.99


class Curve:
    """Follows the chance through the chain, one attempt after another, until next to none is still under way.

    Times would multiply without end, so unlikely ones that lie close together are *lumped* at their mean. A time
    with a chance of `_HEAVIEST` or more stays exact. That matters, since a plain grid would smear the likely times,
    which often lie within minutes of a deadline in whole days.
    """

    def __init__(
        self, first: Attempt, chosen: Sequence[Attempt | None], mean: float, budget: Budget, until: float = inf
    ) -> None:
        """Journeys that take longer than `until` are not followed."""
        self._until = until
        self._budget, self._area = budget, _HEAVIEST * _WIDEST * mean
        self._times: dict[tuple[Attempt, int, int], list[Lump]] = {}
        self._sums: dict[tuple[tuple[Spread, ...], float], list[Lump]] = {}
        self._arrived: list[Lump] = []
        under_way = self._attempt([(first, [(0.0, 1.0)])])
        while True:
            going_on = [
                (attempt, self._lumped(lumps)) for spot, lumps in under_way.items() if (attempt := chosen[spot])
            ]
            left = 0.0
            for _, lumps in going_on:
                for _, chance in lumps:
                    left += chance
            if left < _LEFT_OVER:
                break
            under_way = self._attempt(going_on)
        self._arrived.sort()
        self._minutes = [round(minutes) for minutes, _ in self._arrived]
        self._in_by = list(accumulate([chance for _, chance in self._arrived]))

    def by(self, deadline: int) -> float:
        passed = bisect_right(self._minutes, deadline)
        return self._in_by[passed - 1] if passed else 0.0

    def quantile(self, chance: float) -> int:
        """The least time with that chance of being over."""
        return self._minutes[min(bisect_left(self._in_by, chance - 1e-9), len(self._minutes) - 1)]

    def points(self, arrival: float) -> list[ArrivalBy]:
        """At even steps of chance."""
        shares = [_SHOWN * step / (CURVE_POINTS - 1) for step in range(CURVE_POINTS)]
        times = sorted({self.quantile(share * arrival) for share in shares})
        Refusal.limit(times[-1], "minutes")
        return [ArrivalBy(minutes=minutes, chance=min(1.0, round(self.by(minutes), 5))) for minutes in times]

    def _attempt(self, going_on: list[tuple[Attempt, list[Lump]]]) -> dict[int, list[Lump]]:
        landed: dict[int, list[Lump]] = {}
        for attempt, lumps in going_on:
            for number, (chances, _, _, table, _, _) in enumerate(attempt.outlets):
                likeliest = chances.whole * (max(table.chances) if table else 1)
                ended = []
                for began, chance in lumps:
                    for minutes, share in self._time(attempt, number, chance * likeliest):
                        whole = chance * chances.whole * share
                        if began + minutes < self._until + 0.5 and (table is None or whole > _NEGLIGIBLE):
                            ended.append((began + minutes, whole))
                self._budget.odds(10 + 4 * len(ended))
                if table is None or not ended:
                    self._arrived += ended
                    continue
                if len(ended) > 1:
                    ended = self._lumped_shares(ended, max(table.chances))
                self._budget.odds(2 * len(ended) * len(table.spots))
                for spot, more, share in zip(table.spots, table.minutes, table.chances, strict=True):
                    there = landed.setdefault(spot, [])
                    for minutes, chance in ended:
                        there.append((minutes + more, chance * share))
        return landed

    def _time(self, attempt: Attempt, outlet: int, chance: float) -> list[Lump]:
        """An outlet's time, lumped as far as its chance allows. Chances within a factor of 2 share the work."""
        mean, spread = attempt.outlets[outlet].mean, attempt.outlets[outlet].range
        if chance <= _HEAVIEST and chance * spread <= self._area:
            return [(mean, 1.0)]
        key = attempt, outlet, frexp(chance)[1]
        if key not in self._times:
            parts, scale = attempt.outlets[outlet].parts, ldexp(1, key[2])
            fixed = sum([min(part.weights) for part in parts if not part.range])
            rolled = sorted([part for part in parts if part.range], key=lambda part: part.range)
            shares = self._sum(tuple(rolled), scale * _FINER)
            self._times[key] = self._lumped_shares([(fixed + minutes, share) for minutes, share in shares], scale)
        return self._times[key]

    def _sum(self, parts: tuple[Spread, ...], scale: float) -> list[Lump]:
        """Lumped after each part, or a route of many checks that repeat would have too many times to add up."""
        if not parts:
            return [(0, 1.0)]
        if (parts, scale) not in self._sums:
            if len(parts) == 1:
                times = [(float(minutes), weight / parts[0].total) for minutes, weight in parts[0].weights.items()]
            else:
                before, last = self._sum(parts[:-1], scale), self._sum(parts[-1:], scale)
                times = [(first + more, share * other) for first, share in before for more, other in last]
            self._budget.odds(2 * len(times))
            self._sums[parts, scale] = self._lumped_shares(times, scale)
        return self._sums[parts, scale]

    def _lumped_shares(self, times: list[Lump], chance: float) -> list[Lump]:
        """Lumped as if each chance were this much smaller, or larger."""
        lumps = self._lumped([(minutes, share * chance) for minutes, share in times])
        return [(minutes, lump / chance) for minutes, lump in lumps]

    def _lumped(self, times: list[Lump]) -> list[Lump]:
        times.sort()
        lumps = []
        first = last = times[0][0]
        chance = moment = 0.0
        for minutes, more in times:
            joined = chance + more
            if minutes != first and chance and (joined > _HEAVIEST or joined * (minutes - first) > self._area):
                lumps.append((first if first == last else moment / chance, chance))
                first, joined, moment = minutes, more, 0.0
            last, chance, moment = minutes, joined, moment + minutes * more
        if chance:
            lumps.append((first if first == last else moment / chance, chance))
        return lumps
