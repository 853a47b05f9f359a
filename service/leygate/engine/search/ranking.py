"""Which of two routes is the better: first by its tier, and then by the objective.

Plans, reaches and later attempts are all ranked here, and the order of calls keeps to the same tiers. A search only
proposes routes. For that, each tier has its `Limits`, and each objective has a weighting that comes near to it.
"""

from functools import lru_cache
from math import exp, inf
from typing import Any, NamedTuple

from leygate.engine.search.costs import Cost, Weighting
from leygate.engine.search.edges import Parts, cost_of
from leygate.engine.search.graph import Graph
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
    """What a search for the routes of one tier keeps to."""

    barred: frozenset[str]
    """The measures of a `Cost` that it may have none of."""
    purse: float = inf

    def weighting(self, objective: Objective, graph: Graph) -> Weighting:
        """It leaves out whatever makes no difference. Weightings that are then equal share their trees."""
        weighting = WEIGHTINGS[objective]
        return Weighting(
            tuple([measure for measure in weighting.measures if measure in graph.measures]),
            weighting.risk_minutes if "risk" in graph.measures else 0,
            barred=self.barred,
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

    def estimated_rank(self, cost: Cost, objective: Objective) -> Any:
        """By the figures of one attempt, as a search adds them up. They are rounded, so that equal sums tie."""
        cost = cost.settled()
        arrives = exp(-round(cost.risk, 9))
        undamaged = exp(-round(cost.hazard, 9))
        return rank(
            Figures(self.of(cost), round(cost.minutes, 6), cost.credits, cost.legs, arrives, undamaged), objective
        )

    def in_order(self, ways: list[Parts], objective: Objective) -> list[Parts]:
        """Best first, by their estimates."""
        return sorted(ways, key=lambda way: self.estimated_rank(cost_of(way), objective))

    @lru_cache(maxsize=64)  # noqa: B019
    def searches(self, measures: frozenset[str]) -> list[Limits]:
        """One for each tier, best first. A bar needs a search only on the `measures` that some edge has."""
        found = []
        for uncharted in _bars("uncharted", "uncharted" in measures and not self.allow_uncharted):
            for last_resort in _bars("last_resort", "last_resort" in measures):
                for reserve in _bars("misses_reserve", self.keeps_reserve):
                    found.append(Limits(uncharted | last_resort | reserve | {"lack"}, self.purse))
            found += Limits(uncharted | {"lack"}), Limits(uncharted)
        return list(dict.fromkeys(found))


def _bars(measure: str, matters: bool) -> Any:
    """First with a bar on it, and then without."""
    return frozenset([measure] if matters else []), frozenset()


def tiers_of(trip: Any, keeps_reserve: bool = False) -> Tiers:
    return Tiers(trip.allow_uncharted, inf if trip.ship.credits is None else trip.ship.credits, keeps_reserve)
