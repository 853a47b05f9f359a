"""One attempt's odds, put together from the counts of its moves."""

from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from leygate.budget import Budget
from leygate.dice.spread import Spread, Sums
from leygate.engine.odds.clock import Clock
from leygate.engine.odds.counts import Count, count_passing, cover_odds, fates_of, times_under
from leygate.engine.odds.timetable import Timetable
from leygate.engine.odds.wear import CheckInCommon, Wear
from leygate.engine.rules.harm import HARDY, Condition, DriveCheck
from leygate.engine.rules.moves import Move
from leygate.engine.rules.schedule import Cover, Schedule, Stay
from leygate.engine.wire.plans import LegFigures, PlannedCheck
from leygate.refusals import Refusal
from leygate.remembering import remembered_property

# Python will not write a much longer number as text.
_MOST_BITS = 14_000
# A jump with more times than this is added up in floats.
_MOST_EXACT_TIMES = 64
# So is one on a long route: the work grows with the square of its times, and with the number of jumps.
_MOST_EXACT_WORK = 40_000


class Outset(NamedTuple):
    """What all the routes of one request begin with, and the work that they share."""

    cooldown: Spread
    condition: Condition
    sums: Sums
    wear: Wear
    budget: Budget

    @classmethod
    def of(cls, cooldown: int, condition: Condition, budget: Budget) -> "Outset":
        return cls(Spread.fixed(cooldown), condition, Sums(budget), Wear(condition, budget), budget)


class RouteOdds:
    """Each figure is worked out when it is first asked for.

    The time is a sum of independent parts: one for each shared check, which sets the pace of all its legs together;
    one for the trials, since each leaves the ship's condition to the next; and the clock's.
    """

    def __init__(self, schedule: Schedule, outset: Outset) -> None:
        self.schedule = schedule
        self.outset = outset
        self._moves = schedule.moves
        self._covers = schedule.covers()
        self._counts = [count_passing(move) for move in schedule.moves]
        self.passing_minutes = [counted.arrival(outset.condition)[1] for counted in self._counts]
        """The mean time of each move itself, with no wait, if every shared check passes."""
        self._plain: set[int] = set()
        """The legs that are independent of all else."""
        self._apart: list[Cover] = []
        """The shared checks that are."""
        self._trials: list[Any] = []
        """The rest, in order."""
        self._sort_the_legs()

    @remembered_property
    def arrival(self) -> Fraction:
        chances = [cover_odds(cover.check, self._moves[cover.struck]).arrival for cover in self._apart]
        chances += [self._counts[number].chance for number in self._plain]
        return _product([*chances, self.outset.wear.chance(self._trials)])

    @remembered_property
    def safe_arrival(self) -> Fraction:
        chances = [cover_odds(cover.check, self._moves[cover.struck]).safe_arrival for cover in self._covers]
        return _product(chances + [count_passing(move).safe_chance for move in self._moves if not move.check])

    @property
    def mean_if_passing(self) -> float:
        """The time that the objectives compare, for one attempt."""
        return sum(self.passing_minutes) + self.clock.idle_minutes

    @property
    def smooth_minutes(self) -> Any:
        """The mean time if all goes well."""
        return sum([counted.smooth_minutes for counted in self._counts]) + self.clock.idle_minutes

    @remembered_property
    def clock(self) -> Clock:
        """After the last leg. It has the waits, the stays and the plain legs."""
        clock = Clock(self.outset.cooldown, self.outset.sums)
        stays = self.schedule.stays_by_leg()
        for number, counted in enumerate(self._counts):
            clock.fly(counted, number in self._plain)
            if number in stays:
                clock.stay(stays[number].minutes)
        return clock

    @remembered_property
    def timetable(self) -> Timetable:
        # Times of one kind fall on the same few minutes, so it is less work to add those up first.
        sums = self.outset.sums
        fixed, spread = sums.split([*self.clock.parts(), sums.total(map(self._time_under, self._apart))])
        if self._trials:
            spread = self.outset.wear.time(self._trials, spread)
        Refusal.limit(fixed + spread.cumulative[0][-1], "minutes")
        return Timetable(fixed, spread, self.arrival, self.safe_arrival)

    def until(self, stay: Stay | None) -> "RouteOdds":
        """Of getting to a call, or with none to the end."""
        return RouteOdds(self.schedule.until(stay), self.outset) if stay else self

    def leg_figures(self) -> list[LegFigures]:
        figures = []
        for move, minutes, wait in zip(self._moves, self.passing_minutes, self.clock.waits, strict=True):
            total = round(minutes + wait)
            figures.append(LegFigures(cost_credits=move.credits, minutes=total, wait_minutes=round(wait)))
        return figures

    def checks(self) -> list[PlannedCheck]:
        throws = [(cover.legs, cover.struck, fates_of(cover.check).first_throw) for cover in self._covers]
        throws += [([number], number, counted.first_throw) for number, counted in enumerate(self._counts)]
        throws.sort(key=lambda each: each[0])
        return [
            PlannedCheck(roll_id=f"legs.{struck}.check", legs=legs, **throw) for legs, struck, throw in throws if throw
        ]

    def _sort_the_legs(self) -> None:
        """A leg is a trial if its times are many, or if a later leg depends on the harm that it does."""
        moves = self._moves
        refits = self.schedule.refits
        drive_checks = []
        matters_until = -1
        if self.outset.condition != HARDY:
            drive_checks = self.schedule.drive_checks()
            matters_until = max([-1, *drive_checks, *[at + 1 for at, move in enumerate(moves) if move.minds_damage]])
        jumps = sum([move.jumps for move in moves])
        struck = {cover.struck: cover for cover in self._covers}
        for number, (move, counted) in enumerate(zip(moves, self._counts, strict=True)):
            if number in drive_checks or (number in refits and self._trials):
                self._trials.append(DriveCheck(refits.get(number)))
            if cover := struck.get(number):
                if number < matters_until:
                    others = tuple([moves[leg] for leg in cover.legs if leg != number])
                    self._trials.append(CheckInCommon(cover.check, move, others))
                else:
                    self._apart.append(cover)
            elif not move.check:
                if (number < matters_until and not counted.is_sure) or _has_many_times(move, counted, jumps):
                    self._trials.append(counted)
                else:
                    self._plain.add(number)

    def _time_under(self, cover: Cover) -> Spread:
        arriving = cover_odds(cover.check, self._moves[cover.struck]).arriving
        by_leg = [times_under(self._moves[leg], tuple(arriving), leg == cover.struck) for leg in cover.legs]
        by_fate = map(self.outset.sums.total, zip(*by_leg, strict=True))
        return Spread.mix(zip(arriving.values(), by_fate, strict=True))


def _has_many_times(move: Move, counted: Count, jumps: int) -> bool:
    times = len(counted.time.weights) * move.jumps
    return counted.endless or times > _MOST_EXACT_TIMES or times * times * jumps > _MOST_EXACT_WORK


def _product(chances: list[Fraction]) -> Fraction:
    product = Fraction(prod([each.numerator for each in chances]), prod([each.denominator for each in chances]))
    if product.denominator.bit_length() > _MOST_BITS:
        detail = "The exact odds of this route are too long to write. Plan the trip in shorter parts."
        raise Refusal("limitExceeded", "", detail)
    return product
