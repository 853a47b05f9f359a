"""Stops between the stars: the empty hexes that a route may use, and a ship that is stranded in one."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import product
from typing import Any

from leygate.plugin import Hex, Waypoint, phrases
from leygate.rulesets.jump_space.in_system import tons_of
from leygate.rulesets.jump_space.legs import Sector
from leygate.rulesets.jump_space.schema import JumpSpacePlace as Place
from leygate.rulesets.jump_space.schema import JumpSpaceShip as Ship

Cell = tuple[int, int]
"""A hex's column and row."""


class EmptyHexes:
    """Those of the rectangle that holds the visible stars and some other hexes. Each is made when first needed."""

    def __init__(self, chart: Sector, others: Sequence[Hex], jump_rating: int) -> None:
        self._chart = chart
        self._others = others
        self._jump_rating = jump_rating
        self._waypoint = cache(self._new_waypoint)
        self._steps: dict[Cell, list[list[Cell]]] = {}

    def rings(self, at: Hex) -> list[list[Waypoint]]:
        """For each length of jump, those that lie so far from a hex.

        Between two stops, a ship needs short jumps only at the ends. So two empty hexes are joined only by the longest,
        unless one is a place of the request.
        """
        is_an_end = self._chart.system_at(at) or at in self._others
        rings = []
        for parsecs, steps in enumerate(self._steps_from(at.col % 2, at.row % 2), 1):
            if is_an_end or parsecs == self._jump_rating:
                cells = [(at.col + across, at.row + down) for across, down in steps]
            else:
                cells = [(own.col, own.row) for own in self._others if self._chart.apart(at, own) == parsecs]
            rings.append(list(filter(None, map(self._waypoint, cells))))
        return rings

    def toward(self, at: Hex, star: Any) -> list[Waypoint]:
        """Whole jumps straight toward a star's hex, until one more would do. Empty if other stars are in the way."""
        found = []
        for left in range(self._chart.apart(at, star) - self._jump_rating, 0, -self._jump_rating):
            nearer = self._a_jump_nearer(at, star, left)
            if nearer is None:
                return []
            at = nearer
            found.append(Waypoint(Place(hex=at)))
        return found

    def _a_jump_nearer(self, at: Hex, star: Hex, parsecs_left: int) -> Hex | None:
        for across, down in self._steps_from(at.col % 2, at.row % 2)[-1]:
            # It is not validated, as a ship that is off the map may be past the limit on a map's coordinates.
            end = Hex.model_construct(col=at.col + across, row=at.row + down)
            if self._chart.apart(end, star) == parsecs_left and not self._chart.system_at(end):
                return end
        return None

    def _new_waypoint(self, cell: Cell) -> Waypoint | None:
        col, row = cell
        columns, rows = self._rectangle
        if col in columns and row in rows and not self._chart.system_at(at := Hex(col=col, row=row)):
            return Waypoint(Place(hex=at))
        return None

    def _steps_from(self, col: int, row: int) -> list[list[Cell]]:
        """The columns and rows to the hexes of each ring. They differ only between odd and even hexes."""
        if (col, row) not in self._steps:
            rings: list[list[Cell]] = [[] for _ in range(self._jump_rating)]
            for across, down in product(range(-self._jump_rating, self._jump_rating + 1), repeat=2):
                apart = self._chart.apart(Hex(col=col, row=row), Hex(col=col + across, row=row + down))
                if 0 < apart <= self._jump_rating:
                    rings[apart - 1].append((across, down))
            self._steps[col, row] = rings
        return self._steps[col, row]

    @cached_property
    def _rectangle(self) -> tuple[range, range]:
        hexes = [*[system.hex for system in self._chart.systems if system.hex], *self._others]
        columns = [at.col for at in hexes]
        rows = [at.row for at in hexes]
        return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)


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
