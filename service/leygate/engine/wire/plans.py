"""What `planRoute` returns."""

from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Generic, Self, TypeVar

from pydantic import ConfigDict

from leygate.dice.spread import Spread
from leygate.engine.wire.trips import LegT, Objective
from leygate.wire import Chance, HouseRulesT, Model, Notice, Part, Result


class Times(Model):
    """Minutes taken by the voyages that arrive."""

    min: int
    median: int
    """The least time with half of them in."""
    mean: float
    max: int

    @classmethod
    def of(cls, chances: Mapping[int, Fraction]) -> Self:
        """From the `outcomes` of a rule that returns minutes."""
        return cls.of_spread(Spread.of(chances))

    @classmethod
    def of_spread(cls, spread: Spread, later: int = 0) -> Self:
        minutes, in_by = spread.cumulative
        median = minutes[bisect_left(in_by, (spread.total + 1) // 2)]
        return cls(
            min=later + minutes[0], median=later + median, mean=spread.mean_after(later), max=later + minutes[-1]
        )


class Odds(Model):
    """Exact chances for the whole route."""

    arrival: Chance
    safe_arrival: Chance
    """Arrives, with no damage result."""
    by_deadline: Chance | None
    """Arrives in time. Null without `deadlineMinutes`."""


class ArrivalBy(Model):
    """The chance of having arrived by a time."""

    minutes: int
    chance: float


class OutcomeChance(Model):
    """A level of success, or a mishap row."""

    model_config = ConfigDict(frozen=True)

    outcome: str
    chance: Chance


class PlannedCheck(Model):
    """A check that the voyage will call for."""

    roll_id: str
    legs: list[int]
    """The legs that it covers."""
    dice: str | None
    """Null when the check passes without a roll."""
    bonus: int
    target: int
    parts: list[Part]
    """They add up to the target."""
    chance: Chance
    """Of passing at the first throw."""
    outcomes: list[OutcomeChance]
    """Every way that the first throw can go. The chances add up to 1."""


class Shortfall(Model):
    """All that the ship lacks for a route."""

    fuel: int
    credits: int


class LegFigures(Model):
    """What one leg of a route comes to, for this ship."""

    cost_credits: int
    minutes: int
    """On average, with the wait before it, if any check that several legs share passes."""
    wait_minutes: int
    """Of those, the wait until the ship can jump again, as for a recharge."""


class JourneyTimes(Model):
    """Minutes taken by the journeys that arrive."""

    median: int
    mean: float
    p90: int
    """Nine in ten are over by then."""


class Journey(Model):
    """The whole journey, with every new attempt, as it is rolled."""

    minutes: JourneyTimes
    mean_cost_credits: float
    """What a journey spends on average, however it ends."""
    attempts: float
    """The mean number, the first included."""
    arrives: float
    """The chance of getting there at all. With `crippled` and `stranded` it adds up to 1."""
    crippled: float
    """The chance of being halted by a wreck, or by the loss of an essential system."""
    undamaged: float
    """The chance of arriving with no damage result at any attempt."""
    wrecked: float
    """The part of `crippled` that is a mishap which destroys every system."""
    stranded: float
    """The chance of ending where no route leads on, or none that the crew can pay for."""
    by_deadline: float | None
    """The chance of arriving in time. Null without `deadlineMinutes`."""
    arrival_by: list[ArrivalBy]
    """A rising curve of at most 40 points, until 99 in 100 of the journeys that arrive are over."""


class PlannedCall(Model):
    """A call's figures. With `carryOn` they are the journey's."""

    index: int
    """In the request's `calls`."""
    minutes: JourneyTimes
    """Until the ship gets there."""
    arrives: float
    by_deadline: float | None
    """The chance of getting there in time. Null without the call's `deadlineMinutes`."""


class Route(Model, Generic[LegT], interface=True):
    """One way to make the trip."""

    summary: str
    systems: list[str]
    """Ids, first to last, with those passed without stopping."""
    legs: list[LegT]
    """Complete without the map."""
    leg_figures: list[LegFigures]
    """One for each leg."""
    feasible: bool
    """False if the ship cannot pay, or is crippled. Odds and times are then as if it could go."""
    shortfall: Shortfall | None
    """Null if the ship lacks nothing."""
    cost_credits: int
    minutes: Times
    odds: Odds
    arrival_by: list[ArrivalBy]
    """A rising curve of at most 40 points. It ends at `odds.arrival`."""
    journey: Journey | None
    """Null without `carryOn`."""
    calls: list[PlannedCall]
    """In the order flown."""
    wins: list[Objective]
    """With `compare`: the objectives that this route wins. A route that cannot be flown wins none."""
    checks: list[PlannedCheck]
    notices: list[Notice]


RouteT = TypeVar("RouteT", bound=Route[Any])


class Plan(Result[HouseRulesT], Generic[RouteT, HouseRulesT], interface=True):
    """Routes, best first."""

    routes: list[RouteT]
