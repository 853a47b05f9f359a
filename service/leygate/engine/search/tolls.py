"""What a run of moves costs, in the terms that the search adds up. All of it comes from their counts."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import log
from typing import NamedTuple

from leygate.engine.odds.counts import CERTAIN
from leygate.engine.rules.moves import SharedCheck

# Means are fractions, and whole numbers add up faster. Common dice give a whole number of these.
TICKS_PER_MINUTE = 14_400_000
_HAZARD_UNIT = 1e9

Cost = tuple[int, int, int, int]
"""What an objective compares, in its order. Costs add up part by part."""


class Demand(NamedTuple):
    """The part of a toll that does not add up along a route: the route as a whole bears it once."""

    check: SharedCheck | None = None
    uncharted: bool = False

    def joined(self, later: "Demand") -> "Demand":
        check = self.check.joined(later.check) if self.check and later.check else self.check or later.check
        return Demand(check, self.uncharted or later.uncharted)


@dataclass(slots=True, eq=False)
class Toll:
    ticks: int = 0
    """The mean time, if any shared check passes."""
    credits: int = 0
    legs: int = 0
    arrival: Fraction = CERTAIN
    """The chance of getting through the moves that roll for themselves."""
    safe_arrival: Fraction = CERTAIN
    risk: int = 0
    """`arrival`, as a hazard."""
    hazard: int = 0
    """`safe_arrival`, as a hazard."""
    demand: int = 0
    """Its number in the network's `demands`."""
    short: bool = False
    """The ship lacks stores for it."""


def hazard_of(chance: Fraction) -> int:
    """Chances multiply, so their negative logarithms add."""
    if chance is CERTAIN:
        return 0
    return round(-log(chance) * _HAZARD_UNIT) if chance else 1 << 40


def per_arrival(ticks: int, risk: int) -> float:
    """Ranks as the time divided by the chance of arriving does."""
    return log(ticks + 1) * _HAZARD_UNIT + risk


class Order(NamedTuple):
    """How tolls become costs."""

    weigh: Callable[[int, int, Toll], Cost]
    """Given the ticks and the credits, which may differ from the toll's own, and the toll."""
    time_at: int | None = None
    credits_at: int | None = None


ORDERS: dict[str, Order] = {
    "best": Order(lambda ticks, credits, toll: (ticks, credits, toll.hazard, toll.legs), 0, 1),
    "fastest": Order(lambda ticks, credits, toll: (ticks, toll.hazard, credits, toll.legs), 0, 2),
    "cheapest": Order(lambda ticks, credits, toll: (credits, ticks, toll.hazard, toll.legs), 1, 0),
    "safest": Order(lambda ticks, credits, toll: (toll.hazard, ticks, credits, toll.legs), 1, 2),
}
BY_CREDITS = Order(lambda ticks, credits, toll: (credits, 0, 0, 0))
BY_RISK = Order(lambda ticks, credits, toll: (toll.risk, 0, 0, 0))
