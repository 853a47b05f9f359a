"""The fuel that it takes to get from a place to more."""

from collections.abc import Hashable, Sequence
from math import inf
from typing import Any

from leygate.engine.rules.moves import AnyState
from leygate.engine.search.links import Link, Links, Where, where
from leygate.engine.search.nearest import nearest_first
from leygate.engine.voyages.course import course_of
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.trips import FuelFields
from leygate.refusals import Refusal
from leygate.remembering import remembered, remembered_property


def has_a_tank(travel: AnyTravel) -> bool:
    return isinstance(travel.trip, FuelFields)


def top_ups(travel: AnyTravel, state: AnyState, reserve: int) -> Sequence[Sequence[Any]]:
    """The runs of legs, to choose from, that take on what a ship is missing of a reserve, if its tank holds that."""
    ship = state.ship
    return travel.top_up(state, reserve - ship.fuel) if reserve and ship.fuel < reserve <= ship.fuel_capacity else ()


class Reserves:
    def __init__(self, links: Links) -> None:
        self._travel = links.travel
        self._links = links
        self._needs: dict[Any, float] = {}

    def wanted(self, place: Any) -> int:
        """What a plan that ends there is to keep."""
        if not has_a_tank(self._travel):
            return 0
        if self._travel.trip.reserve_fuel is not None:
            return int(self._travel.trip.reserve_fuel)
        return self.to_more_fuel(place) or 0

    def to_more_fuel(self, place: Any) -> int | None:
        """None if no way leads to any. What is more than the tank holds is given as one more than that."""
        if self._has_fuel(place.system):
            return 0
        if not self._has_any_fuel or (need := self._from_orbit(place)) == inf:
            return None
        return int(min(need + self._to_get_ready(place), self._full.fuel_capacity + 1))

    def to_leave(self, place: Any) -> int | None:
        """The least that takes the ship to another system. None if no way leads to one."""
        least = inf
        for link in self._links.at(where(place)):
            if not self._travel.chart.numbers.keys().isdisjoint(link.ends):
                least = min(least, self._burn(link))
            if not least:
                break
        return None if least == inf else int(least) + self._to_get_ready(place)

    def _from_orbit(self, place: Any) -> float:
        """A reach asks of every system, so what is known of one cuts the search short for its neighbours."""
        least = inf
        for burnt, system, link, _ in nearest_first(self._links, where(place), self._burn):
            is_over = burnt > self._full.fuel_capacity or (link and self._has_fuel(system))
            least = min(least, burnt + (0 if is_over else self._needs.get(system, inf)))
            if least <= burnt:
                break
        self._needs[where(place)] = least
        return least

    def _has_fuel(self, place: Where) -> bool:
        return place in self._travel.chart.numbers and self._travel.has_fuel(place)

    def _burn(self, link: Link, end: str = "") -> float:
        return inf if link.is_wrong_way else sum(map(self._burn_along, link.way.kinds))

    @remembered
    def _burn_along(self, kind: Hashable) -> float:
        way = self._links.longest[kind]
        state = self._travel.landfall(self._full, next(iter(self._travel.chart.numbers)), way.mode, None)
        try:
            return min(
                [move.uses.get("fuel", 0) for move in self._travel.moves(state, way, min(1, len(way.hexes)))],
                default=inf,
            )
        except Refusal:
            return inf

    def _to_get_ready(self, place: Any) -> int:
        state = self._travel.resume(place, self._full)
        burns = []
        for mode in self._links.modes:
            for legs in self._travel.before(state, mode):
                moves = course_of(self._travel, state, legs).moves
                burns.append(sum([max(0, move.uses.get("fuel", 0)) for move in moves]))
        return min(burns, default=0)

    @remembered_property
    def _full(self) -> Any:
        ship = self._travel.start(None).ship
        return ship.model_copy(update={"fuel": ship.fuel_capacity})

    @remembered_property
    def _has_any_fuel(self) -> bool:
        return any(map(self._travel.has_fuel, self._travel.chart.numbers))
