"""Ceilings on how hard a route's shared check is."""

from functools import lru_cache
from typing import NamedTuple

from leygate.engine.rules.moves import SharedCheck
from leygate.engine.search.tolls import Demand, Toll


class Ceiling(NamedTuple):
    check: SharedCheck | None
    admitted: frozenset[int]
    """The numbers of the demands that it covers."""
    in_stock: bool = True
    """It admits only what the ship has the stores for."""
    purse: int | None = None

    def admits(self, toll: Toll) -> bool:
        if self.purse is not None and toll.credits > self.purse:
            return False
        return toll.demand in self.admitted and not (toll.short and self.in_stock)


@lru_cache(maxsize=256)
def ceilings_of(demands: tuple[Demand, ...], uncharted: bool) -> tuple[Ceiling, ...]:
    """One for each check that a route could add up to, widest first. Without `uncharted`, none admits such a move."""
    allowed = {number: demand for number, demand in enumerate(demands) if uncharted or not demand.uncharted}
    found: dict[frozenset[int], Ceiling] = {}
    waiting = [Demand()]
    for highest in waiting:
        admitted = frozenset(number for number, demand in allowed.items() if _covers(highest.check, demand.check))
        if admitted not in found:
            found[admitted] = Ceiling(highest.check, admitted)
            waiting += [highest.joined(demand) for demand in allowed.values()]
    return tuple(sorted(found.values(), key=lambda ceiling: -len(ceiling.admitted)))


def _covers(highest: SharedCheck | None, check: SharedCheck | None) -> bool:
    if check is None:
        return True
    return highest is not None and highest.joined(check).difficulty == highest.difficulty
