"""`importMap`: the Void Gate columns of a spreadsheet."""

import re
from collections.abc import Callable

from leygate.plugin import MapFormat, cells
from leygate.rulesets.void_gate.gate_map import GateMap

_SHORT_UNITS = {"weeks": "w wk wks week", "months": "m mo mos mth mths month", "years": "y yr yrs year"}
_TIMES = ("time", "standardtime", "duration", "traveltime")
_unit = cells.one_of(*_SHORT_UNITS, also={word: unit for unit, words in _SHORT_UNITS.items() for word in words.split()})
_grade = cells.one_of("veryEasy", "easy", "standard", "hard", "formidable", "herculean")


def _time(cell: str) -> dict[str, object]:
    number = re.split(r"[^\W\d]", cell, maxsplit=1)[0]
    try:
        return {"time": cells.whole(number)} | ({"unit": _unit(cell[len(number) :])} if number != cell else {})
    except ValueError:
        raise ValueError("a whole number of weeks, months or years, such as 5 weeks") from None


def _time_in(unit: str) -> Callable[[str], dict[str, object]]:
    return lambda cell: {"unit": unit} | _time(cell)


MAP_FORMAT = MapFormat(
    connections="gates",
    noun="gate",
    stops="between",
    named=False,
    check=GateMap,
    system_columns=[
        cells.Column("district", ("district",), cells.text),
        cells.Column("mapped", ("mapped", "charted"), cells.flag, ticked=True),
        cells.Column("grade", ("grade", "difficulty"), _grade),
        cells.Column("reachableFrom", ("reachablefrom",), cells.names),
    ],
    system_references=["reachableFrom"],
    connection_columns=[
        cells.Column("time", _TIMES, _time),
        *[
            cells.Column(
                unit, [unit, *[f"{time}{joint}{unit}" for time in _TIMES for joint in ("", "in")]], _time_in(unit)
            )
            for unit in _SHORT_UNITS
        ],
        cells.Column("unit", ("unit", "units", "timeunit"), _unit),
        cells.Column("interDistrict", ("interdistrict", "districtgate", "betweendistricts"), cells.flag),
        cells.Column("oneWay", ("oneway",), cells.flag),
    ],
)
