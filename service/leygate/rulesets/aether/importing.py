"""`importMap`: the Aether columns of a spreadsheet, and what to guess from an export."""

import re
from typing import get_args

from leygate.plugin import MapFormat, cells
from leygate.rulesets.aether.ley_lines import LeyLines
from leygate.rulesets.aether.maps import Entry

_SOURCES = cells.one_of(
    "none", "atlas", "readings", "survey", also={"uncharted": "none", "reading": "readings", "surveyed": "survey"}
)
_ZONES = cells.one_of(
    *get_args(Entry.__value__), also={"habitablezone": "habitable", "outersystem": "outer", "deepspace": "deep"}
)


def _zone(kind: str) -> list[tuple[str, object, str]]:
    if kind == "planet":
        return [("zone", "habitable", "the region is a planet")]
    if kind == "deepSpaceStation":
        return [("zone", "deep", "the region is a deep-space station")]
    return [("zone", "outer", "the region is neither a planet nor a deep-space station")]


MAP_FORMAT = MapFormat(
    connections="leyLines",
    noun="ley-line",
    stops="stops",
    named=True,
    check=LeyLines,
    system_columns=cells.FUEL,
    connection_columns=[
        cells.Column("rank", ("rank",), lambda cell: cells.whole(re.sub(r"(?i)^rank[- ]?", "", cell))),
        cells.Column("name", ("name", "line", "leyline", "linename", "leylinename"), cells.text, loose=("route",)),
        cells.Column(
            "hopHexes",
            ("hexes", "hophexes", "hops"),
            cells.wholes,
            units=("hexes", "hex"),
            loose=("length", "lengths", "distance"),
        ),
        cells.Column("rutter.source", ("rutter", "ruttersource"), _SOURCES, loose=("source",)),
        cells.Column(
            "rutter.ageYears",
            ("rutterage", "rutterageyears"),
            cells.decimal,
            units=("years", "yrs", "yr", "y"),
            loose=("age", "ageyears"),
        ),
        cells.Column(
            "rutter.feeCredits", ("rutterfee", "rutterfeecredits"), cells.credits, loose=("fee", "feecredits")
        ),
        cells.Column("inAtlas", ("inatlas",), cells.flag, ticked=True),
    ],
    region_columns=[
        cells.Column("zone", ("Zone",), _ZONES),
        cells.Column("arrivalArea", ("Arrival area", "Drop zone", "Drop-down zone", "Drop-down area"), cells.flag),
        cells.Column("lowGravity", ("Low gravity",), cells.flag),
    ],
    guess_region=_zone,
    guess_system=cells.guess_colonized,
    guess_station=cells.STATION_SELLS_FUEL,
)
