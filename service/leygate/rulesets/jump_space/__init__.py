"""Jump space: week-long jumps over a sector of one parsec to the hex, with a fuel plan."""

from importlib.resources import files

from leygate.plugin import Ruleset
from leygate.rulesets.jump_space.maps import MAP_FORMAT, marks
from leygate.rulesets.jump_space.travel import JumpSpaceTravel

_MAP = {
    "name": "Tallow Main",
    "systems": [
        {"id": "tallow", "name": "Tallow", "hex": {"col": 1, "row": 1}, "starport": "A", "size": 7, "water": True},
        {"id": "wick", "name": "Wick", "hex": {"col": 1, "row": 3}, "starport": "C", "size": 4},
        {"id": "snuffer", "name": "Snuffer", "hex": {"col": 2, "row": 2}, "gasGiant": True},
        {"id": "sconce", "name": "Sconce", "hex": {"col": 2, "row": 4}, "starport": "B", "size": 5},
    ],
}
_TRIP = {
    "seed": "first-light",
    "map": _MAP,
    "ship": {"jumpRating": 2, "fuelScoops": True, "processorTons": 2},
    "navigator": {"skill": 2, "attribute": 1},
    "houseRules": {"jumpRoll": "always"},
    "origin": {"system": "Tallow", "inPort": True},
    "destination": {"system": "Sconce", "inPort": True},
    "maxRoutes": 2,
}

RULESET = Ruleset(
    name="jumpSpace",
    title="Jump Space",
    description=(
        "Week-long jumps over a Traveller sector, with a fuel plan and the odds of a misjump. The figures are those "
        "of the Cepheus Engine System Reference Document, chapter 6 (github.com/orffen/cepheus-srd). The words are "
        "ours, and Leygate has no tie to the makers of either game."
    ),
    rules_version=2,
    rules=files(__name__).joinpath("rules.toml").read_text(encoding="utf-8"),
    travel=JumpSpaceTravel,
    map_format=MAP_FORMAT,
    marks=marks,
    examples={
        "planRoute": [_TRIP, {"seed": "first-light", "legs": [{"kind": "jump", "parsecs": 1}]}],
        "importMap": [{"files": [{"name": "map.csv", "text": "Name,Hex,UWP,PBG\nTallow,0101,A766843-B,502\n"}]}],
        "drawMap": [{"map": _MAP, "route": ["tallow", "wick", "sconce"]}],
    },
)
