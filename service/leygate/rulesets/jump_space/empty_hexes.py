"""Stops between the stars: the empty hexes that a route may use, and a ship that is stranded in one."""

from collections.abc import Container, Sequence
from functools import cached_property
from typing import Any

from leygate.plugin import Hex, InTurn, Runs, Way, Waypoint, phrases
from leygate.rulesets.jump_space.in_system import tons_of
from leygate.rulesets.jump_space.legs import Sector, hex_of
from leygate.rulesets.jump_space.schema import JumpSpacePlace as Place
from leygate.rulesets.jump_space.schema import JumpSpaceShip as Ship


class EmptyHexes:
    """The ways that take more than one jump on a tank.

    Any stop between two stars is as good as another. So the planner is told only which stars such ways join, and the
    stops are chosen for the few that it takes.
    """

    def __init__(self, chart: Sector, ship: Ship, own: Sequence[Hex], barred: Container[str], to_own: bool) -> None:
        """`own` are the request's hexes, to which ways may lead too. No way stops at a star that is `barred`."""
        self._chart = chart
        self._ship = ship
        self._own = own
        self._own_ends = {Waypoint(Place(hex=at)): at for at in own if to_own}
        self._barred = barred

    def rings(self, place: Any) -> list[list[str]]:
        """For each distance from 0 to one jump, the stars and the request's hexes that lie so far off."""
        rings = self._chart.rings(place.system or place.hex, self._ship.jump_rating)
        for end, at in self._own_ends.items() if rings else ():
            if 0 < (apart := self._chart.apart(self._hex_of(place), at)) < len(rings):
                rings[apart].append(end)
        return rings

    def long_ways(self, place: Place) -> dict[Way, list[str]]:
        start = self._hex_of(place)
        return {Way((), InTurn(run)): ends for run, ends in self._runs.ends(start).items()} if start else {}

    def waypoints(self, start: Place, run: InTurn, end: Place) -> list[str]:
        stops = self._runs.stops(self._hex_of(start), run, self._hex_of(end))
        return [self._chart.system_at(at) or Waypoint(Place(hex=at)) for at in stops]

    def _hex_of(self, place: Place) -> Any:
        return hex_of(self._chart, place)

    @cached_property
    def _runs(self) -> Runs:
        ends = {system.id: system.hex for system in self._chart.systems if system.hex} | self._own_ends
        ship = self._ship
        return Runs(self._chart.layout, ship.jump_rating, ship.parsecs_a_tank, ends, self._barred, self._own)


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
