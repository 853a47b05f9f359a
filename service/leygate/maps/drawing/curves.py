"""Bending a connection around the stars that it does not stop at, and finding room for its label."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from leygate.budget import Budget
from leygate.maps.drawing.layout import Point

_BENDS = (0, 26, -26, 52, -52, 80, -80, 110, -110)
_LABEL_SPOTS = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74)
_GRAIN = 8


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


class Canvas:
    """Remembers, on a coarse grid, which star or label covers each spot."""

    def __init__(self, stars: Sequence[Point], budget: Budget) -> None:
        self._stars, self._budget = stars, budget
        self._discs: dict[tuple[int, int], int] = {}
        self._names: dict[tuple[int, int], int] = {}
        self._texts: set[tuple[int, int]] = set()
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

    def cover(self, x: float, y: float, width: float, height: float) -> None:
        self._texts.update(_spots(x, y, width, height))

    def label_spot(self, curves: Sequence[Curve], width: float, height: float) -> Point:
        def covered(point: Point) -> int:
            self._budget.document(5)
            return sum(spot in self._texts or spot in self._discs for spot in _spots(*point, width, height))

        points = [curve.at(t) for t in _LABEL_SPOTS for curve in curves]
        best = next((point for point in points if not covered(point)), None) or min(points, key=covered)
        self.cover(*best, width, height)
        return best


def _spots(x: float, y: float, width: float, height: float) -> Iterator[tuple[int, int]]:
    for column in range(int((x - width / 2) // _GRAIN), int((x + width / 2) // _GRAIN) + 1):
        for row in range(int((y - height / 2) // _GRAIN), int((y + height / 2) // _GRAIN) + 1):
            yield column, row
