"""`drawMap`: ley-lines by rank."""

from typing import Any

from leygate.plugin import Chart, Stroke
from leygate.rulesets.aether.ley_lines import LeyLines, Line
from leygate.rulesets.aether.maps import AetherSystem
from leygate.rulesets.aether.rutters import offer_for, rutter_row
from leygate.rulesets.aether.schema import AetherPlace

# Stronger lines are warmer and wider.
_STYLES: tuple[tuple[int, str, str, float], ...] = (
    (1, "rank 1", "#ffcf4d", 5),
    (2, "rank 2", "#ff8f5e", 4.2),
    (3, "rank 3", "#f278c2", 3.4),
    (4, "rank 4", "#ad94ff", 2.8),
    (5, "rank 5", "#5cb8ff", 2.2),
    (6, "rank 6+", "#57d0bb", 1.6),
)
_UNCHARTED = (7, "uncharted", "#ff4d5e", 1.6)


def strokes(chart: Chart[AetherSystem], request: Any) -> list[Stroke]:
    ridden = {leg.line for leg in request.legs}
    drawn = []
    lines = LeyLines(chart, request.map)
    ship = request.ship_at and lines.locate(request.ship_at, "/shipAt")
    ships_line = lines.find(request.ship_at.between.line) if ship and request.ship_at.between else None
    for line in lines.all:
        source = line.source
        free, for_sale = offer_for(source, None)
        style = _STYLES[min(source.rank, len(_STYLES)) - 1]
        if free.source == "none" and not for_sale:
            style = _UNCHARTED
        title = f"{source.title}: rank {source.rank}, {rutter_row(for_sale or free)[0]}"
        stroke = Stroke(line.stops, style, str(source.rank), title, hidden=source.hidden, ridden=source.id in ridden)
        if line is ships_line:
            stroke = stroke._replace(ship_at=_hops_along(line, ship))
        drawn.append(stroke)
    return drawn


def _hops_along(line: Line, place: AetherPlace) -> float:
    if place.between is None:
        return line.stops.index(place.system or "")
    behind, ahead = line.stops.index(place.between.origin), line.stops.index(place.between.toward)
    return behind + (ahead - behind) * place.between.hexes / line.hops[min(behind, ahead)]
