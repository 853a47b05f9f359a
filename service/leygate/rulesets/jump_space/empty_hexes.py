"""Stops between the stars: the empty hexes that a route may use, and a ship that is stranded in one."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from leygate.plugin import Hex, InTurn, Way, Waypoint, phrases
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

    def __init__(self, chart: Sector, ship: Ship, own: Sequence[Hex], barred: Container[str], to_own: bool) -> None:
        """`own` are the request's hexes, to which ways may lead too. No way stops at a star that is `barred`."""
        self._chart = chart
        self._rating = ship.jump_rating
        self._range = ship.parsecs_a_tank
        self._own = own
        self._own_ends = [Waypoint(Place(hex=at)) for at in own if to_own]
        self._barred = barred

    def own_near(self, place: Place) -> list[tuple[int, Waypoint]]:
        """Each of the request's other hexes, after its distance."""
        at = hex_of(self._chart, place)
        return [(self._chart.apart(at, end.place.hex), end) for end in self._own_ends if at and at != end.place.hex]

    def long_ways(self, place: Place) -> dict[Way, list[str]]:
        chart = self._chart
        start = hex_of(chart, place)
        if not start or self._range <= self._rating:
            return {}
        rings = chart.rings(start, self._range)
        # A straight way stops only at these distances.
        passed = chain(*rings[self._rating : -1 : self._rating])
        in_the_way: list[Any] = [chart[star].hex for star in passed if star in self._barred]
        for parsecs, waypoint in self.own_near(place):
            if parsecs <= self._range:
                rings[parsecs].append(waypoint)
        found = defaultdict(list)
        for parsecs in range(self._rating + 1, self._range + 1):
            straight = _way(self._rating, self._rating, parsecs)
            if not in_the_way:
                found[straight] = rings[parsecs]
                continue
            for end in rings[parsecs]:
                at: Any = end.place.hex if isinstance(end, Waypoint) else chart[end].hex
                is_clear = all(chart.apart(start, star) + chart.apart(star, at) > parsecs for star in in_the_way)
                for way in [straight] if is_clear else self._ways_round(start, at, parsecs):
                    found[way].append(end)
        return found

    def waypoints(self, start: Place, jumps: Sequence[int], end: Place) -> list[str]:
        stops = self._stops(hex_of(self._chart, start), jumps, hex_of(self._chart, end), set())
        return [self._chart.system_at(at) or Waypoint(Place(hex=at)) for at in stops]

    def _ways_round(self, start: Hex, end: Hex, apart: int) -> Iterator[Way]:
        """The shortest that is clear, and any longer one with fewer jumps."""
        fewest = self._range + 1
        for parsecs in range(apart, min(apart + _MOST_DETOUR, self._range) + 1):
            for first in range(self._rating, 0, -1):
                way = _way(first, self._rating, parsecs)
                if len(way.kind) < fewest and self._stops(start, way.kind, end, set()):
                    fewest = len(way.kind)
                    yield way

    def _stops(self, start: Any, jumps: Sequence[int], end: Any, tried: set[Any]) -> Any:
        """The hexes between jumps of these lengths, if there are any. A ship keeps to the map once it is on it."""
        if len(jumps) == 1:
            return [] if self._chart.apart(start, end) == jumps[0] else None
        is_off_the_map = not self._is_on_the_map(start)
        for at in self._chart.on_the_way(start, jumps[0], sum(jumps[1:]), end):
            is_free = self._chart.system_at(at) not in self._barred and (is_off_the_map or self._is_on_the_map(at))
            if is_free and (key := (at.col, at.row, len(jumps))) not in tried:
                tried.add(key)
                if (rest := self._stops(at, jumps[1:], end, tried)) is not None:
                    return [at, *rest]
        return None

    def _is_on_the_map(self, at: Hex) -> bool:
        columns, rows = self._rectangle
        return at.col in columns and at.row in rows

    @cached_property
    def _rectangle(self) -> tuple[range, range]:
        """That which holds the visible stars and the request's hexes."""
        hexes = [*[system.hex for system in self._chart.systems if system.hex], *self._own]
        columns = [at.col for at in hexes]
        rows = [at.row for at in hexes]
        return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)


@lru_cache(maxsize=1024)
def _way(first: int, rating: int, parsecs: int) -> Way:
    """After its first jump, it has the longest that it can."""
    whole, last = divmod(parsecs - first - 1, rating)
    return Way((), InTurn([first, *[rating] * whole, last + 1]))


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
