"""One attempt's odds, put together from the counts of its moves."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from leygate.budget import Budget
from leygate.dice.spread import Spread, Sums
from leygate.engine.odds.clock import Clock
from leygate.engine.odds.counts import Count, FirstThrow, count_passing, cover_odds, fates_of, times_under
from leygate.engine.odds.timetable import Timetable
from leygate.engine.odds.wear import CheckInCommon, Muster, OwnCheck, Trial, Wear
from leygate.engine.rules.harm import HARDY, Condition
from leygate.engine.rules.schedule import Cover, Schedule
from leygate.engine.wire.plans import LegFigures, PlannedCheck
from leygate.refusals import Refusal
from leygate.wire import Part

# Python will not write a much longer number as text.
_MOST_BITS = 14_000
# A jump with more times than this is added up in floats.
_MOST_EXACT_TIMES = 64


class Outset(NamedTuple):
    """What all the routes of one request begin with, and the work that they share."""

    cooldown: Spread
    condition: Condition
    sums: Sums
    wear: Wear

    @classmethod
    def of(cls, cooldown: int, condition: Condition, budget: Budget) -> "Outset":
        sums = Sums(budget)
        return cls(Spread.fixed(cooldown), condition, sums, Wear.at_start(condition, sums))


class _Parts(NamedTuple):
    """A route's legs, sorted by how they are added up."""

    covers: list[Cover]
    """Shared checks that are independent of all else."""
    plain: set[int]
    """Legs that are, and that share no check."""
    trials: list[Trial]
    """The rest, in order."""


