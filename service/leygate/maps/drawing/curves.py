"""Bending a connection around the stars that it does not stop at, and finding room for its label and arrow."""

from collections.abc import Iterator, Sequence
from math import fsum, sqrt
from typing import NamedTuple

from leygate.budget import Budget
from leygate.maps.drawing.layout import Point

_BENDS = (0, 26, -26, 52, -52, 80, -80, 110, -110)
_LABEL_SPOTS = (0.5, 0.55, 0.45, 0.62, 0.38, 0.72, 0.28)
# In half widths and half heights of the label.
_BESIDE = ((0, -1), (1.3, 0), (-1.3, 0), (0, 1), (0.3, -1.8), (-0.3, -1.8), (1, 1), (-1, 1))
_ARROW_SPOTS = (0.78, 0.7, 0.62, 0.54, 0.46, 0.38, 0.3, 0.22)
_GRAIN, _BOX_GRAIN = 8, 64


class Curve(NamedTuple):
    start: Point
    control: Point
    end: Point

    def at(self, t: float) -> Point:
        (x0, y0), (x1, y1), (x2, y2) = self
        a, b, c = (1 - t) * (1 - t), 2 * t * (1 - t), t * t
        return a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2

    @property
    def path(self) -> str:
        return "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*self.start, *self.control, *self.end)


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    weight: float = 1
    """How bad it is to cover it."""

    def overlap(self, other: "_Box") -> float:
        across = (self.width + other.width) / 2 - abs(self.x - other.x)
        down = (self.height + other.height) / 2 - abs(self.y - other.y)
        return max(across, 0) * max(down, 0) * other.weight


class Canvas:
    """Remembers what covers each spot: stars on a grid, for bending lines, and lettering as exact boxes."""

    def __init__(self, stars: Sequence[Point], budget: Budget) -> None:
        self._stars, self._budget = stars, budget
        self._discs: dict[tuple[int, int], int] = {}
        self._names: dict[tuple[int, int], int] = {}
        self._boxes: dict[tuple[int, int], list[_Box]] = {}
        self._bends: dict[tuple[int, int], list[float]] = {}
        for number, (x, y) in enumerate(stars):
            self._discs |= dict.fromkeys(_spots(x, y, 30, 30), number)
            self._names |= dict.fromkeys(_spots(x, y + 22, 56, 8), number)

    def curve(self, first: int, second: int) -> Curve:
        low, high = sorted((first, second))
        (x0, y0), (x1, y1) = self._stars[low], self._stars[high]
        length = sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2)
        used = self._bends.setdefault((low, high), [])
        samples = min(int(length / 16), 200) + 2

        def bent(bend: float) -> Curve:
            control = (x0 + x1) / 2 - 2 * bend * (y1 - y0) / length, (y0 + y1) / 2 + 2 * bend * (x1 - x0) / length
            return Curve(self._stars[first], control, self._stars[second])

        def stars_hit(bend: float) -> int:
            self._budget.document(samples)
            curve = bent(bend)
            points = (curve.at(step / samples) for step in range(1, samples))
            spots = [(int(x // _GRAIN), int(y // _GRAIN)) for x, y in points]
            discs, names = (set(map(grid.get, spots)) - {None, low, high} for grid in (self._discs, self._names))
            # A line through a star looks like a stop, which is worse than a line through its name.
            return 10 * len(discs) + len(names)

        hits: dict[float, int] = {}
        for bend in (each for each in _BENDS if each not in used):
            hits[bend] = stars_hit(bend)
            if not hits[bend]:
                break
        if hits:
            used.append(min(hits, key=hits.__getitem__))
        return bent(used[-1])

    def cover(self, x: float, y: float, width: float, height: float, weight: float = 1) -> None:
        box = _Box(x, y, width, height, weight)
        for spot in _spots(x, y, width, height, _BOX_GRAIN):
            self._boxes.setdefault(spot, []).append(box)

    def label_spot(self, curves: Sequence[Curve], width: float, height: float) -> Point:
        """On the line if there is room, else beside it."""
        on_line = [curve.at(t) for t in _LABEL_SPOTS for curve in curves]
        points = list(on_line)
        for right, down in _BESIDE:
            points += [(x + right * width / 2, y + down * height / 2) for x, y in on_line[:3]]
        return points[self._take_freest(points, width, height)]

    def arrow_spot(self, curve: Curve, size: float) -> tuple[Point, Point]:
        """A point of the curve, near its end if there is room, and one a little before it."""
        t = _ARROW_SPOTS[self._take_freest([curve.at(t) for t in _ARROW_SPOTS], size, size)]
        return curve.at(t), curve.at(t - 0.02)

    def _take_freest(self, points: Sequence[Point], width: float, height: float) -> int:
        """Covers the first of the points that is free, or else the least covered, and returns its position."""
        overlaps: list[float] = []
        for x, y in points:
            box = _Box(x, y, width, height)
            near = {other for spot in _spots(x, y, width, height, _BOX_GRAIN) for other in self._boxes.get(spot, ())}
            self._budget.document(1 + len(near) // 4)
            overlaps.append(fsum(map(box.overlap, near)))
            if not overlaps[-1]:
                break
        best = overlaps.index(min(overlaps))
        self.cover(*points[best], width, height)
        return best


def _spots(x: float, y: float, width: float, height: float, grain: int = _GRAIN) -> Iterator[tuple[int, int]]:
    for column in range(int((x - width / 2) // grain), int((x + width / 2) // grain) + 1):
        for row in range(int((y - height / 2) // grain), int((y + height / 2) // grain) + 1):
            yield column, row
