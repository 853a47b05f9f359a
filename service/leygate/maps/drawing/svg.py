"""The chart as SVG. The page restyles its parts by their classes."""

import textwrap
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import cos, dist, pi, sin
from typing import Any
from xml.etree.ElementTree import Element, tostring

from leygate.budget import Budget
from leygate.maps.chart import Chart
from leygate.maps.drawing.curves import Canvas, Curve
from leygate.maps.drawing.elements import (
    DIM,
    GRID,
    HALO,
    INK,
    LETTER,
    REACH,
    ROUTE,
    SHIP,
    SPACE,
    STAR,
    add,
    add_polygon,
)
from leygate.maps.drawing.layout import SQRT3, Point, centre, lay_out
from leygate.maps.drawing.marks import Mark, MarksOf, add_marks, add_tags, marks_for, zone_of
from leygate.maps.drawing.models import Stroke
from leygate.maps.hexes import SECTOR_COLUMNS, SECTOR_ROWS, Cell, axial, sector_of
from leygate.maps.models import Hex, Map

RADIUS = 48
_NAME_SIZE, _NAME_WIDTH = 16, 11
# A renderer such as resvg draws no text unless the list names a font that it has.
_SANS, _SERIF = "system-ui, sans-serif, DejaVu Sans", "Georgia, serif, DejaVu Sans"
# Stars that share a hex are listed down its left side, each with its name beside it.
_LIST_INDENT, _LIST_HEIGHT, _LIST_STEP, _LIST_NAME_SIZE = -26, 50, 24, 13
_ARROW = 7
# A ring round where the ship is, and the outline of a ship to its left.
_SHIP_RING, _SHIP = 14, "M-28 -17Q-21 -9 -23 2L-19 9L-25 6H-31L-37 9L-33 2Q-35 -9 -28 -17Z"


