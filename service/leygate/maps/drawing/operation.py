"""`drawMap` for any ruleset."""

from collections.abc import Callable, Sequence
from typing import Any

from leygate.budget import Budget
from leygate.maps.chart import Chart
from leygate.maps.drawing.models import Drawing, Stroke, Style
from leygate.maps.drawing.svg import Picture


def draw_map(
    strokes_of: Callable[[Chart[Any], Any], Sequence[Stroke]], result: type[Drawing[Any]], request: Any, budget: Budget
) -> Drawing[Any]:
    chart = Chart.of(request)
    route = [chart.numbers[chart.find(name, f"/route/{position}")] for position, name in enumerate(request.route)]
    strokes = []
    for stroke in strokes_of(chart, request):
        budget.document(1)
        # The picture knows stars by their positions in the map.
        strokes.append(
            stroke._replace(stops=[chart.numbers[stop] for stop in stroke.stops], style=Style(*stroke.style))
        )
    picture = Picture(chart, request.map.name, strokes, budget)
    return result(svg=picture.svg(route), width=picture.width, height=picture.height)
