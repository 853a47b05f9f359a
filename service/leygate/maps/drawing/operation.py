"""`drawMap` for any ruleset."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from leygate.budget import Budget
from leygate.maps.chart import Chart
from leygate.maps.drawing.models import Drawing, DrawRequest, Stroke
from leygate.maps.drawing.svg import Picture
from leygate.ruleset import Operation


def draw_operation(
    request: type[DrawRequest[Any, Any, Any]],
    result: type[Drawing[Any]],
    strokes: Callable[[Chart[Any], Any], Sequence[Stroke]],
    examples: Sequence[Mapping[str, object]],
) -> Operation[Any, Any]:
    def run(given: DrawRequest[Any, Any, Any], budget: Budget) -> Drawing[Any]:
        chart = Chart(given.map, given.include_hidden)
        route = [chart.find(name, f"/route/{position}") for position, name in enumerate(given.route)]
        picture = Picture(chart, given.map.name, strokes(chart, given), budget)
        return result(svg=picture.svg(route), width=picture.width, height=picture.height)

    return Operation(
        "drawMap", "Draw a map as an SVG hex chart, with a route picked out.", request, result, run, examples
    )
