"""`drawMap` for any ruleset."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from leygate.budget import Budget
from leygate.maps.chart import Chart
from leygate.maps.drawing.marks import MarksOf
from leygate.maps.drawing.models import Drawing, Stroke, Style
from leygate.maps.drawing.svg import Picture
from leygate.maps.models import Hex


def draw_map(
    strokes_of: Callable[[Chart[Any], Any], Iterable[Stroke]],
    marks_of: MarksOf,
    result: type[Drawing[Any]],
    request: Any,
    budget: Budget,
) -> Drawing[Any]:
    chart = Chart.of(request)
    route, reach = _numbers(chart, request.route, "/route"), _numbers(chart, request.reach, "/reach")
    ship_at, adrift = None, None
    if hasattr(request.ship_at, "hex"):
        adrift = request.ship_at.hex or chart.empty_hex_called(request.ship_at.system)
    # A place that is in no system has words of its own, and is marked by its `hex` or by the ruleset's strokes.
    if request.ship_at and not adrift and request.ship_at.in_words(chart.name) is None:
        ship_at = chart.numbers[chart.locate(request.ship_at, "/shipAt").system]
    strokes = []
    for stroke in strokes_of(chart, request):
        budget.document(30 * len(stroke.stops))
        # The picture knows stars by their positions in the map.
        strokes.append(
            stroke._replace(stops=[chart.numbers[stop] for stop in stroke.stops], style=Style(*stroke.style))
        )
    picture = Picture(request.map, chart, strokes, marks_of, adrift, _through_empty_hexes(chart, request.legs), budget)
    return result(svg=picture.svg(route, reach, ship_at), width=picture.width, height=picture.height)


def _through_empty_hexes(chart: Chart[Any], legs: Sequence[Any]) -> list[tuple[Hex, Hex]]:
    """The two ends of each leg that leads into an empty hex, or out of one."""
    found = []
    for leg in legs:
        ends = [chart.system(place) or place for place in (leg.origin, leg.destination)]
        start, end = [getattr(each, "hex", None) for each in ends]
        if start and end and start != end and not (chart.system_at(start) and chart.system_at(end)):
            found.append((start, end))
    return found


def _numbers(chart: Chart[Any], names: Sequence[str], pointer: str) -> list[int]:
    return [chart.numbers[chart.find(name, f"{pointer}/{position}")] for position, name in enumerate(names)]
