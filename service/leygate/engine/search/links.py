"""Which places the map's ways join, whatever the ship: along lines, through one-way gates and by open ways."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from leygate.budget import Budget
from leygate.engine.rules.moves import InTurn, Way, Waypoint
from leygate.engine.voyages.travel import AnyTravel
from leygate.refusals import PluginError
from leygate.remembering import remembered

Where = Any
"""The id of a system, or the `Waypoint` of a place that is in none."""


def where(place: Any) -> Where:
    return place.system or Waypoint(place)


@dataclass(slots=True, eq=False)
class Link:
    """A way as it is seen from one place, as far as its next stop."""

    way: Way
    ends: Sequence[str]
    """An open way leads to many systems, and any other to one."""
    hexes: int = 0
    is_backward: bool = False
    beyond: Any = None
    """The next link, where a line goes on."""

    @property
    def is_wrong_way(self) -> bool:
        return self.is_backward and self.way.one_way


class Links:
    def __init__(self, travel: AnyTravel, ways: Iterable[Way], origin: Any, budget: Budget) -> None:
        """`origin` is the place that a stop of None stands for."""
        self.travel = travel
        self.budget = budget
        self.longest: dict[Hashable, Way] = {}
        """The longest way of each kind."""
        self._stops: dict[Where, list[Link]] = defaultdict(list)
        self.has_open_ways = self.has_restrictions = False
        self.numbers: dict[Way, int] = {}
        start = origin and where(origin)
        for way in ways:
            self.numbers[way] = len(self.numbers)
            budget.search(len(way.stops))
            self.has_open_ways |= not way.stops
            self.has_restrictions |= way.one_way or way.from_stop or way.to_stop
            if sum(way.hexes) > sum(self.longest.setdefault(way.kind, way).hexes):
                self.longest[way.kind] = way
            self._join(way, start, 1)
            self._join(way, start, -1)
        self.modes = list(dict.fromkeys([way.mode for way in self.longest.values()]))
        if not all(isinstance(each, Waypoint) for each in self._stops.keys() - travel.chart.numbers.keys()):
            raise PluginError("`ways` gave a stop that is hidden, or is no system's id. Use `chart.stops`.")

    def at(self, place: Where) -> list[Link]:
        return self._with_open_ways(place) if self.has_open_ways else self._stops[place]

    @remembered
    def _with_open_ways(self, place: Where) -> list[Link]:
        ways = self.travel.neighbours(self.travel.place_of(place))
        self.budget.search(sum([len(ends) for way, ends in ways.items() if isinstance(way.kind, InTurn)]) // 2)
        return self._stops[place] + [Link(way, ends) for way, ends in ways.items() if ends]

    def _join(self, way: Way, origin: Where, step: int) -> None:
        """Go along a way in one direction, and link each stop back to the system before it.

        No ship stops at a point between two stars, so no link leads there.
        """
        stops = iter(way.stops[::step])
        lengths = iter(way.hexes[::step])
        link = None
        before = next(stops, None)
        for stop in stops:
            hexes = next(lengths, 0)
            if before:
                link = Link(way, (before,), hexes, step > 0, link)
            elif link:
                link = replace(link, hexes=link.hexes + hexes)
            if link:
                self._stops[stop or origin].append(link)
            before = stop


@dataclass(eq=False)
class Stage:
    """The links that a route may use on its way from one stop of the request to the next."""

    links: Links
    origin: str | None
    avoid: Mapping[str, str]
    """A ship may leave one of these, but never enter it."""
    stop: Any = None
    """A reach has none, as any system may be its last."""

    def __post_init__(self) -> None:
        self.target = self.stop and self.stop.system
        self.dead_ends = {self.target, *self.avoid}
        """No ride goes past these."""
        self._closed = self.avoid.keys() - {self.target}

    def links_into(self, system: str) -> list[Link]:
        """The `ends` of each are where a ride along it may begin."""
        links = [] if system in self._closed else self.links.at(system)
        if self.links.has_restrictions:
            return [link for link in links if self.serves(link) and (link.is_backward or not link.way.one_way)]
        return links

    @remembered
    def ways_from(self, place: Where, but: Way | None = None) -> list[Any]:
        """Each way on, for each length of ride along it: the way, the hexes, and the systems where it may end."""
        found = []
        for link in self.links.at(place):
            if link.way is but or (self.links.has_restrictions and (link.is_wrong_way or not self.serves(link))):
                continue
            hexes = 0
            while True:
                hexes += link.hexes
                ends = [end for end in link.ends if end not in self._closed] if self._closed else link.ends
                found.append((link.way, hexes, ends))
                if not link.beyond or link.ends[0] in self.dead_ends:
                    break
                link = link.beyond
        return found

    def serves(self, link: Link) -> bool:
        return link.way.serves(self.origin, self.target or link.ends[0])
