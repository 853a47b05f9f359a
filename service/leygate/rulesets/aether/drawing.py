"""`drawMap`: ley-lines by rank."""

from typing import Any

from leygate.plugin import Chart, Stroke
from leygate.rulesets.aether.ley_lines import LeyLines
from leygate.rulesets.aether.maps import AetherSystem
from leygate.rulesets.aether.rutters import rutter_row

# Stronger lines are warmer and wider.
_STYLES = (
    (1, "rank 1", "#ffcf4d", 5),
    (2, "rank 2", "#ff8f5e", 4.2),
    (3, "rank 3", "#f278c2", 3.4),
    (4, "rank 4", "#ad94ff", 2.8),
    (5, "rank 5", "#5cb8ff", 2.2),
    (6, "rank 6+", "#57d0bb", 1.6),
)


def strokes(chart: Chart[AetherSystem], request: Any) -> list[Stroke]:
    ridden = {leg.line for leg in request.legs}
    return [
        Stroke(
            stops=line.stops,
            style=_STYLES[min(line.source.rank, len(_STYLES)) - 1],
            label=str(line.source.rank),
            title=f"{line.source.title}: rank {line.source.rank}, {rutter_row(line.rutter)[0]}",
            hidden=line.source.hidden,
            ridden=line.source.id in ridden,
        )
        for line in LeyLines(chart, request.map).all
    ]
