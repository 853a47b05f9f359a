"""What `findReach` takes and returns."""

from typing import Generic

from leygate.engine.wire.plans import Odds, Times
from leygate.wire import Amount, HouseRulesT, Model, Result


class ReachRequest(Model):
    """A trip with a `map` and an `origin`. It takes no destination, `via`, `calls`, `compare` or `carryOn`."""

    within_minutes: Amount | None = None
    """Leave out the systems whose route has a longer median time."""
    within_credits: Amount | None = None
    """Leave out those whose route costs more."""


class Reached(Model):
    """A system, with the figures of the first route that `planRoute` gives to it."""

    system: str
    hexes: int | None
    """From the origin, in a straight line. Null if either has no hex."""
    feasible: bool
    minutes: Times
    cost_credits: int
    odds: Odds


class Reach(Result[HouseRulesT], Generic[HouseRulesT], interface=True):
    """Where a ship can get to."""

    summary: str
    systems: list[Reached]
    """In map order."""
