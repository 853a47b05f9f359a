"""Stops between the stars: the empty hexes that a route may use, and a ship that is stranded in one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain, product
from math import inf
from typing import Any

from leygate.plugin import Hex, InTurn, Runs, Way, Waypoint, phrases
from leygate.rulesets.jump_space.in_system import tons_of
from leygate.rulesets.jump_space.legs import Sector, hex_of
from leygate.rulesets.jump_space.schema import JumpSpacePlace as Place
from leygate.rulesets.jump_space.schema import JumpSpaceShip as Ship

# A way round stars that the ship may not stop at is longer than the straight one by so many parsecs at most.
_MOST_DETOUR = 3


class EmptyHexes:
    """The ways that take more than one jump on a tank.

    Any stop between two stars is as good as another. So the planner is told only which stars such ways join, and the
    stops are chosen for the few that it takes.
    """

    def __init__(self, chart: Sector, ship: Ship, own: Sequence[Hex], barred: Mapping[str, Any], to_own: bool) -> None:
        """`own` are the request's hexes, to which ways may lead too. No way stops at a star that is `barred`."""
        self._chart = chart
        self._hex_of: Any = partial(hex_of, chart)
        self._rating = ship.jump_rating
        self._range = ship.parsecs_a_tank
        self._own = own
        self._own_ends = [Waypoint(Place(hex=at)) for at in own if to_own]
        self._barred = barred

    def rings(self, place: Any, parsecs: int) -> list[list[str]]:
        """For each distance from 0 to so many parsecs, the stars and the request's hexes that lie so far off."""
        rings = self._chart.rings(place.system or place.hex, parsecs)
        for end in self._own_ends if rings else ():
            if 0 < (apart := self._chart.apart(self._hex_of(place), end.place.hex)) <= parsecs:
                rings[apart].append(end)
        return rings

    def long_ways(self, place: Place) -> dict[Way, list[str]]:
        rings = self.rings(place, self._range)
        # A straight way stops only at these distances.
        is_clear = self._barred.keys().isdisjoint(chain(*rings[self._rating : -1 : self._rating]))
        found = defaultdict(list)
        start = self._hex_of(place)
        known: dict[Any, Any] = {}
        for parsecs in range(self._rating + 1, len(rings)):
            ways = _ways(parsecs, self._range, self._rating)
            if is_clear:
                found[ways[0]] = rings[parsecs]
                continue
            for end in rings[parsecs]:
                at = end.place.hex if isinstance(end, Waypoint) else self._chart[end].hex
                # The shortest that is clear will do, and any longer one with fewer jumps.
                fewest = inf
                for way in ways:
                    if len(way.kind) < fewest and self._runs.stops(start, way.kind, at, known):
                        fewest = len(way.kind)
                        found[way].append(end)
                        if fewest == len(ways[0].kind):
                            break
        return found

    def waypoints(self, start: Place, jumps: InTurn, end: Place) -> list[str]:
        stops = self._runs.stops(self._hex_of(start), jumps, self._hex_of(end), {})
        return [self._chart.system_at(at) or Waypoint(Place(hex=at)) for at in stops]

    @cached_property
    def _runs(self) -> Any:
        stars = {system.id: system.hex for system in self._chart.systems if system.hex}
        barred = [at for star, at in stars.items() if star in self._barred]
        return Runs(self._chart.layout, [*stars.values(), *self._own], barred)


@lru_cache(maxsize=256)
def _ways(apart: int, tank: int, rating: int) -> list[Way]:
    """Between hexes so far apart, the straight one first. Only the first and the last jump need ever be short."""
    found = []
    for parsecs, first in product(range(apart, min(apart + _MOST_DETOUR, tank) + 1), range(rating, 0, -1)):
        whole, last = divmod(parsecs - first - 1, rating)
        found.append(Way((), InTurn([first, *[rating] * whole, last + 1])))
    return found


def why_stranded(chart: Sector, place: Any, ship: Ship) -> str | None:
    """For a ship in an empty hex that has the fuel to get to no star: that, and what the GM can do."""
    stars = [system for system in chart.systems if system.hex] if place and place.hex else []
    if not stars:
        return None
    parsecs, nearest = min([(chart.apart(place.hex, each.hex), each.title) for each in stars if each.hex])
    if parsecs <= ship.parsecs_in_tank:
        return None
    takes = tons_of("fuel", parsecs * ship.tons_a_parsec)
    return (
        f"The ship is stranded in {chart.title(place)}. The nearest star, {nearest}, is "
        f"{phrases.count(parsecs, 'parsec')} away, which takes {takes}, and the ship has {ship.in_tank:,}. "
        "The GM can have fuel brought to it, with a `refuel` leg before each jump that needs one, or move it to a star."
    )
