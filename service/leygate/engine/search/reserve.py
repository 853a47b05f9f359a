"""The fuel that it takes to get from a place to more."""

from collections.abc import Hashable
from functools import cached_property
from heapq import heappop, heappush
from math import inf
from typing import Any

from leygate.engine.rules.moves import State, Way
from leygate.engine.search.links import Links
from leygate.engine.voyages.course import course_of
from leygate.engine.voyages.travel import AnyTravel
from leygate.engine.wire.trips import FuelFields
from leygate.refusals import Refusal


def has_a_tank(travel: AnyTravel) -> bool:
    return isinstance(travel.trip, FuelFields)


class Reserves:
    def __init__(self, travel: AnyTravel, links: Links) -> None:
        self._travel, self._links = travel, links
        self._burns: dict[Hashable, float] = {}
        self._needs: dict[str, float] = {}

    def wanted(self, place: Any) -> int:
        """What a plan that ends there is to keep."""
        if not has_a_tank(self._travel):
            return 0
        if self._travel.trip.reserve_fuel is not None:
            return int(self._travel.trip.reserve_fuel)
        return self.to_more_fuel(place) or 0

    def to_more_fuel(self, place: Any) -> int | None:
        """None if no way leads to any. What is more than the tank holds is given as one more than that."""
        if place.system and self._travel.has_fuel(place.system):
            return 0
        if not self._has_any_fuel or (need := self._from_orbit(place)) == inf:
            return None
        return int(min(need + self._to_get_ready(place), self._full.fuel_capacity + 1))

    def to_leave(self, place: Any) -> int | None:
        """The least that takes the ship to another system. None if no way leads to one."""
        burns = [self._burn(way, place) for way, _, against in self._links.hops(place.system, place) if not against]
        return None if min(burns, default=inf) == inf else int(min(burns)) + self._to_get_ready(place)

    def _from_orbit(self, place: Any) -> float:
        """Dijkstra's algorithm on fuel. It stops at a system whose need is known from an earlier search."""
        best, seen, queue = inf, set(), [(0.0, place.system or "")]
        while queue and queue[0][0] < best:
            burnt, system = heappop(queue)
            if system in seen:
                continue
            seen.add(system)
            if system in self._needs or burnt > self._full.fuel_capacity or (system and self._travel.has_fuel(system)):
                best = min(best, burnt + self._needs.get(system, 0))
                continue
            hops = list(self._links.hops(system or None, place))
            self._links.budget.search(len(hops) // 4)
            for way, other, against in hops:
                if other and not against and other not in seen:
                    heappush(queue, (burnt + self._burn(way, place), other))
        if place.system:
            self._needs[place.system] = best
        return best

    def _burn(self, way: Way, place: Any) -> float:
        if way.kind not in self._burns:
            try:
                moves = self._travel.moves(self._state(place), way, min(1, len(way.hexes)))
            except Refusal:
                moves = []
            self._burns[way.kind] = min([move.uses.get("fuel", 0) for move in moves], default=inf)
        return self._burns[way.kind]

    def _to_get_ready(self, place: Any) -> int:
        state, burns = self._state(place), []
        for mode in {way.mode for _, way in self._links.longest.values()}:
            for legs in self._travel.before(state, mode):
                moves = [passage.move for passage in course_of(self._travel, state, legs).passages]
                burns.append(sum([max(0, move.uses.get("fuel", 0)) for move in moves]))
        return min(burns, default=0)

    def _state(self, place: Any) -> State[Any, Any]:
        return self._travel.resume(place, self._full)

    @cached_property
    def _full(self) -> Any:
        ship = self._travel.start(None).ship
        return ship.model_copy(update={"fuel": ship.fuel_capacity})

    @cached_property
    def _has_any_fuel(self) -> bool:
        return any(map(self._travel.has_fuel, self._travel.chart.numbers))
