"""Spike drills: travel in Stars Without Number, on a sector as it is exported."""

from importlib.resources import files

from leygate.plugin import Ruleset
from leygate.rulesets.spike_drill.maps import MAP_FORMAT, DrawingOptions, strokes
from leygate.rulesets.spike_drill.travel import SpikeDrillTravel

_MAP = {
    "name": "Auger Deep",
    "systems": [
        {"id": "auger", "name": "Auger", "hex": {"col": 0, "row": 0}, "regions": [{"id": "bit", "name": "Bit"}]},
        {"id": "brace", "name": "Brace", "hex": {"col": 0, "row": 2}, "colonized": True},
        {"id": "gimlet", "name": "Gimlet", "hex": {"col": 1, "row": 1}},
        {"id": "wimble", "name": "Wimble", "hex": {"col": 1, "row": 3}, "colonized": True},
    ],
}
_TRIP = {
    "seed": "first-light",
    "map": _MAP,
    "ship": {"driveRating": 2, "fuelScoops": True},
    "navigator": {"skill": 1, "attribute": 1},
    "origin": {"region": "Bit"},
    "destination": {"system": "Wimble"},
    "maxRoutes": 2,
}

RULESET = Ruleset(
    name="spikeDrill",
    title="Spike Drill",
    description=(
        "The spike drills of Kevin Crawford's Stars Without Number, Revised edition. The figures come from the "
        "`swnr` system for Foundry and from players' summaries, not from the book, so check them against yours."
    ),
    rules_version=3,
    rules=files(__name__).joinpath("rules.toml").read_text(encoding="utf-8"),
    travel=SpikeDrillTravel,
    map_format=MAP_FORMAT,
    strokes=strokes,
    drawing_options=DrawingOptions,
    examples={
        "planRoute": [_TRIP, {"seed": "first-light", "legs": [{"kind": "drill", "hexes": 1}]}],
        "importMap": [{"files": [{"name": "map.csv", "text": "Name,Hex,Colonized\nAuger,0000,no\nBrace,0002,yes\n"}]}],
        "drawMap": [{"map": _MAP, "driveRating": 2, "route": ["auger", "brace", "wimble"]}],
    },
)
