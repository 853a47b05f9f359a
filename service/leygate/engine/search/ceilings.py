"""Ceilings on what a route demands: how hard its shared check is, and whether it goes uncharted."""

from functools import lru_cache
from typing import NamedTuple

from leygate.engine.search.tolls import Demand, Toll


class Ceiling(NamedTuple):
    demand: Demand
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
def ceilings_of(demands: tuple[Demand, ...], shun_uncharted: bool) -> tuple[Ceiling, ...]:
    """One for each demand that a route could add up to: charted ones first, and among them the widest."""
    if not shun_uncharted:
        demands = tuple(Demand(demand.check) for demand in demands)
    found: dict[frozenset[int], Demand] = {}
    waiting = [Demand()]
    for ceiling in waiting:
        admitted = frozenset(number for number, demand in enumerate(demands) if _covers(ceiling, demand))
        if admitted not in found:
            found[admitted] = ceiling
            waiting += [ceiling.joined(demand) for demand in demands]
    ceilings = [Ceiling(demand, admitted) for admitted, demand in found.items()]
    return tuple(sorted(ceilings, key=lambda ceiling: (ceiling.demand.uncharted, -len(ceiling.admitted))))


def _covers(ceiling: Demand, demand: Demand) -> bool:
    if demand.uncharted and not ceiling.uncharted:
        return False
    if demand.check is None:
        return True
    return ceiling.check is not None and ceiling.check.joined(demand.check).difficulty == ceiling.check.difficulty
