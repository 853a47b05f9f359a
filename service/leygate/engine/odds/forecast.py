"""A route's exact odds, put together from the counts of its moves."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from leygate.budget import Budget
from leygate.dice.spread import NO_TIME, Spread, total_of
from leygate.engine.odds.clock import Clock, mean_of
from leygate.engine.odds.counts import (
    CERTAIN,
    Count,
    FirstThrow,
    Share,
    count,
    count_passing,
    cover_odds,
    fates_of,
    merged,
    merged_by_key,
    times_under,
)
from leygate.engine.odds.tally import Condition, Given
from leygate.engine.odds.timetable import Timetable
from leygate.engine.rules.covers import Cover, covers
from leygate.engine.rules.moves import Move, Passage
from leygate.engine.wire.plans import LegFigures, PlannedCheck
from leygate.phrases import percent, rough_duration
from leygate.refusals import Refusal
from leygate.wire import Part

if TYPE_CHECKING:
    from leygate.engine.journeys.chain import Prospects

# Python will not write a much longer number as text.
_MOST_BITS = 14_000


class Forecast:
    """The odds of a run of passages, each worked out when it is first asked for.

    The time is a sum of independent parts: one for each shared check, which sets the pace of all its legs together;
    one for the moves that mind damage, since each leaves the ship's condition to the next; and the clock's.
    """

    def __init__(
        self,
        passages: Sequence[Passage],
        cooldown: Spread,
        condition: Condition | None,
        budget: Budget,
        deadline: int | None = None,
        prospects: "Callable[[Sequence[Passage], Spread], Prospects] | None" = None,
    ) -> None:
        self._deadline, self._prospects = deadline, prospects
        self.passages = passages
        self._moves = [passage.move for passage in passages]
        self._cooldown, self._condition, self._budget = cooldown, condition, budget
        self._covers = covers(self._moves)

    def instead(self, moves: Sequence[Move]) -> "Forecast":
        """The same route with other moves, to give advice."""
        passages = [
            Passage(each.state, each.leg, move, *each[3:]) for each, move in zip(self.passages, moves, strict=True)
        ]
        return Forecast(passages, self._cooldown, self._condition, self._budget, self._deadline, self._prospects)

    @property
    def arrival(self) -> Fraction:
        return self._chances[0]

    @property
    def safe_arrival(self) -> Fraction:
        return self._chances[1]

    @cached_property
    def passing_minutes(self) -> list[Fraction]:
        """The mean time of each move itself, with no wait, if every shared check passes."""
        return [counted.arrival.time.mean for counted in self._counts]

    @property
    def mean_if_passing(self) -> Fraction:
        """The time that the objectives compare."""
        clock = Clock(self._cooldown, self._budget)
        for counted in self._counts:
            clock.fly(counted, counted.arrival.time)
        return mean_of(clock.parts())

    @cached_property
    def timetable(self) -> Timetable:
        clock = Clock(self._cooldown, self._budget)
        for move, counted in zip(self._moves, self._counts, strict=True):
            clock.fly(counted, None if move.check or self._is_frail(move) else counted.arrival.time)
        parts = [*clock.parts(), *map(self._time_under, self._covers), self._frail.time]
        Refusal.limit(sum([max(part.weights) for part in parts]), "minutes")
        # Narrow spreads first keep the running sum small for longest.
        parts.sort(key=lambda part: part.range)
        return Timetable(total_of(parts, self._budget), self.arrival, self.safe_arrival)

    @cached_property
    def journey(self) -> "Prospects | None":
        """With `carryOn`: the whole journey, if this is its first attempt."""
        return self._prospects(self.passages, self._cooldown) if self._prospects else None

    @property
    def by_deadline(self) -> float:
        """The chance of arriving in time: of the journey, if there is one."""
        assert self._deadline is not None
        return round(self.journey.by(self._deadline), 5) if self.journey else float(self.timetable.by(self._deadline))

    def versus(self, without: "Forecast") -> str:
        """Sentences on the deadline and the journey, where the request asks for them, with something and without."""
        text = ""
        if self._deadline is not None:
            first, second = percent(self.by_deadline), percent(without.by_deadline)
            on = " on this attempt" if self.journey else ""
            text += f" It makes the deadline {first} of the time with it{on}, {second} without."
        if self.journey and without.journey:
            first, second = rough_duration(self.journey.mean_minutes), rough_duration(without.journey.mean_minutes)
            text += f" The whole journey takes {first} on average with it on this attempt, {second} without."
        return text

    def leg_figures(self) -> list[LegFigures]:
        clock, figures = Clock(self._cooldown, self._budget), []
        for move, counted in zip(self._moves, self._counts, strict=True):
            minutes = counted.arrival.time.rough_mean + (clock.mean_wait() if counted.waits else 0)
            clock.fly(counted, counted.arrival.time)
            figures.append(LegFigures(cost_credits=move.credits, minutes=round(minutes)))
        return figures

    def checks(self) -> list[PlannedCheck]:
        throws = [(cover.legs, cover.struck, fates_of(cover.check).first_throw) for cover in self._covers]
        throws += [([number], number, counted.first_throw) for number, counted in enumerate(self._counts)]
        throws.sort(key=lambda each: each[0])
        return [_planned(legs, struck, throw) for legs, struck, throw in throws if throw]

    @cached_property
    def _counts(self) -> list[Count]:
        return [count_passing(move, self._condition) for move in self._moves]

    @cached_property
    def _chances(self) -> tuple[Fraction, Fraction]:
        arrival, safe = self._frail.chance, CERTAIN
        for cover in self._covers:
            odds = cover_odds(cover.check, self._moves[cover.struck])
            arrival, safe = arrival * odds.arrival, safe * odds.safe_arrival
        for move, counted in zip(self._moves, self._counts, strict=True):
            if move.check is None and counted.safe_arrival != 1:
                # A ship that arrives undamaged has kept its first condition all the way.
                safe *= counted.safe_arrival
                if not self._is_frail(move):
                    arrival *= counted.arrival.chance
        if max(arrival.denominator, safe.denominator).bit_length() > _MOST_BITS:
            detail = "The exact odds of this route are too long to write. Plan the trip in shorter parts."
            raise Refusal("limitExceeded", "", detail)
        return arrival, safe

    def _time_under(self, cover: Cover) -> Spread:
        arriving = cover_odds(cover.check, self._moves[cover.struck]).arriving
        by_leg = [times_under(self._moves[leg], tuple(arriving), leg == cover.struck) for leg in cover.legs]
        by_fate = list(zip(*by_leg, strict=True))
        # Several fates often set the same pace.
        sums = {times: total_of(times, self._budget) for times in dict.fromkeys(by_fate)}
        return Spread.mix(zip(arriving.values(), map(sums.__getitem__, by_fate), strict=True))

    def _is_frail(self, move: Move) -> bool:
        return move.minds_damage and self._condition is not None

    @cached_property
    def _frail(self) -> Share:
        """The arrivals of the moves that mind damage, followed through each condition that the ship can be in."""
        arrived = {self._condition: Share(CERTAIN, NO_TIME)}
        charged = set()
        for move in filter(self._is_frail, self._moves):
            following: dict[Condition | None, list[Share]] = {}
            whole = sum([so_far.chance for so_far in arrived.values()])
            for condition, so_far in arrived.items():
                counted, weight = count(move, Given(condition=condition)), float(so_far.chance / whole)
                if (move, condition) not in charged:
                    charged.add((move, condition))
                    self._budget.odds(counted.work)
                for ending, share in counted.endings.items():
                    if ending.strayed is None:
                        self._budget.odds(so_far.chance.denominator.bit_length() // 16)
                        part = weight * float(share.chance / counted.arrival.chance)
                        time = so_far.time.thinned(part).plus(share.time.thinned(part), self._budget)
                        following.setdefault(ending.condition, []).append(Share(so_far.chance * share.chance, time))
            arrived = merged_by_key(following)
        return merged(arrived.values())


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
