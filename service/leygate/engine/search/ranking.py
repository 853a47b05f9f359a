"""Which of two routes is the better: first by its tier, and then by the objective.

Plans, reaches and later attempts are all ranked here, and the order of calls keeps to the same tiers. A search only
proposes routes. For that, each tier has its `Limits`, and each objective has a weighting that comes near to it.
"""

from math import exp, inf
from typing import Any, NamedTuple

from leygate.engine.search.costs import Cost, Weighting
from leygate.engine.wire.trips import Objective
from leygate.phrases import DAY

LOST_SHIP_MINUTES = 90 * DAY
"""What it sets a crew back to lose its ship."""


class Tier(NamedTuple):
    """Less is better, field by field."""

    uncharted: bool = False
    stores_lacking: int = 0
    credits_lacking: int = 0
    last_resort: bool = False
    misses_reserve: bool = False

    @property
    def can_be_flown(self) -> bool:
        return not (self.stores_lacking or self.credits_lacking)


class Figures(NamedTuple):
    """All that a route is ranked by."""

    tier: Tier
    minutes: float
    credits: int
    legs: int
    arrives: float
    undamaged: float
    is_journey: bool = False
    """A ship that does not arrive is then lost, and is not free to try again."""
    in_time: float = 0


def rank(figures: Figures, objective: Objective) -> tuple[Any, ...]:
    """The key to sort routes by. Less is better."""
    tier, minutes, credits, legs, arrives, undamaged, is_journey, in_time = figures
    for_each_arrival = (minutes + is_journey * LOST_SHIP_MINUTES * (1 - arrives)) / arrives
    match objective:
        case "best":
            return tier, for_each_arrival, credits, -undamaged, legs
        case "fastest":
            return tier, minutes, -undamaged, credits, legs
        case "cheapest":
            return tier, credits, minutes, -undamaged, legs
        case "safest":
            return tier, -undamaged, minutes, credits, legs
        case "onTime":
            return tier, -in_time, for_each_arrival, credits, -undamaged, legs


WEIGHTINGS: dict[Objective, Weighting] = {
    "best": Weighting(("minutes", "credits", "hazard"), risk_minutes=LOST_SHIP_MINUTES),
    "fastest": Weighting(("minutes", "hazard", "credits")),
    "cheapest": Weighting(("credits", "minutes", "hazard")),
    "safest": Weighting(("hazard", "minutes", "credits")),
}
"""`onTime` has none: it chooses among the routes that the others propose."""


class Limits(NamedTuple):
    """The edges that a search may use."""

    uncharted: bool = True
    last_resort: bool = True
    lacks_stores: bool = False
    dearest: float = inf
    misses_reserve: bool = True
    ceiling: float = inf
    """The difficulty of the hardest shared check that a ride may have, until the next call."""

    def admit(self, cost: Cost) -> bool:
        return (
            (self.uncharted or not cost.uncharted)
            and (self.last_resort or not cost.last_resort)
            and (self.lacks_stores or not cost.lack)
            and (self.misses_reserve or not cost.misses_reserve)
            and cost.credits <= self.dearest
        )


class Tiers(NamedTuple):
    """The tiers as they stand for one crew."""

    allow_uncharted: bool
    purse: Any = inf
    keeps_reserve: bool = False

    def of(self, cost: Cost) -> Tier:
        uncharted = cost.uncharted > 0 and not self.allow_uncharted
        credits_lacking = max(0, cost.credits - self.purse)
        if cost.lack or credits_lacking:
            return Tier(uncharted, cost.lack, credits_lacking)
        return Tier(uncharted, 0, 0, cost.last_resort > 0, self.keeps_reserve and cost.misses_reserve > 0)

    def estimate(self, cost: Cost) -> Figures:
        """The figures of one attempt, as a search adds them up. They are rounded, so that equal sums tie."""
        cost = cost.settled()
        arrives, undamaged = exp(-round(cost.risk, 9)), exp(-round(cost.hazard, 9))
        return Figures(self.of(cost), round(cost.minutes, 6), cost.credits, cost.legs, arrives, undamaged)

    def searches(self, most: Cost) -> list[tuple[Limits, float]]:
        """The limits and the purse of a search in each tier, best first.

        `most` is the most that any edge of the graph costs. A limit that bars none needs no search of its own.
        """
        found, dearest = [], self.purse if self.purse < most.credits else inf
        for uncharted in (self.allow_uncharted or not most.uncharted, True):
            for last_resort in (not most.last_resort, True):
                for misses_reserve in (not self.keeps_reserve, True):
                    found.append((Limits(uncharted, last_resort, False, dearest, misses_reserve), self.purse))
            for lacks_stores in (False, True):
                found.append((Limits(uncharted, True, lacks_stores), inf))
        return list(dict.fromkeys(found))


def tiers_of(trip: Any, keeps_reserve: bool) -> Tiers:
    return Tiers(trip.allow_uncharted, inf if trip.ship.credits is None else trip.ship.credits, keeps_reserve)
