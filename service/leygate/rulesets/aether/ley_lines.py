"""The map's ley-lines, measured, and the stars that lie along them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

from leygate.plugin import Chart, Refusal
from leygate.rulesets.aether.maps import AetherMap, AetherSystem, LeyLine
from leygate.rulesets.aether.schema import AetherPlace, Between
from leygate.rulesets.aether.surfaces import ground, lies_on_main_body


@dataclass(slots=True)
class Line:
    """A ley-line with only its visible stops."""

    source: LeyLine
    stops: list[str]
    hops: list[int]
    _marks: dict[str, int] | None = None

    @property
    def marks(self) -> dict[str, int]:
        """For each stop, its *mark*: the hexes from the line's first stop."""
        if self._marks is None:
            self._marks = dict(zip(self.stops, accumulate(self.hops, initial=0), strict=True))
        return self._marks

    def mark(self, place: AetherPlace | None) -> int | None:
        """Of a located place, if it is on this line."""
        if place is None:
            return None
        if place.between is None:
            return self.marks.get(place.system or "")
        if place.between.line != self.source.id:
            return None
        behind, ahead = self.marks[place.between.origin], self.marks[place.between.toward]
        return behind + place.between.hexes if ahead > behind else behind - place.between.hexes

    def place_at(self, mark: int, forward: bool) -> AetherPlace:
        """A star, or a point between two for a ship that sails toward the last stop or away from it."""
        marks = list(self.marks.values())
        after = bisect_left(marks, mark)
        if marks[after] == mark:
            return AetherPlace(system=self.stops[after])
        behind, ahead = (after - 1, after) if forward else (after, after - 1)
        between = Between(
            line=self.source.id, origin=self.stops[behind], toward=self.stops[ahead], hexes=abs(mark - marks[behind])
        )
        return AetherPlace(between=between)

    def between(self, start: int, end: int) -> list[str]:
        """The stops strictly between two marks, in the order that they are passed."""
        first = bisect_right(self.stops, min(start, end), key=self.marks.__getitem__)
        passed = self.stops[first : bisect_left(self.stops, max(start, end), key=self.marks.__getitem__)]
        return passed if start < end else passed[::-1]

    def junctions(self, start: int, end: int) -> list[str]:
        """The stops where a drift may turn off a stretch. At its last mark the ship would drop out instead."""
        return self.between(start - 1 if start < end else start + 1, end)

    def passes(self, start: int, end: int) -> dict[str, float]:
        """Those stops, each with the share of the way that is then behind the ship."""
        return {stop: (self.marks[stop] - start) / (end - start) for stop in self.between(start, end)}

    def beyond(self, mark: int, forward: bool) -> list[str]:
        """The stops past a mark, nearest first."""
        return self.between(mark, self.marks[self.stops[-1]] + 1 if forward else -1)


