"""Which systems the map's ways join, whatever the ship."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from leygate.budget import Budget
from leygate.engine.rules.moves import NOTHING, Way
from leygate.engine.voyages.travel import AnyTravel
from leygate.refusals import PluginError

_WAYS_A_CHARGE = 1024
_NEIGHBOURS_A_STEP = 8


class Links:
    """None stands for a place in no system."""

    def __init__(self, travel: AnyTravel, origin: Any, stops: Sequence[str], budget: Budget) -> None:
        self._travel, self.budget, self.systems = travel, budget, travel.chart.numbers
        self.ways: list[Way] = []
        self.at: dict[str | None, list[tuple[Way, int]]] = {system: [] for system in (*travel.chart.numbers, None)}
        """For each system, the ways that stop there, with its position on each."""
        self.open: list[Way] = []
        self.longest: dict[Hashable, tuple[int, Way]] = {}
        """For each kind of way, the hexes of the longest, and that way."""
        self._neighbours: dict[Any, Mapping[Way, Sequence[str]]] = {}
        for way in travel.ways(origin, stops):
            self._add(way)

    def neighbours(self, spot: Any) -> Mapping[Way, Sequence[str]]:
        """By the open ways, of a system's id or of a place in no system."""
        if not self.open:
            return NOTHING
        found = self._neighbours.get(spot)
        if found is None:
            found = self._neighbours[spot] = self._travel.neighbours(self._travel.place_of(spot))
            self.budget.search(4 + sum(map(len, found.values())) // _NEIGHBOURS_A_STEP)
        return found

    def hops(self, system: str | None, place: Any = None) -> Iterator[tuple[Way, str | None, bool]]:
        """Each way on from a system or a place, with the next stop, and whether it runs against a one-way gate."""
        for way, position in self.at[system]:
            for at in (position - 1, position + 1):
                if 0 <= at < len(way.stops):
                    yield way, way.stops[at], way.one_way and at < position
        if spot := system or place:
            for way, others in self.neighbours(spot).items():
                for other in others:
                    yield way, other, False

    def rides_from(self, spot: Any, avoid: Collection[str], target: str) -> Iterator[tuple[Way, list[tuple[str, int]]]]:
        """Each way on from a system's id or a place, with every stop to get off at, and the hexes to that."""
        for way, position in self.at[spot if isinstance(spot, str) else None]:
            for heading in (1,) if way.one_way else (1, -1):
                at, hexes, ends = position + heading, 0, []
                while 0 <= at < len(way.stops) and way.stops[at] not in avoid and way.stops[at - heading] != target:
                    hexes += way.hexes[min(at, at - heading)] if way.hexes else 0
                    ends.append((way.stops[at], hexes))
                    at += heading
                yield way, ends
        for way, others in self.neighbours(spot).items():
            if others:
                yield way, [(other, 0) for other in others if other not in avoid]

    @cached_property
    def has_lines(self) -> bool:
        return any(len(way.stops) > 2 for way in self.ways)

    @cached_property
    def numbers(self) -> dict[Way, int]:
        """In the order that settles ties."""
        return {way: number for number, way in enumerate(self.ways)}

    def _add(self, way: Way) -> None:
        self.ways.append(way)
        if len(self.ways) % _WAYS_A_CHARGE == 0:
            self.budget.search(2 * _WAYS_A_CHARGE)
        if not way.stops:
            self.open.append(way)
        try:
            for position, stop in enumerate(way.stops):
                self.at[stop].append((way, position))
        except KeyError:
            raise PluginError("`ways` gave a stop that is hidden, or is no system's id. Use `chart.stops`.") from None
        longest = self.longest.get(way.kind)
        if longest is None or (way.hexes and sum(way.hexes) > longest[0]):
            self.longest[way.kind] = sum(way.hexes), way
