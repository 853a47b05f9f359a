"""What a part of a route costs, and how a search weighs that as one number."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from math import log
from operator import add
from typing import NamedTuple

from leygate.engine.odds.counts import cover_odds
from leygate.engine.rules.moves import Move, SharedCheck
from leygate.engine.rules.schedule import joined

PARTS = 14_400_000
"""Whole numbers add up exactly, in any order. The means of common dice are whole numbers of such parts of a minute."""
# No route has this much of a measure, so one never spills into the measure before it.
_ROOM = 2**72
NEVER = _ROOM**6
"""The weight of what cannot be done."""


class Cost(NamedTuple):
    """All of it adds up from leg to leg, except the last two fields. So a new measure goes before those."""

    minutes: float = 0
    """On average, if any shared check passes."""
    credits: int = 0
    fees: int = 0
    """The part of the credits that buys something to keep, and so is paid once."""
    risk: float = 0
    """Of not getting through, as `danger` gives it. 0 is safe."""
    hazard: float = 0
    """Likewise, of not getting through undamaged."""
    legs: int = 0
    uncharted: int = 0
    last_resort: int = 0
    misses_reserve: int = 0
    lack: int = 0
    """How much of its stores the ship is short of."""
    check: SharedCheck | None = None
    """The one check that these legs share. It is in neither the risk nor the hazard until it is `settled`."""
    checked_move: Move | None = None
    """Any move under that check, which says what its mishaps do."""

    def plus(self, later: "Cost") -> "Cost":
        check = joined(self.check, later.check)
        return Cost._make((*map(add, self[:-2], later), check, self.checked_move or later.checked_move))

    def measures(self) -> Iterator[str]:
        """The names of those that it has any of."""
        return compress(self._fields, self)

    def settled(self) -> "Cost":
        """Once no more legs can share the check."""
        if self.check is None:
            return self
        return Cost._make((*map(add, self[:-2], cost_of_a_check(self.check, self.checked_move)), None, None))


NO_COST = Cost()


def danger(chance: float) -> float:
    """Chances multiply, so their negative logarithms add. The last digits would differ between platforms."""
    return round(-log(chance), 12) if chance else 100


@lru_cache(maxsize=4096)
def cost_of_a_check(check: SharedCheck, move: Move) -> Cost:
    odds = cover_odds(check, move)
    return Cost(risk=danger(float(odds.arrival)), hazard=danger(float(odds.safe_arrival)))


class Weighting(NamedTuple):
    """Turns a cost into one whole number, its *weight*.

    Each measure is a digit of that number. So weights add up as costs do, and they sort by the stores lacking, then by
    each of the `measures` in turn, and last by the number of legs.
    """

    measures: tuple[str, ...]
    """Fields of a `Cost`."""
    risk_minutes: float = 0
    """What a risk of 1 adds to the minutes."""
    counts_fees: bool = True
    a_credit: int = 0
    """What each credit adds to the weight, where the purse is tight."""
    barred: frozenset[str] = frozenset()
    """An edge with any of these measures is not used."""

    def admits(self, cost: Cost) -> bool:
        return self.barred.isdisjoint(cost.measures())

    def weigh(self, cost: Cost) -> int:
        weight = cost.lack
        for measure in self.measures:
            amount = getattr(cost, measure)
            if measure == "minutes":
                amount += cost.risk * self.risk_minutes
            elif measure == "credits" and not self.counts_fees:
                amount -= cost.fees
            weight = weight * _ROOM + round(amount * PARTS)
        return weight * _ROOM + cost.legs + cost.credits * self.a_credit