class RouteOdds:
    """Each figure is worked out when it is first asked for.

    The time is a sum of independent parts: one for each shared check, which sets the pace of all its legs together;
    one for the trials, since each leaves the ship's condition to the next; and the clock's.
    """

    def __init__(self, schedule: Schedule, outset: Outset) -> None:
        self.schedule, self.outset, self._moves = schedule, outset, schedule.moves
        self._covers = schedule.covers()
        self._counts = [count_passing(move) for move in schedule.moves]

    @property
    def arrival(self) -> Fraction:
        return self._chances[0]

    @property
    def safe_arrival(self) -> Fraction:
        return self._chances[1]

    @cached_property
    def passing_minutes(self) -> list[float]:
        """The mean time of each move itself, with no wait, if every shared check passes."""
        minutes = []
        for move, counted in zip(self._moves, self._counts, strict=True):
            if move.minds_damage and (share := counted.arrival(self.outset.condition)).chance:
                minutes.append(share.mean)
            else:
                minutes.append(counted.time.mean)
        return minutes

    @property
    def mean_if_passing(self) -> float:
        """The time that the objectives compare, for one attempt."""
        return sum(self.passing_minutes) + self._idle_minutes

    @property
    def smooth_minutes(self) -> float:
        """The mean time if all goes well."""
        return sum([counted.smooth_minutes for counted in self._counts]) + self._idle_minutes

    @cached_property
    def timetable(self) -> Timetable:
        covers, plain, trials = self._parts
        clock, stays = Clock(self.outset.cooldown, self.outset.sums), self._stays
        for number, counted in enumerate(self._counts):
            clock.fly(counted, counted.time if number in plain else None)
            if number in stays:
                clock.stay(Spread.fixed(stays[number]))
        fixed, spread = self.outset.sums.split([*clock.parts(), *map(self._time_under, covers)])
        spread = self.outset.wear.through(trials).plus(spread)
        Refusal.limit(fixed + spread.cumulative[0][-1], "minutes")
        return Timetable(fixed, spread, self.arrival, self.safe_arrival)

    def leg_figures(self) -> list[LegFigures]:
        figures = []
        for move, minutes, wait in zip(self._moves, self.passing_minutes, self._waits, strict=True):
            figures.append(LegFigures(cost_credits=move.credits, minutes=round(minutes + wait)))
        return figures

    def checks(self) -> list[PlannedCheck]:
        throws = [(cover.legs, cover.struck, fates_of(cover.check).first_throw) for cover in self._covers]
        throws += [([number], number, counted.first_throw) for number, counted in enumerate(self._counts)]
        throws.sort(key=lambda each: each[0])
        return [_planned(legs, struck, throw) for legs, struck, throw in throws if throw]

    @cached_property
    def _stays(self) -> dict[int, int]:
        """The minutes of each stay that is no leg, by the leg before it."""
        return {stay.leaves - 1: stay.minutes for stay in self.schedule.stays if stay.minutes}

    @cached_property
    def _waits(self) -> list[float]:
        """The mean wait for the cooldown before each leg."""
        clock, waits = Clock(self.outset.cooldown, self.outset.sums), []
        for number, counted in enumerate(self._counts):
            waits.append(clock.mean_wait() if counted.waits else 0)
            clock.fly(counted, counted.time if clock.cooldown.least or clock.cooldown.range else None)
            if number in self._stays:
                clock.stay(Spread.fixed(self._stays[number]))
        return waits

    @property
    def _idle_minutes(self) -> float:
        return sum(self._waits) + sum(self._stays.values())

    @cached_property
    def _parts(self) -> _Parts:
        """A leg is a trial if its times are many, or if a later leg depends on the harm that it does."""
        moves, refits = self._moves, self.schedule.refits
        musters, matters_until = [], -1
        if self.outset.condition != HARDY:
            musters = self.schedule.musters()
            matters_until = max([*musters, *[at + 1 for at, move in enumerate(moves) if move.minds_damage]], default=-1)
        struck = {cover.struck: cover for cover in self._covers}
        parts = _Parts([], set(), [])
        for number, (move, counted) in enumerate(zip(moves, self._counts, strict=True)):
            if number in musters:
                parts.trials.append(Muster())
            if number in refits and parts.trials:
                parts.trials.append(Muster(refits[number]))
            if move.check is None:
                if (number < matters_until and counted.harms) or _has_many_times(move.jumps, counted):
                    parts.trials.append(OwnCheck(counted))
                else:
                    parts.plain.add(number)
            elif cover := struck.get(number):
                if number < matters_until:
                    others = tuple([moves[leg] for leg in cover.legs if leg != number])
                    parts.trials.append(CheckInCommon(cover.check, move, others))
                else:
                    parts.covers.append(cover)
        return parts

    @cached_property
    def _chances(self) -> tuple[Fraction, Fraction]:
        covers, plain, trials = self._parts
        arrival = [self.outset.wear.through(trials).chance]
        arrival += [cover_odds(cover.check, self._moves[cover.struck]).arrival for cover in covers]
        arrival += [self._counts[number].chance for number in plain]
        safe = [cover_odds(cover.check, self._moves[cover.struck]).safe_arrival for cover in self._covers]
        safe += [counted.safe_chance for move, counted in zip(self._moves, self._counts, strict=True) if not move.check]
        return _product(arrival), _product(safe)

    def _time_under(self, cover: Cover) -> Spread:
        arriving = cover_odds(cover.check, self._moves[cover.struck]).arriving
        fates = tuple(arriving)
        by_leg = [times_under(self._moves[leg], fates, leg == cover.struck) for leg in cover.legs]
        by_fate = map(self.outset.sums.total, zip(*by_leg, strict=True))
        return Spread.mix(zip(arriving.values(), by_fate, strict=True))


def _has_many_times(jumps: bool, counted: Count) -> bool:
    return counted.endless or (jumps and len(counted.time.weights) > _MOST_EXACT_TIMES)


def _product(chances: list[Fraction]) -> Fraction:
    top = bottom = 1
    for chance in chances:
        top, bottom = top * chance.numerator, bottom * chance.denominator
    product = Fraction(top, bottom)
    if product.denominator.bit_length() > _MOST_BITS:
        detail = "The exact odds of this route are too long to write. Plan the trip in shorter parts."
        raise Refusal("limitExceeded", "", detail)
    return product


def _planned(legs: list[int], struck: int, throw: FirstThrow) -> PlannedCheck:
    check = throw.check
    return PlannedCheck(
        roll_id=f"legs.{struck}.check",
        legs=legs,
        dice=check.dice if check.is_rolled else None,
        bonus=check.bonus,
        target=check.target,
        parts=[Part(label=label, value=value) for label, value in check.parts],
        chance=throw.passes,
        outcomes=throw.outcomes,
    )
