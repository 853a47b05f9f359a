"""What `planRoute` returns."""

from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Generic, Self, TypeVar

from pydantic import ConfigDict

from leygate.dice.spread import Spread
from leygate.engine.trips import LegT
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
    def of_spread(cls, spread: Spread) -> Self:
        minutes, in_by = spread.cumulative
        median = minutes[bisect_left(in_by, (spread.total + 1) // 2)]
        return cls(min=minutes[0], median=median, mean=float(spread.mean), max=minutes[-1])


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


class Route(Model, Generic[LegT], interface=True):
    """One way to make the trip."""

    summary: str
    systems: list[str]
    """Ids, first to last, with those passed without stopping."""
    legs: list[LegT]
    """Complete without the map."""
    feasible: bool
    """False if the ship cannot pay, or is crippled. Odds and times are then as if it could go."""
    shortfall: Shortfall | None
    """Null if the ship lacks nothing."""
    cost_credits: int
    minutes: Times
    odds: Odds
    arrival_by: list[ArrivalBy]
    """A rising curve of at most 40 exact points. It ends at `odds.arrival`."""
    checks: list[PlannedCheck]
    notices: list[Notice]


RouteT = TypeVar("RouteT", bound=Route[Any])


class Plan(Result[HouseRulesT], Generic[RouteT, HouseRulesT], interface=True):
    """Routes, best first."""

    routes: list[RouteT]
