"""`importMap`: the Void Gate columns of a spreadsheet."""

import re
from collections.abc import Callable

from leygate.plugin import Column, ImportedMap, ImportRequest, MapFormat, cells, import_operation
from leygate.rulesets.void_gate import examples
from leygate.rulesets.void_gate.gate_map import GateMap
from leygate.rulesets.void_gate.maps import VoidGateMap
from leygate.rulesets.void_gate.models import VoidGateHouseRules

_SHORT_UNITS = {"weeks": "w wk wks week", "months": "m mo mos mth mths month", "years": "y yr yrs year"}
_TIMES = ("time", "standardtime", "duration", "traveltime")
_unit = cells.one_of(*_SHORT_UNITS, also={word: unit for unit, words in _SHORT_UNITS.items() for word in words.split()})
_grade = cells.one_of("veryEasy", "easy", "standard", "hard", "formidable", "herculean")


class VoidGateImportRequest(ImportRequest[VoidGateHouseRules]):
    """Files to merge into one map."""


class VoidGateImportedMap(ImportedMap[VoidGateMap, VoidGateHouseRules]):
    """The merged map. It holds what is hidden too, so it is for the GM's eyes."""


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
        Column("district", ("district",), cells.text),
        Column("mapped", ("mapped", "charted"), cells.flag, ticked=True),
        Column("grade", ("grade", "difficulty"), _grade),
        Column("reachableFrom", ("reachablefrom",), cells.names),
    ],
    system_references=["reachableFrom"],
    connection_columns=[
        Column("time", _TIMES, _time),
        *[
            Column(unit, [unit, *[f"{time}{joint}{unit}" for time in _TIMES for joint in ("", "in")]], _time_in(unit))
            for unit in _SHORT_UNITS
        ],
        Column("unit", ("unit", "units", "timeunit"), _unit),
        Column("interDistrict", ("interdistrict", "districtgate", "betweendistricts"), cells.flag),
        Column("oneWay", ("oneway",), cells.flag),
    ],
)

IMPORT_MAP = import_operation(VoidGateImportRequest, VoidGateImportedMap, MAP_FORMAT, [{"files": examples.FILES}])
