"""The chart's colours, and its SVG elements. ElementTree writes them, so that a name stays text."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from leygate.maps.drawing.layout import Point

SPACE, GRID, INK, DIM, STAR, ROUTE = "#0e1424", "#232d47", "#f1ead8", "#8e9ab8", "#ffe9a8", "#ffffff"
REACH, SHIP = "#1f4250", "#7df0c8"
HALO = {"stroke": SPACE, "stroke_width": 5, "stroke_linejoin": "round", "paint_order": "stroke"}
LETTER = 0.62
"""The width of a letter in the widest font of the list, as a share of its size."""

_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    written = {
        key.strip("_").replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else _NOT_XML.sub(" ", str(value))
        for key, value in attributes.items()
        if value is not None
    }
    element = SubElement(parent, tag, written)
    element.text = text and _NOT_XML.sub(" ", text)
    return element


def add_polygon(parent: Element, corners: Iterable[Point], fill: str) -> None:
    add(parent, "polygon", points=" ".join(f"{x:.0f},{y:.0f}" for x, y in corners), fill=fill)
