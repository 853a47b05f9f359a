"""`importMap` and `drawMap`: courses, and which stars are in range of each other."""

from collections.abc import Iterator
from typing import Any

from leygate.plugin import Chart, MapFormat, Model, Stroke, cells, phrases
from leygate.rulesets.spike_drill.rutters import Courses, rutter_row
from leygate.rulesets.spike_drill.schema import Rating, SpikeDrillSystem

MAP_FORMAT = MapFormat(
    connections="courses",
    noun="course",
    stops="between",
    named=False,
    check=Courses,
    needs_connections=False,
    system_columns=cells.FUEL,
    connection_columns=[
        cells.Column("ageYears", ("rutterage",), cells.decimal, ("years", "yrs", "yr", "y"), loose=("age", "ageyears")),
        cells.Column("feeCredits", ("rutterfee",), cells.credits, loose=("fee", "feecredits")),
    ],
    guess_system=cells.guess_colonized,
    guess_station=cells.STATION_SELLS_FUEL,
)
_COURSE = (1, "course", "#ffcf4d", 3)


class DrawingOptions(Model):
    drive_rating: Rating | None = None
    """Join the stars that a drive of this rating can drill between."""


def strokes(chart: Chart[SpikeDrillSystem], request: Any) -> Iterator[Stroke]:
    courses = Courses(chart, request.map)
    for pair, listed in courses.listed.items():
        first, second = chart.in_map_order(pair)
        title = f"{chart.name(first)} and {chart.name(second)}: {rutter_row(listed[0])[0]}"
        yield Stroke([first, second], _COURSE, "", title, hidden=all(course.hidden for course in listed))
    in_range = (2, f"in range of drive {request.drive_rating}", "#5cb8ff", 1)
    if not courses.unlisted:
        in_range = (3, f"{in_range[1]}, uncharted", "#ff4d5e", 1)
    for system in chart.systems if request.drive_rating else ():
        for other in chart.within(system.id, request.drive_rating):
            if system.id < other and frozenset((system.id, other)) not in courses.listed:
                hexes = phrases.count(chart.hexes(system.id, other) or 1, "hex", "hexes")
                title = f"{system.title} and {chart.name(other)}: {hexes}"
                yield Stroke([system.id, other], in_range, "", title)
