"""A hex for every system: its own, even if another is there too, or else a free one."""

import random
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from math import isqrt, sqrt
from typing import Any

from leygate.budget import Budget
from leygate.maps.chart import Chart
from leygate.maps.drawing.models import Stroke
from leygate.maps.hexes import DIRECTIONS, Cell, axial
from leygate.maps.models import HexLayout

Point = tuple[float, float]

SQRT3 = sqrt(3)
# Neighbours stand about two hexes apart, which leaves room for a name and a label between them.
_HOP = 2 * SQRT3
_PIVOTS = 30
_ROUNDS = 40


def centre(cell: Cell, layout: HexLayout, radius: int = 1) -> Point:
    """Of an axial cell, among hexes of that radius."""
    q, r = cell[0] * radius, cell[1] * radius
    return (1.5 * q, SQRT3 * (r + q / 2)) if layout.endswith("Q") else (SQRT3 * (q + r / 2), 1.5 * r)


def cell_at(x: float, y: float, layout: HexLayout) -> Cell:
    across, along = (x, y) if layout.endswith("Q") else (y, x)
    first = across / 1.5
    second = along / SQRT3 - first / 2
    a, b, c = round(first), round(second), round(-first - second)
    off_a, off_b, off_c = abs(a - first), abs(b - second), abs(c + first + second)
    if off_a > off_b and off_a > off_c:
        a = -b - c
    elif off_b > off_c:
        b = -a - c
    return (a, b) if layout.endswith("Q") else (b, a)


def lay_out(chart: Chart[Any], strokes: Sequence[Stroke], budget: Budget) -> list[Cell]:
    layout = chart.layout
    cells = {number: axial(system.hex, layout) for number, system in enumerate(chart.systems) if system.hex}
    points = [centre(cell, layout) for cell in cells.values()]
    left = min((x for x, _ in points), default=0)
    top = max((y + _HOP for _, y in points), default=0)
    width = max(isqrt(len(chart.systems)) * _HOP * 1.2, max((x - left for x, _ in points), default=0))
    # The rest go in shelves underneath, one connected group at a time.
    x = shelf = 0.0
    wanted: dict[int, Cell] = {}
    for group in _groups(chart, strokes, set(cells), budget):
        wide, high = (max(axis) for axis in zip(*group.values(), strict=True))
        if x and x + wide > width:
            x, top, shelf = 0, top + shelf + _HOP * 0.8, 0
        wanted |= {number: cell_at(left + x + dx, top + dy, layout) for number, (dx, dy) in group.items()}
        x, shelf = x + wide + _HOP * 0.9, max(shelf, high)
    taken = set(cells.values())
    for number, cell in wanted.items():
        for free in _spiral(cell):
            budget.document(1)
            if free not in taken:
                cells[number] = free
                taken.add(free)
                break
    return [cells[number] for number in range(len(chart.systems))]


def _spiral(start: Cell) -> Iterator[Cell]:
    yield start
    for radius in count(1):
        q, r = start[0], start[1] - radius
        for dq, dr in DIRECTIONS[2:] + DIRECTIONS[:2]:
            for _ in range(radius):
                yield q, r
                q, r = q + dq, r + dr


def _groups(chart: Chart[Any], strokes: Sequence[Stroke], placed: set[int], budget: Budget) -> list[dict[int, Point]]:
    neighbours: dict[int, list[int]] = {number: [] for number in range(len(chart.systems)) if number not in placed}
    for first, second in (pair for stroke in strokes for pair in pairwise(stroke.stops)):
        if first in neighbours and second in neighbours:
            neighbours[first].append(second)
            neighbours[second].append(first)
    groups, seen = [], set()
    for number in neighbours:
        if number not in seen:
            members = list(_hops(number, neighbours, budget))
            seen.update(members)
            groups.append(_spread_out(members, neighbours, budget))
    return sorted(groups, key=len, reverse=True)


def _hops(start: int, neighbours: dict[int, list[int]], budget: Budget, most: int | None = None) -> dict[int, int]:
    hops, queue = {start: 0}, [start]
    for system in queue:
        if hops[system] == most:
            break
        budget.document(1 + len(neighbours[system]) // 16)
        for other in neighbours[system]:
            if other not in hops:
                hops[other] = hops[system] + 1
                queue.append(other)
    return hops


def _spread_out(members: list[int], neighbours: dict[int, list[int]], budget: Budget) -> dict[int, Point]:
    """Stress by stochastic gradient descent: pairs are nudged toward their distance in hops."""
    pivots = set(members[:: len(members) // _PIVOTS + 1])
    apart = {
        (min(first, second), max(first, second)): hops
        for first in members
        for second, hops in _hops(first, neighbours, budget, None if first in pivots else 2).items()
        if hops
    }
    budget.document(len(apart) * _ROUNDS * 2 // 3)
    # Only `random()` is promised to give the same numbers on every Python.
    chance = random.Random(0).random
    xs, ys = ({member: chance() for member in members} for _ in range(2))
    pairs = sorted(apart.items(), key=lambda _: chance())
    rate = float(max(apart.values(), default=1) ** 2)
    for _ in range(_ROUNDS):
        for (first, second), hops in pairs:
            dx, dy = xs[first] - xs[second], ys[first] - ys[second]
            distance = sqrt(dx * dx + dy * dy) or 1e-9
            pull = min(1, rate / (hops * hops)) * (distance - hops) / (2 * distance)
            xs[first], ys[first] = xs[first] - pull * dx, ys[first] - pull * dy
            xs[second], ys[second] = xs[second] + pull * dx, ys[second] + pull * dy
        rate *= 0.8
    left, top = min(xs.values()), min(ys.values())
    return {member: ((xs[member] - left) * _HOP, (ys[member] - top) * _HOP) for member in members}
