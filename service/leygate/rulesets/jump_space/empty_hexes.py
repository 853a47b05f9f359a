"""Stops between the stars: the empty hexes that a route may use, and a ship that is stranded in one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Any

from leygate.plugin import Hex, InTurn, Runs, Way, Waypoint, phrases
from leygate.rulesets.jump_space.in_system import rounded_up, tons_of
from leygate.rulesets.jump_space.legs import Sector, hex_of
from leygate.rulesets.jump_space.schema import JumpSpacePlace as Place
from leygate.rulesets.jump_space.schema import JumpSpaceShip as Ship

# A way round stars that the ship may not stop at has at most so many more parsecs, and jumps, than a straight one.
_MOST_DETOUR = 3


class EmptyHexes:
    """The ways that take more than one jump on a tank.

    Any stop between two stars is as good as another. So the planner is told only which stars such ways join, and the
    stops are chosen for the few that it takes.
    """

    def __init__(self, chart: Sector, rating: int, own: Sequence[Hex], barred: Mapping[str, Any], to_own: bool) -> None:
        """`own` are the request's hexes, to which ways may lead too. No way stops at a star that is `barred`."""
        self._chart = chart
        self._hex_of: Any = partial(hex_of, chart)
        self._rating = rating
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

    def long_ways(self, place: Place, most: int) -> dict[Way, list[str]]:
        """Those of so many parsecs at most."""
        rating = self._rating
        rings = self.rings(place, most) if most > rating else []
        # A straight way stops only at these distances.
        is_clear = self._barred.keys().isdisjoint(chain(*rings[rating:-1:rating]))
        found = defaultdict(list)
        known: dict[Any, Any] = {}
        for apart in range(rating + 1, len(rings)):
            if is_clear:
                whole, last = divmod(apart - 1, rating)
                found[(*[rating] * whole, last + 1)] = rings[apart]
                continue
            for end in rings[apart]:
                at = end.place.hex if isinstance(end, Waypoint) else self._chart[end].hex
                for run in self._clear_runs(self._hex_of(place), at, apart, most, known):
                    found[tuple([length for length, _ in run])].append(end)
        return {Way((), InTurn(lengths)): ends for lengths, ends in found.items()}

    def waypoints(self, start: Place, lengths: InTurn, end: Place) -> list[str]:
        run = self._runs.between(self._hex_of(start), self._hex_of(end), len(lengths), sum(lengths), {})
        return [self._chart.system_at(at) or Waypoint(Place(hex=at)) for _, at in run[1:]]

    def _clear_runs(self, start: Hex, end: Any, apart: int, most: int, known: dict[Any, Any]) -> Iterator[Any]:
        """The shortest, and any longer one with fewer jumps."""
        too_many = rounded_up(apart, self._rating) + _MOST_DETOUR + 1
        for parsecs in range(apart, min(apart + _MOST_DETOUR, most) + 1):
            for jumps in range(rounded_up(parsecs, self._rating), too_many):
                if run := self._runs.between(start, end, jumps, parsecs, known):
                    too_many = jumps
                    yield run
                    break

    @cached_property
    def _runs(self) -> Any:
        stars = {system.id: system.hex for system in self._chart.systems if system.hex}
        barred = [at for star, at in stars.items() if star in self._barred]
        return Runs(self._chart.layout, self._rating, [*stars.values(), *self._own], barred)


def why_stranded(chart: Sector, place: Any, ship: Ship) -> str | None:
    """For a ship in an empty hex that has the fuel to get to no star: that, and what the GM can do."""
    if not (place and place.hex):
        return None
    stars = [(chart.apart(place.hex, each.hex), each.title) for each in chart.systems if each.hex]
    parsecs, nearest = min(stars, default=(0, ""))
    if parsecs <= ship.parsecs_in_tank:
        return None
    takes = tons_of("fuel", parsecs * ship.tons_a_parsec)
    return (
        f"The ship is stranded in {chart.title(place)}. The nearest star, {nearest}, is "
        f"{phrases.count(parsecs, 'parsec')} away, which takes {takes}, and the ship has {ship.in_tank:,}. "
        "The GM can have fuel brought to it, with a `refuel` leg before each jump that needs one, or move it to a star."
    )