class Picture:
    def __init__(
        self,
        source: Map[Any],
        chart: Chart[Any],
        strokes: Sequence[Stroke],
        marks_of: MarksOf,
        adrift: Hex | None,
        jumps: Sequence[tuple[Hex, Hex]],
        budget: Budget,
    ) -> None:
        """`adrift` is the hex of a ship that is at no star and on no connection. `jumps` touch an empty hex."""
        budget.document(80 * len(chart.systems))
        self._chart, self._name, self._strokes = chart, source.name, strokes
        self._marks = [marks_for(system, marks_of) for system in chart.systems]
        self._adrift = self._point(adrift) if adrift else None
        self._jumps = [(self._point(start), self._point(end)) for start, end in jumps]
        hexes = [system.hex for system in chart.systems if system.hex and source.labels_by_sector]
        self._sectors = sorted({sector_of(at.col, at.row) for at in hexes})
        cells = lay_out(chart, strokes, budget)
        self._stars = [centre(cell, chart.layout, RADIUS) for cell in cells]
        # A name of two rows reaches into the top of the hex below it.
        below = {(q, r + 1) for (q, r), each in zip(cells, chart.systems, strict=True) if len(each.title) > _NAME_WIDTH}
        self._cramped = {number for number, cell in enumerate(cells) if cell in below}
        self._centres = list(self._stars)
        self._sharing: dict[int, list[int]] = {}
        self._list_shared(cells)
        self._canvas = Canvas(self._stars, budget)
        self._curves = [[self._canvas.curve(*pair) for pair in pairwise(stroke.stops)] for stroke in strokes]
        signs = {mark for marks in self._marks for mark in marks}.union(filter(None, map(zone_of, chart.systems)))
        self._entries: list[Any] = sorted({stroke.style for stroke in strokes})
        self._entries += sorted(signs, key=lambda mark: (mark.legend, mark.sign, mark.colour))
        # A star needs room for its name, and a bend only for its label.
        shown = [*self._stars, self._adrift] if self._adrift else list(self._stars)
        shown += [end for jump in self._jumps for end in jump]
        points = [(x + side * 68, y + side * 60) for x, y in shown or [(0, 0)] for side in (-1, 1)]
        points += [(self._stars[number][0] + 140, self._stars[number][1]) for number in self._sharing]
        bends = [curve.at(0.5) for curves in self._curves for curve in curves]
        points += [(x + side * 32, y + side * 32) for x, y in bends for side in (-1, 1)]
        xs, ys = zip(*points, strict=True)
        self._left, self._top = round(min(xs)), round(min(ys)) - (36 if self._name else 0)
        self.width = max(round(max(xs)) - self._left, 360)
        self._legend_top = round(max(ys)) + 10
        self._legend_step = 56 + 8 * max((len(entry.legend) for entry in self._entries), default=0)
        self._legend_columns = max(1, (self.width - 16) // self._legend_step)
        self.height = self._legend_top + 22 * -(-len(self._entries) // self._legend_columns) + 10 - self._top

    def _point(self, at: Hex) -> Point:
        return centre(axial(at, self._chart.layout), self._chart.layout, RADIUS)

    def _list_shared(self, cells: Sequence[Cell]) -> None:
        in_cell = defaultdict(list)
        for number, cell in enumerate(cells):
            in_cell[cell].append(number)
        for numbers in in_cell.values():
            if len(numbers) == 1:
                continue
            x, y = self._stars[numbers[0]]
            for place, number in enumerate(numbers):
                down = (place - (len(numbers) - 1) / 2) * _list_step(len(numbers))
                self._stars[number] = x + _LIST_INDENT, y + down
                self._sharing[number] = numbers

    def svg(self, route: Sequence[int], reach: Sequence[int], ship_at: int | None) -> str:
        root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=str(self.width), height=str(self.height))
        root.set("viewBox", f"{self._left} {self._top} {self.width} {self.height}")
        add(root, "title", self._name or "Star chart")
        page = add(root, "g", font_family=_SANS, text_anchor="middle", stroke_linecap="round")
        self._background(page)
        self._borders(page)
        self._reach(page, reach)
        self._route(page, route)
        lines, stars, labels = add(page, "g"), add(page, "g"), add(page, "g", pointer_events="none")
        on_route = set(route)
        for number in range(len(self._stars)):
            self._star(stars, number, number in on_route)
        self._ship(page, ship_at)
        for stroke, curves in zip(self._strokes, self._curves, strict=True):
            self._stroke(lines, labels, stroke, curves)
        self._legend(page)
        return tostring(root, encoding="unicode")

    def _background(self, page: Element) -> None:
        box = {"class_": "sky", "x": self._left, "y": self._top, "width": self.width}
        add(page, "rect", None, **box, height=self.height, fill=SPACE)
        # One tile of the honeycomb, so that a wide, empty map costs nothing.
        half, side = RADIUS * SQRT3 / 2, RADIUS / 2
        turn = None if self._chart.layout.endswith("Q") else "rotate(90)"
        size = {"width": 3 * RADIUS, "height": f"{2 * half:.4f}"}
        tile = add(
            page, "pattern", None, id="leygate-hexes", **size, patternUnits="userSpaceOnUse", patternTransform=turn
        )
        edges = f"M0 {half:.2f}H{side}L{RADIUS} 0H{2 * RADIUS}L{5 * side} {half:.2f}H{3 * RADIUS}"
        edges += f"M{side} {half:.2f}L{RADIUS} {2 * half:.2f}H{2 * RADIUS}L{5 * side} {half:.2f}"
        add(tile, "path", d=edges, fill="none", stroke=GRID, stroke_width=1.5)
        add(page, "rect", None, **box, height=self._legend_top - 10 - self._top, fill="url(#leygate-hexes)")
        if self._name:
            title = textwrap.shorten(self._name, self.width // 13, placeholder="…")
            at = {"class_": "heading", "x": self._left + 16, "y": self._top + 32}
            add(page, "text", title, **at, fill=INK, font_size=22, font_family=_SERIF, text_anchor="start")

    def _borders(self, page: Element) -> None:
        """Of sectors that lie side by side, since each starts its labels anew."""
        for across, down in self._sectors if len(self._sectors) > 1 else ():
            x, y = self._point(Hex.model_construct(col=across * SECTOR_COLUMNS + 1, row=down * SECTOR_ROWS + 1))
            size = {"width": SECTOR_COLUMNS * 1.5 * RADIUS, "height": SECTOR_ROWS * SQRT3 * RADIUS}
            at = {"x": x - 0.75 * RADIUS, "y": y - SQRT3 / 4 * RADIUS}
            add(page, "rect", None, class_="sector", **at, **size, fill="none", stroke=DIM, opacity="0.5")

    def _reach(self, page: Element, reach: Sequence[int]) -> None:
        group = add(page, "g", class_="reach")
        turn = 0 if self._chart.layout.endswith("Q") else pi / 6
        angles = [turn + corner * pi / 3 for corner in range(6)]
        for x, y in dict.fromkeys(self._centres[number] for number in reach):
            add_polygon(group, [(x + (RADIUS - 2) * cos(at), y + (RADIUS - 2) * sin(at)) for at in angles], REACH)

    def _ship(self, page: Element, star: int | None) -> None:
        point = self._adrift if star is None else self._stars[star]
        for stroke, curves in zip(self._strokes, self._curves, strict=True):
            if stroke.ship_at is not None:
                hop = min(int(stroke.ship_at), len(curves) - 1)
                point = curves[hop].at(stroke.ship_at - hop)
        if point is None:
            return
        x, y = point
        group = add(page, "g", class_="ship", transform=f"translate({x:.0f} {y:.0f})", pointer_events="none")
        add(group, "title", "The ship")
        add(group, "circle", r=_SHIP_RING, fill="none", stroke=SHIP, stroke_width=3.5)
        add(group, "path", d=_SHIP, fill=SHIP, stroke=SPACE, stroke_width=1.5)
        self._canvas.cover(x - 11, y - 1, 52, 32)

    def _route(self, page: Element, route: Sequence[int]) -> None:
        drawn: dict[frozenset[int], Curve] = {}
        for stroke, curves in sorted(
            zip(self._strokes, self._curves, strict=True), key=lambda each: not each[0].ridden
        ):
            for pair, curve in zip(pairwise(stroke.stops), curves, strict=True):
                drawn.setdefault(frozenset(pair), curve)
        group = add(page, "g", class_="route", fill="none", stroke=ROUTE, opacity="0.38")
        bridged = self._jumps_of_the_route(group)
        for pair in dict.fromkeys(pairwise(route)):
            if curve := drawn.get(frozenset(pair)):  # type: ignore[assignment]
                add(group, "path", d=curve.path, stroke_width=15)
            elif pair[0] != pair[1] and (self._centres[pair[0]], self._centres[pair[1]]) not in bridged:
                _dotted(group, self._canvas.curve(*pair).path)

    def _jumps_of_the_route(self, group: Element) -> set[tuple[Point, Point]]:
        """Draw those through empty hexes, with a ring at each stop. Returns the pairs of stars that they join."""
        stars = set(self._centres)
        bridged = set()
        last_star = None
        for start, end in self._jumps:
            _dotted(group, "M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*start, *end))
            if start in stars:
                last_star = start
            if end not in stars:
                add(group, "circle", class_="stop", cx=end[0], cy=end[1], r=11, stroke_width=6)
            elif last_star:
                bridged.add((last_star, end))
        return bridged

    def _star(self, parent: Element, number: int, on_route: bool) -> None:
        system, (x, y) = self._chart.systems[number], self._stars[number]
        group = add(parent, "g", class_="star", data_system=system.id, opacity="0.6" if system.hidden else None)
        add(group, "title", system.title + " (hidden)" * system.hidden)
        sharing = self._sharing.get(number)
        radius = _list_step(len(sharing)) / 2 if sharing else 32
        add(group, "circle", class_="target", cx=x, cy=y, r=radius, fill="transparent")
        if on_route or system.hidden:
            dashes = "2 4" if system.hidden else None
            add(group, "circle", cx=x, cy=y, r=13, fill=SPACE, stroke=ROUTE, stroke_width=2, stroke_dasharray=dashes)
        add(group, "circle", cx=x, cy=y, r=7.5, fill=STAR, stroke=SPACE, stroke_width=2)
        self._canvas.cover(x, y, 24, 24)
        if sharing:
            if number == sharing[0]:
                self._hex_label(group, system.hex, x - _LIST_INDENT, y - 11)
            words = system.title if len(system.title) <= _NAME_WIDTH else system.title[: _NAME_WIDTH - 1] + "…"
            at = {"x": x + 15, "y": y + 4.5, "text_anchor": "start"}
            add(group, "text", words, **at, fill=INK, font_size=_LIST_NAME_SIZE, **HALO)
            self._canvas.cover(x + 15 + 4 * len(words), y, 8 * len(words), 12)
            add_marks(group, system, self._marks[number], x + 24 + 8 * len(words), y, self._canvas)
            return
        add_tags(group, system, x, y, number not in self._cramped, self._canvas)
        add_marks(group, system, self._marks[number], x + 24, y, self._canvas)
        if system.hex:
            self._hex_label(group, system.hex, x, y - 19)
        for row, words in enumerate(_wrapped(system.title), 1):
            # In ems, so that the rows move apart when the page enlarges them.
            at = {"x": x, "y": y + 13, "dy": f"{row}em"}
            add(group, "text", words, class_="name", **at, fill=INK, font_size=_NAME_SIZE, **HALO)
            self._canvas.cover(x, y + 8 + row * _NAME_SIZE, LETTER * _NAME_SIZE * len(words) + 4, _NAME_SIZE + 2)

    def _hex_label(self, group: Element, at: Hex, x: float, y: float) -> None:
        label = self._chart.hex_label(at)
        add(group, "text", label, class_="hex-label", x=x, y=y, fill=DIM, font_size=10, **HALO)
        self._canvas.cover(x, y - 4, LETTER * 10 * len(label), 8, weight=0.01)

    def _stroke(self, lines: Element, labels: Element, stroke: Stroke, curves: Sequence[Curve]) -> None:
        colour, opacity = stroke.style.colour, "0.6" if stroke.hidden else None
        group = add(lines, "g", class_="connection", opacity=opacity)
        add(group, "title", stroke.title + " (hidden)" * stroke.hidden)
        path, dashes = "".join(curve.path for curve in curves), "3 8" if stroke.hidden else None
        add(group, "path", d=path, fill="none", stroke=colour, stroke_width=stroke.style.width, stroke_dasharray=dashes)
        marks = add(labels, "g", opacity=opacity)
        for curve in curves if stroke.one_way else ():
            middle, behind = self._canvas.arrow_spot(curve, 2 * _ARROW)
            add_polygon(marks, _arrowhead(middle, behind), colour)
        if not stroke.label:
            return
        width = 11 + 8 * len(stroke.label)
        x, y = self._canvas.label_spot(curves[:20], width, 19)
        tag = add(marks, "g", class_="label")
        add(tag, "rect", x=x - width / 2, y=y - 9.5, width=width, height=19, rx=9.5, fill=SPACE, stroke=colour)
        add(tag, "text", stroke.label, x=x, y=y + 4.6, fill=colour, font_size=13)

    def _legend(self, page: Element) -> None:
        legend = add(page, "g", class_="legend")
        for position, entry in enumerate(self._entries):
            row, column = divmod(position, self._legend_columns)
            x, y = self._left + 18 + column * self._legend_step, self._legend_top + 8 + 22 * row
            if isinstance(entry, Mark):
                add(legend, "text", entry.sign, x=x + 12, y=y + 5, fill=entry.colour, font_size=14)
            else:
                add(legend, "path", d=f"M{x} {y}h24", stroke=entry.colour, stroke_width=entry.width)
            add(legend, "text", entry.legend, x=x + 32, y=y + 5, fill=DIM, font_size=14, text_anchor="start")


def _arrowhead(middle: Point, behind: Point) -> list[Point]:
    (x, y), scale = middle, _ARROW / dist(middle, behind)
    dx, dy = (x - behind[0]) * scale, (y - behind[1]) * scale
    return [(x + dx, y + dy), (x - dx - dy, y - dy + dx), (x - dx + dy, y - dy - dx)]


def _dotted(group: Element, path: str) -> None:
    add(group, "path", d=path, stroke_width=8, stroke_dasharray="1 14")


def _list_step(stars: int) -> float:
    return min(_LIST_STEP, _LIST_HEIGHT / (stars - 1))


def _wrapped(name: str) -> list[str]:
    """Two short rows at most, so that a name keeps to its hex. The whole name shows on hover."""
    rows = textwrap.wrap(name, _NAME_WIDTH, break_long_words=False) or [""]
    rows = [rows[0], " ".join(rows[1:])] if rows[1:] else rows
    return [row if len(row) <= _NAME_WIDTH + 2 else row[: _NAME_WIDTH + 1] + "…" for row in rows]
