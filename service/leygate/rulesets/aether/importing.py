"""`importMap`: the Aether columns of a spreadsheet, and what to guess from an export."""

import re

from leygate.plugin import Column, ImportedMap, ImportRequest, MapFormat, cells, import_operation
from leygate.rulesets.aether import examples
from leygate.rulesets.aether.lines import Lines
from leygate.rulesets.aether.maps import AetherMap
from leygate.rulesets.aether.models import AetherHouseRules

_COLONY_TECH_LEVEL = 4
_SOURCES = cells.one_of(
    "none", "atlas", "readings", "survey", also={"uncharted": "none", "reading": "readings", "surveyed": "survey"}
)


class AetherImportRequest(ImportRequest[AetherHouseRules]):
    """Files to merge into one map."""


class AetherImportedMap(ImportedMap[AetherMap, AetherHouseRules]):
    """The merged map. It holds what is hidden too, so it is for the GM's eyes."""


def _zone(kind: str) -> list[tuple[str, object, str]]:
    if kind == "planet":
        return [("zone", "habitable", "the region is a planet")]
    if kind == "deepSpaceStation":
        return [("zone", "deep", "the region is a deep-space station")]
    return [("zone", "outer", "the region is neither a planet nor a deep-space station")]


def _colony(tech_level: int) -> list[tuple[str, object, str]]:
    if tech_level < _COLONY_TECH_LEVEL:
        return []
    return [("colonized", True, f"a planet is inhabited and of TL{_COLONY_TECH_LEVEL} or more")]


MAP_FORMAT = MapFormat(
    connections="leyLines",
    noun="ley-line",
    stops="stops",
    named=True,
    check=Lines,
    system_columns=[Column("colonized", ("colonized", "colonised", "colony"), cells.flag)],
    connection_columns=[
        Column("rank", ("rank",), lambda cell: cells.whole(re.sub(r"(?i)^rank[- ]?", "", cell))),
        Column("name", ("name", "line", "leyline", "linename", "leylinename"), cells.text, loose=("route",)),
        Column(
            "hopHexes",
            ("hexes", "hophexes", "hops"),
            cells.wholes,
            units=("hexes", "hex"),
            loose=("length", "lengths", "distance"),
        ),
        Column("rutter.source", ("rutter", "ruttersource"), _SOURCES, loose=("source",)),
        Column(
            "rutter.ageYears",
            ("rutterage", "rutterageyears"),
            cells.decimal,
            units=("years", "yrs", "yr", "y"),
            loose=("age", "ageyears"),
        ),
        Column("rutter.feeCredits", ("rutterfee", "rutterfeecredits"), cells.credits, loose=("fee", "feecredits")),
    ],
    guess_region=_zone,
    guess_system=_colony,
)

IMPORT_MAP = import_operation(AetherImportRequest, AetherImportedMap, MAP_FORMAT, [{"files": examples.FILES}])