class LeyLines:
    def __init__(self, chart: Chart[AetherSystem], source: AetherMap | None) -> None:
        self.chart = chart
        self.all: list[Line] = []
        self._by_id: dict[str, Line] = {}
        if source is None:
            return
        chart.require_few(sum([len(line.stops) for line in source.ley_lines]), "/map/leyLines")
        chart.require_unique(source.ley_lines, "/map/leyLines")
        for position, listed in enumerate(source.ley_lines):
            if chart.shows(listed) and (line := self._measure(listed, f"/map/leyLines/{position}")):
                self.all.append(line)
                self._by_id[listed.id] = line

    def find(self, name: str, pointer: str = "") -> Line:
        return self._by_id.get(name) or self.all[self._lookup.find(name, pointer)]

    def through(self, star: str) -> Sequence[Line]:
        return self._by_star.get(star, ())

    def has(self, name: str) -> Line | None:
        """The one line so named, if the map shows it."""
        if name in self._by_id:
            return self._by_id[name]
        fits = self._lookup.matches(name)
        return self.all[fits[0]] if len(fits) == 1 else None

    def locate(self, place: AetherPlace, pointer: str) -> AetherPlace:
        """A point between any two stops of a line is given by the two that it lies next to."""
        if place.between is None:
            place = self.chart.locate(place, pointer)
            return ground(self.chart, place) if place.surface or lies_on_main_body(self.chart, place) else place
        if place.system or place.region or place.site or place.surface:
            detail = "A place between stars is in no system. Remove `between`, or the other fields."
            raise Refusal("invalidTrip", f"{pointer}/between", detail)
        if not self.chart.has_map:
            return place
        pointer += "/between"
        line = self.find(place.between.line, f"{pointer}/line")
        behind = self.mark_of_stop(line, place.between.origin, f"{pointer}/origin")
        ahead = self.mark_of_stop(line, place.between.toward, f"{pointer}/toward")
        if behind == ahead:
            raise Refusal("invalidTrip", f"{pointer}/toward", "`origin` and `toward` are the same stop. Name two.")
        if place.between.hexes > abs(ahead - behind):
            detail = (
                f"The two stops are only {abs(ahead - behind):,} hexes apart. Lower `hexes`, or name a further stop."
            )
            raise Refusal("invalidTrip", f"{pointer}/hexes", detail)
        forward = ahead > behind
        return line.place_at(behind + place.between.hexes if forward else behind - place.between.hexes, forward)

    def mark_of_stop(self, line: Line, name: str, pointer: str) -> int:
        star = self.chart.find(name, pointer)
        if star not in line.marks:
            detail = f'The ley-line "{line.source.title}" does not stop at {self.chart.name(star)}.'
            raise Refusal("invalidTrip", pointer, f"{detail} Name one of its stops.")
        return line.marks[star]

    def nearest_along(self, line: Line, mark: int, number: int) -> list[str]:
        """The nearest stars on one line, other than one at the mark itself, in map order."""
        around = self.chart.in_map_order(line.beyond(mark, True)[:number] + line.beyond(mark, False)[:number])
        return self.chart.in_map_order(sorted(around, key=lambda stop: abs(line.marks[stop] - mark))[:number])

    def nearest(self, origin: AetherPlace, number: int, but: str | None) -> list[str]:
        """The stars nearest a place by any lines, other than its own, in map order."""
        by_hexes: dict[int, list[str]] = {0: [origin.system]} if origin.system else {}
        if origin.between:
            line = self.find(origin.between.line)
            for stop in (origin.between.origin, origin.between.toward):
                by_hexes.setdefault(abs(line.marks[stop] - (line.mark(origin) or 0)), []).append(stop)
        reached: set[str] = set()
        found: list[str] = []
        while by_hexes and len(found) < number:
            hexes = min(by_hexes)
            for star in self.chart.in_map_order(set(by_hexes.pop(hexes)) - reached):
                reached.add(star)
                if star not in (origin.system, but):
                    found.append(star)
                for line in self.through(star) if len(found) < number else ():
                    at = line.stops.index(star)
                    for stop in line.stops[max(0, at - 1) : at + 2]:
                        if stop not in reached:
                            by_hexes.setdefault(hexes + abs(line.marks[stop] - line.marks[star]), []).append(stop)
        return self.chart.in_map_order(found[:number])

    def astray(self, line: Line, rank: int, start: int, end: int) -> dict[str, int]:
        """The stars between two marks and on the lines that branch from that stretch, less any at the marks.

        Each has the days of the quickest way to it: along the stretch, then along one branching line.
        """
        on_stretch = {stop: abs(line.marks[stop] - start) * rank for stop in line.junctions(start, end)}
        days = dict(on_stretch)
        branches = {other.source.id: other for stop in on_stretch for other in self.through(stop) if other is not line}
        for branch in branches.values():
            # The quickest way to a stop comes from a junction on one side of it or the other.
            for stops in (branch.stops, branch.stops[::-1]):
                so_far, last_mark = None, 0
                for stop in stops:
                    mark = branch.marks[stop]
                    if so_far is not None:
                        so_far += abs(mark - last_mark) * branch.source.rank
                    if stop in on_stretch and (so_far is None or on_stretch[stop] < so_far):
                        so_far = on_stretch[stop]
                    if so_far is not None and so_far < days.get(stop, so_far + 1):
                        days[stop] = so_far
                    last_mark = mark
        ends = [stop for stop in days if line.marks.get(stop) in (start, end)]
        return {star: days[star] for star in self.chart.in_map_order(days) if star not in ends}

    def drift(self, line: Line, rank: int, start: int, end: int, star: str) -> dict[str, float]:
        """The stars passed on the quickest of those ways to one of them, each with its share of the days."""
        ways = []
        for junction in line.junctions(start, end):
            along = abs(line.marks[junction] - start) * rank
            for branch in self.through(junction):
                if star in branch.marks and (branch is not line or star == junction):
                    days = along + abs(branch.marks[star] - branch.marks[junction]) * branch.source.rank
                    ways.append((days, along, junction, branch))
        days, along, junction, branch = min(ways, key=lambda way: way[0])
        passed = {stop: abs(line.marks[stop] - start) * rank for stop in line.between(start, line.marks[junction])}
        if 0 < along < days:
            passed[junction] = along
        for stop in branch.between(branch.marks[junction], branch.marks[star]):
            passed[stop] = along + abs(branch.marks[stop] - branch.marks[junction]) * branch.source.rank
        return {stop: passed[stop] / days for stop in sorted(passed, key=passed.__getitem__)}

    @cached_property
    def _by_star(self) -> dict[str, list[Line]]:
        lines = defaultdict(list)
        for line in self.all:
            for stop in line.stops:
                lines[stop].append(line)
        return lines

    @cached_property
    def _lookup(self) -> Any:
        return self.chart.lookup([line.source for line in self.all], "ley-line")

    def _measure(self, line: LeyLine, pointer: str) -> Line | None:
        ids = self.chart.stops(line.stops, pointer + "/stops")
        stops = list(filter(None, ids))
        if len(set(stops)) < len(stops):
            last = {stop: position for position, stop in enumerate(ids)}
            again = next(last[stop] for at, stop in enumerate(ids) if stop and last[stop] != at)
            detail = f'The ley-line "{line.title}" names this stop twice. Split a loop into two lines.'
            raise Refusal("invalidMap", f"{pointer}/stops/{again}", detail)
        if len(stops) < 2:
            # A line that leads only to hidden stars would give them away.
            return None
        names, hops = line.stops, line.hop_hexes
        if hops is None and len(stops) < len(ids):
            # Hidden stops beyond the visible ends add no length, so they need no hex.
            shown = slice(ids.index(stops[0]), ids.index(stops[-1]) + 1)
            names, ids = names[shown], ids[shown]
        if hops is None:
            hops = self.chart.hex_hops(names, ids)
        if hops is None:
            unplaced = [self.chart[stop].title for stop in stops if self.chart[stop].hex is None]
            other = f", or give {unplaced[0]} a `hex`" if unplaced else ""
            detail = f'The ley-line "{line.title}" has no length. Give it `hopHexes`{other}.'
            raise Refusal("invalidMap", f"{pointer}/hopHexes", detail)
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
