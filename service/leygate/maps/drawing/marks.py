"""What the chart says of a system beside its name: its ruleset's marks, whether it sells fuel, and its tags."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from leygate.maps.drawing.curves import Canvas
from leygate.maps.drawing.elements import DIM, HALO, LETTER, add
from leygate.maps.models import FuelSystem, System
from leygate.names import fold

MarksOf = Callable[[Any], Iterable[tuple[str, str, str]]]

_ZONES = {"red": "#ff4d5e", "amber": "#ffb02e"}
_ZONE_RING = 17
_MARK_SIZE, _MARK_STEP = 13, 11
_TAGS_SIZE = 9


class Mark(NamedTuple):
    sign: str
    """One letter or symbol."""
    legend: str
    colour: str


_FUEL = Mark("◆", "sells fuel", "#7df0c8")


def marks_for(system: System[Any], marks_of: MarksOf) -> list[Mark]:
    own = [Mark(*mark) for mark in marks_of(system)]
    return [_FUEL, *own] if isinstance(system, FuelSystem) and system.fuel_for_sale else own


def zone_of(system: System[Any]) -> Mark | None:
    """A tag that is a travel zone shows as a ring, as on Traveller's charts."""
    tags = set(map(fold, system.tags))
    return next((Mark("○", f"{zone} zone", colour) for zone, colour in _ZONES.items() if zone in tags), None)


def add_marks(star: Element, system: System[Any], marks: Sequence[Mark], x: float, y: float, canvas: Canvas) -> None:
    """In a row that starts at the point."""
    price = getattr(system, "fuel_price_credits", None)
    for position, mark in enumerate(marks):
        at = {"x": x + position * _MARK_STEP, "y": y + 4.5}
        sign = add(star, "text", mark.sign, class_="sign", **at, fill=mark.colour, font_size=_MARK_SIZE, **HALO)
        add(sign, "title", mark.legend + (f" at {price:,} credits" if mark is _FUEL and price is not None else ""))
        canvas.cover(at["x"], y, _MARK_STEP, _MARK_SIZE)


def add_tags(star: Element, system: System[Any], x: float, y: float, has_headroom: bool, canvas: Canvas) -> None:
    """As much as fits at the top of the hex, or else to the left of the star. All of them show on hover."""
    if zone := zone_of(system):
        add(star, "circle", class_="zone", cx=x, cy=y, r=_ZONE_RING, fill="none", stroke=zone.colour, stroke_width=2)
    words = ", ".join(tag for tag in system.tags if fold(tag) not in _ZONES)
    if not words:
        return
    x, y, room = (x, y - 31, 11) if has_headroom else (x - 32, y + 3, 4)
    shown = words if len(words) <= room else words[: room - 1].rstrip(", ") + "…"
    text = add(star, "text", shown, class_="system-tags", x=x, y=y, fill=DIM, font_size=_TAGS_SIZE, **HALO)
    add(text, "title", words)
    canvas.cover(x, y - 3, LETTER * _TAGS_SIZE * len(shown), _TAGS_SIZE, weight=0.01)
