"""What a run of moves costs, in the terms that the search adds up, and how each objective weighs those."""

from dataclasses import dataclass
from math import exp, log
from typing import NamedTuple

from leygate.phrases import DAY

# Means are fractions, and whole numbers add up exactly. Common dice give a whole number of these.
TICKS_PER_MINUTE = 14_400_000
_HAZARD_UNIT = 1e9
LOST_SHIP_MINUTES = 90 * DAY
"""What it sets a crew back to lose its ship, for ranking."""

# A cost is one long number with a field for each measure, so comparing costs compares the measures in their order.
_FIELD = 1 << 72
_FOURTH = 1
_THIRD = _FOURTH * _FIELD
_SECOND = _THIRD * _FIELD
_FIRST = _SECOND * _FIELD
LACKING = _FIRST * _FIELD
NEVER = LACKING * _FIELD
"""The cost of what cannot be done."""
ANY_CHECK = -1
"""The ceiling that admits every check."""


@dataclass(slots=True, eq=False)
class Toll:
    ticks: int = 0
    """The mean time, if any shared check passes."""
    credits: int = 0
    legs: int = 0
    risk: int = 0
    """The chance of getting through the moves that roll for themselves, as a hazard."""
    hazard: int = 0
    """Likewise, of getting through them undamaged."""
    lack: int = 0
    """How much of its stores the ship is short of."""
    check: int = 0
    """The number of the shared check, or 0. It does not add up: a stretch bears the hardest once."""
    uncharted: bool = False
    last_resort: bool = False
    fills: bool = False
    """It takes on stores."""


def hazard_of(chance: float) -> int:
    """Chances multiply, so their negative logarithms add."""
    return round(-log(chance) * _HAZARD_UNIT) if chance else 1 << 40


def chance_of(hazard: int) -> float:
    return exp(-hazard / _HAZARD_UNIT)


def per_arrival(cost: int, risk: int) -> float:
    """Ranks as the time divided by the chance of arriving does, for a cost whose first measure is time."""
    return log(first_measure(cost) + 1) * _HAZARD_UNIT + risk


def first_measure(cost: int) -> int:
    return cost % LACKING // _FIRST


def ticks_of(minutes: float) -> int:
    return round(minutes * TICKS_PER_MINUTE)


class Order(NamedTuple):
    """What each measure of a toll is multiplied by. A shortfall of stores comes before them all."""

    ticks: int = 0
    credits: int = 0
    hazard: int = 0
    risk: int = 0
    minds_checks: bool = False
    """A route can come first for having an easier shared check."""
    per_arrival: bool = False
    """The first measure is divided by the chance of arriving."""

    def cost(self, toll: Toll) -> int:
        weighed = toll.ticks * self.ticks + toll.credits * self.credits + toll.hazard * self.hazard
        return toll.lack * LACKING + weighed + toll.risk * self.risk + toll.legs * _FOURTH

    def beats_whatever_the_hazard(self, cost: int, other: int) -> bool:
        """Whether the measures before the hazard tell two costs apart, in favour of the first."""
        return cost // (self.hazard * _FIELD) < other // (self.hazard * _FIELD)


ORDERS = {
    "best": Order(ticks=_FIRST, credits=_SECOND, hazard=_THIRD, minds_checks=True, per_arrival=True),
    "fastest": Order(ticks=_FIRST, hazard=_SECOND, credits=_THIRD),
    "cheapest": Order(credits=_FIRST, ticks=_SECOND, hazard=_THIRD),
    "safest": Order(hazard=_FIRST, ticks=_SECOND, credits=_THIRD, minds_checks=True),
}
BY_RISK = Order(risk=_FIRST, ticks=_SECOND, minds_checks=True)
STEADY = Order(
    ticks=_FIRST,
    credits=_SECOND,
    hazard=_THIRD,
    risk=_FIRST * round(ticks_of(LOST_SHIP_MINUTES) / _HAZARD_UNIT),
    minds_checks=True,
)
"""A journey's `best`, as far as that adds up: time, and the loss of the ship for each share of risk."""


class Terms(NamedTuple):
    """What a route may do. The tiers of a ranking are ever looser terms."""

    uncharted: bool = True
    last_resort: bool = True
    lacking: bool = True
    """It may lack stores."""
    reserve: int = 0
    """The fuel that it must have left."""
    dearest: int | None = None
    """The most that one run of legs may cost."""
    counts_lack: bool = True
    """Otherwise it flies as if stores were no object, and makes no stop for any."""
    ceiling: int = ANY_CHECK
    """The number of the hardest shared check that it may meet."""

    def admit(self, toll: Toll) -> bool:
        if (toll.uncharted and not self.uncharted) or (toll.last_resort and not self.last_resort):
            return False
        if toll.fills and not self.counts_lack:
            return False
        return (self.lacking or not toll.lack) and (self.dearest is None or toll.credits <= self.dearest)

    def cost(self, order: Order, toll: Toll) -> int:
        return order.cost(toll) if self.counts_lack else order.cost(toll) % LACKING
