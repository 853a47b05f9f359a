"""The map's ley-lines, measured, and the stars that lie along them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from typing import Any

from leygate.plugin import Chart, Refusal
from leygate.rulesets.aether.maps import AetherMap, AetherSystem, LeyLine, Rutter
from leygate.rulesets.aether.rutters import ATLAS


@dataclass(slots=True)
class Line:
    """A ley-line with only its visible stops."""

    source: LeyLine
    stops: list[str]
    hops: list[int]

    @property
    def rutter(self) -> Rutter:
        return self.source.rutter or ATLAS

    def between(self, origin: str, destination: str) -> list[str]:
        start, end = self.stops.index(origin), self.stops.index(destination)
        return self.stops[start + 1 : end] if start < end else self.stops[start - 1 : end : -1]

    def hexes(self, origin: str, destination: str) -> int:
        start, end = self.stops.index(origin), self.stops.index(destination)
        return sum(self.hops[start:end] if start < end else self.hops[end:start])


class LeyLines:
    def __init__(self, chart: Chart[AetherSystem], source: AetherMap | None) -> None:
        self.chart = chart
        self.all: list[Line] = []
        if source is None:
            return
        chart.require_few(sum([len(line.stops) for line in source.ley_lines]), "/map/leyLines")
        chart.require_unique(source.ley_lines, "/map/leyLines")
        for position, listed in enumerate(source.ley_lines):
            if chart.shows(listed) and (line := self._measure(listed, f"/map/leyLines/{position}")):
                self.all.append(line)

    def find(self, name: str, pointer: str = "") -> Line:
        return self._by_id.get(name) or self.all[self._lookup.find(name, pointer)]

    def through(self, star: str) -> Sequence[Line]:
        return self._by_star.get(star, ())

    def nearest_along(self, line: Line, star: str, number: int) -> list[str]:
        """The nearest other stars on one line, in map order."""
        at = line.stops.index(star)
        around = self.chart.in_map_order(line.stops[max(0, at - number) : at] + line.stops[at + 1 : at + number + 1])
        return self.chart.in_map_order(sorted(around, key=lambda stop: line.hexes(star, stop))[:number])

    def nearest(self, origin: str, number: int, but: str | None) -> list[str]:
        """The stars nearest the origin by any lines, in map order."""
        reached: set[str] = set()
        found: list[str] = []
        by_hexes: dict[int, list[str]] = {0: [origin]}
        distances = [0]
        while distances and len(found) < number:
            hexes = heappop(distances)
            for star in self.chart.in_map_order(set(by_hexes.pop(hexes)) - reached):
                reached.add(star)
                if star not in (origin, but):
                    found.append(star)
                for line in self.through(star) if len(found) < number else ():
                    at = line.stops.index(star)
                    for stop in line.stops[max(0, at - 1) : at] + line.stops[at + 1 : at + 2]:
                        further = hexes + line.hexes(star, stop)
                        if further not in by_hexes:
                            heappush(distances, further)
                        by_hexes.setdefault(further, []).append(stop)
        return self.chart.in_map_order(found[:number])

    def astray(self, line: Line, origin: str, destination: str) -> list[str]:
        """The stars between a leg's ends and on the lines that branch from its stretch, in map order."""
        stars = set(line.between(origin, destination))
        branches = {other.source.id: other for star in (origin, destination, *stars) for other in self.through(star)}
        for other in branches.values():
            if other is not line:
                stars.update(other.stops)
        return self.chart.in_map_order(stars - {origin, destination})

    @cached_property
    def _by_id(self) -> dict[str, Line]:
        return {line.source.id: line for line in self.all}

    @cached_property
    def _by_star(self) -> dict[str, list[Line]]:
        lines: dict[str, list[Line]] = {}
        for line in self.all:
            for stop in line.stops:
                lines.setdefault(stop, []).append(line)
        return lines

    @cached_property
    def _lookup(self) -> Any:
        return self.chart.lookup([line.source for line in self.all], "ley-line")

    def _measure(self, line: LeyLine, pointer: str) -> Line | None:
        ids = self.chart.stops(line.stops, pointer + "/stops")
        stops = [stop for stop in ids if stop]
        if len(set(stops)) < len(stops):
            last = {stop: position for position, stop in enumerate(ids)}
            again = next(last[stop] for at, stop in enumerate(ids) if stop and last[stop] != at)
            detail = f'The ley-line "{line.title}" names this stop twice. Split a loop into two lines.'
            raise Refusal("invalidMap", f"{pointer}/stops/{again}", detail)
        if len(stops) < 2:
            # A line that leads only to hidden stars would give them away.
            return None
        hops = line.hop_hexes
        if hops is None:
            # Hidden stops beyond the visible ends add no length, so they need no hex.
            shown = slice(ids.index(stops[0]), ids.index(stops[-1]) + 1)
            ids = ids[shown]
            hops = self._hex_hops(line, line.stops[shown], ids, pointer)
        if len(hops) != len(ids) - 1:
            detail = f'The ley-line "{line.title}" needs one length for each hop: one fewer than it has stops.'
            raise Refusal("invalidMap", f"{pointer}/hopHexes", detail)
        if len(stops) < len(ids):
            along = [hexes for hexes, stop in zip([0, *accumulate(hops)], ids, strict=True) if stop]
            hops = [after - before for before, after in pairwise(along)]
        if 0 in hops:
            first, second = map(self.chart.name, stops[hops.index(0) :][:2])
            detail = f'{first} and {second} share a hex. Move one, or give the ley-line "{line.title}" `hopHexes`.'
            raise Refusal("invalidMap", f"{pointer}/hopHexes", detail)
        return Line(line, stops, hops)

    def _hex_hops(self, line: LeyLine, names: list[str], ids: list[str | None], pointer: str) -> list[int]:
        hops = self.chart.hex_hops(names, ids)
        if hops is None:
            visible = (self.chart[stop] for stop in ids if stop)
            other = next((f", or give {system.title} a `hex`" for system in visible if system.hex is None), "")
            detail = f'The ley-line "{line.title}" has no length. Give it `hopHexes`{other}.'
            raise Refusal("invalidMap", f"{pointer}/hopHexes", detail)
        return hops
